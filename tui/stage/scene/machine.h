// One pool's part of the scene, shared by the files that draw it.
//
//   machine.c     where everything stands, and the order of drawing
//   callers.c     the threads that hand tasks in; caller.c is what each is doing
//   road.c        a track for each way through execute(); gates.c and policy.c stand on it
//   queue.c       the queue
//   pool.c        the pool's frame and its seats; seat.c is one of them, and crowd.c many
//   interrupts.c  a thread going from worker to worker
//   outcomes.c    where tasks end up
//   deques.c      a ForkJoinPool's way in; tree.c is its tasks
//   carriers.c    the same for virtual threads
//   locals.c      the ThreadLocal values that stay on a thread
//
// bands.h lays the same parts out in another way, for several pools or a scheduled one.
#pragma once

#include "tui/stage/scene/marks.h"

enum { BOX_ROWS = 3 }; // of a caller, a gate or a seat that has a frame
enum { MOST_SEATS = 40, MOST_CALLERS = 4, MOST_DUE_LANES = 16, NO_Y = -1 };

typedef struct {
    Area area;  // one row, or a box
    Area below; // a free row under it, if there is one
    const ThreadView *worker;
} Seat;

typedef struct {
    int count; // 0 for a crowd, which has no seats of its own
    Seat seats[MOST_SEATS];
    int workers;
    int core_y;   // of the line, or NO_Y
    bool is_open; // there may be more workers than seats
    Area inside;
} Seating;

typedef struct {
    const ThreadView *thread; // NULL before it has appeared
    ThreadId id;
    Area name, doing;
} Caller;

typedef struct {
    const Scene *scene;
    const PoolView *pool;
    int chip_width;
    int clearance; // on each side of an upright track; a crowd's long numbers do not travel

    Caller callers[MOST_CALLERS];
    int caller_count;
    Area caller_box; // empty unless there is one caller, and room

    Area road; // all that is left of the pool and under the callers
    Area gates[BRANCH_REJECT];
    Area queue, frame, outcomes;
    int return_x, road_x, gutter_x; // the upright tracks, from left to right
    int track_y[BRANCH_COUNT];
    Seating seating;

    bool is_band;
    bool has_floor; // a band that is short of rows does without its frame's lower edge
    int inlet_y;    // the row above a band by which workers reach it, or NO_Y
} Machine;

// The rows that a machine takes in its small, usual and large form.
int machine_rows(const Scene *scene, int form);
// Returns the area that it left for an inset.
Area machine_draw(const Scene *scene, Area area);

static inline bool shows_locks(const Machine *machine)
{
    return as_thread_pool(machine->pool) && scene_shows(machine->scene, PART_LOCKS);
}

static inline bool shows_gates(const Machine *machine)
{
    return scene_shows(machine->scene, PART_GATES);
}

static inline bool shows_queue(const Machine *machine)
{
    return scene_shows(machine->scene, PART_QUEUE);
}

static inline bool is_let_through(const Call *call, Branch branch)
{
    return call->tests[branch].asked && call->tests[branch].answer == RESULT_YES;
}

static inline bool is_in_focus(const Machine *machine, EventKind kind)
{
    const Event *focus = machine->scene->focus;
    return focus->kind == kind && focus->pool == machine->pool->id;
}

// The rows that the callers of such a run take.
int callers_planned(const TraceHeader *header);
int callers_rows(const Scene *scene);
// Takes their rows off the top of the area.
void callers_place(Machine *machine, Area *area, bool is_boxed);
const Caller *caller_of(const Machine *machine, ThreadId thread);
// Where a task leaves this caller for the road, and where it comes back to.
Point caller_hand(const Machine *machine, const Caller *caller);
void callers_draw_tracks(const Machine *machine);
void callers_draw(const Machine *machine);
void caller_draw_doing(const Machine *machine, const Caller *caller);

void road_draw(const Machine *machine);
// The call of this pool that the caption is about, or NULL.
const Call *call_in_focus(const Scene *scene, const PoolView *pool);
Branch branch_reached(const Call *call);
// Whether the task of its latest call is still on its way: not in a queue, a seat or a pile.
bool is_call_under_way(const ThreadView *caller);
ThreadId holder_of(const Machine *machine, TaskId task);
// Idle workers wait at the queue's head, which is in that column.
void draw_takers(const Machine *machine, int head);
// Lights a way from `from`, along its row to the gutter, and on to that worker's seat.
void light_way_to_seat(const Machine *machine, Point from, ThreadId worker, Style style);

void gates_draw(const Machine *machine, const Call *lit);
void policy_draw_tracks(const Machine *machine, const Call *lit);
void policy_draw(const Machine *machine, const Call *lit);

// A ThreadPoolExecutor's queue, with its head on the right.
void queue_draw(const Machine *machine);
// The first tasks of all of a pool's queues, as one line.
void queue_draw_merged(const Machine *machine, const char *title);

// The columns that its walls take.
ColumnSpan queue_span(const Machine *machine, int capacity);

// Those that a pool will want in a band.
int seats_planned(const PoolSpec *pool);
void pool_place_seats(Machine *machine, int top_margin);
// The row on which tasks reach that worker.
int seat_y(const Machine *machine, ThreadId worker);
const Seat *seat_of(const Machine *machine, ThreadId worker);
void pool_draw(const Machine *machine);
void seat_draw(const Machine *machine, const Seat *seat);
// A seat with no worker. `gone` has just left, or is NULL.
void seat_draw_empty(const Machine *machine, const Seat *seat, const ThreadView *gone,
                     bool is_reserved);
Label departure_text(const Machine *machine, const ThreadView *gone, int room);
typedef enum { CELL_BUSY, CELL_BLOCKED, CELL_IDLE, CELL_EMPTY, CELL_KINDS } CellKind;
void crowd_count(const View *view, const PoolView *pool, int counts[CELL_KINDS]);
// Returns the column after it.
int crowd_draw_mark(Area area, int x, int y, CellKind kind);
// "3 busy".
Label crowd_words(CellKind kind, int count);
// Seats in columns, for threads that belong to no pool. Too many are left to the crowd.
void grid_place_seats(Machine *machine);
void crowd_draw(const Machine *machine);
bool is_seated(const PoolView *pool, const ThreadView *thread);

// While someone is, that takes the place of the road, and only a queue with tasks in it stays.
bool is_interrupting(const Machine *machine);
void interrupts_draw(const Machine *machine);

// Against the right end of the row, in at most so many columns. Returns those that it took.
int locals_draw(const Scene *scene, Area row, const ThreadView *thread, int room);

void outcomes_draw(const Machine *machine);

void deques_draw(const Machine *machine);
void tree_draw(const Machine *machine, Area area);
// It moves the queue's track to a row of its own choosing.
void carriers_draw(Machine *machine);
