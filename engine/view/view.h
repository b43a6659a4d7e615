// What there is to show at one step: a fold over the facts so far, and nothing else.
//
// Screens draw from a const View and never touch an executor, so the picture at a step is the same
// however it was reached.
#pragma once

#include "engine/trace/header.h"
#include "engine/view/pool_view.h"
#include "engine/view/task_names.h"

enum { VIEW_SPANS = 48, VIEW_ENDED_THREADS = 8, VIEW_STAGES = 32 };

typedef enum ONE_BYTE {
    ACTIVITY_NONE, // ended
    ACTIVITY_STARTING,
    ACTIVITY_IDLE, // a worker with no task, or a script that waits
    ACTIVITY_TASK,
    ACTIVITY_BLOCKED, // in a task, but waiting for a resource, a processor or another task
    ACTIVITY_CALL,    // a script inside execute() for `task`
    ACTIVITY_REFUSED, // the same, after the pool said no
} Activity;

// A stretch of a thread's timeline. It lasts until the next one begins.
typedef struct {
    Nanos from;
    TaskId task;
    Activity activity;
} Span;

// A thread's value of one ThreadLocal.
typedef struct {
    GQuark value;      // 0 if it has none
    TaskId owner : 31; // that stored it; 0 for a statement
    bool is_inherited : 1;
    TaskId leaked_to; // the latest task that read it and should not have, or 0
} LocalView;

typedef struct {
    ThreadId id;
    bool started; // false for a Worker whose thread is still to be started
    bool ended;
    StepNumber born;
    Site next;            // its next step
    StepNumber last_step; // 0 before its first; go further back by Event.previous
    Event last;
    WaitKind waits; // it may step if this is WAIT_NONE or WAIT_TURN
    Nanos since;    // when its latest wait began
    Nanos deadline; // FOREVER without a timer
    InterruptSource interrupt;
    TaskId awaited; // while it waits for a future, or in put() with this task
    TakerRole role; // while it waits at a scheduled pool's queue
    LocalView locals[LOCAL_LIMIT];
    TaskId task; // in its hands: a first task, just taken, or running
    bool task_running;
    Nanos task_since;
    int nested_tasks;                  // under caller-runs or join, tasks run within tasks
    TaskId outer_tasks[NESTING_LIMIT]; // those that `task` interrupted
    Due due;                           // of the scheduled task that it last took, or gave a time
    Call call;                         // its latest

    // Workers only.
    PoolId pool;
    int deque; // its own, among the pool's queues
    WorkerLock lock;
    ThreadId lock_owner;
    bool daemon;
    bool in_set;
    bool counted; // it has not yet lowered the count in ctl
    LeaveReason left_by;
    Nanos left_at;
    StepNumber left_step;
    int64_t completed;

    // Carriers only. `task` is what is mounted.
    bool pinned;      // it waits along with its virtual thread
    Parked next_wait; // what that thread last began to wait for

    bool is_in_active, is_in_running; // whether those counts of the view include it

    uint32_t span_count; // ever; the last VIEW_SPANS are kept
    Span spans[VIEW_SPANS];
} ThreadView;

typedef struct {
    int in_use;
    int waiting;
} ResourceView;

typedef struct {
    TaskId task;
    bool is_cancelled;
} WaitingStage;

// The stages whose source is not done.
typedef struct {
    int count;
    int kept;
    WaitingStage some[VIEW_STAGES]; // the oldest first
} WaitingStages;

// A stage of a CompletableFuture, from its statement to its end.
typedef struct {
    TaskId task, source;
    ThreadId runner; // 0 until it starts
    PoolId pool;
    StageKind kind;
    bool is_fired; // its source is done, or it has none
    Fate fate;
} ChainLink;

// Some of the stages, by task. Those that have ended give way to new ones.
typedef struct {
    int count;
    ChainLink links[VIEW_STAGES];
} Chains;

typedef struct {
    const TraceHeader *header;
    StepNumber step;
    Event last; // the step just taken; all zero at step 0

    PoolView *pools; // as many as the header has, after view_add_new_pools()
    int pool_count;
    int pools_made; // by a real JVM, so far

    GPtrArray *threads; // by id, so scripts come first; of others that ended, only the last few
    uint32_t ended_count;
    ThreadId ended[VIEW_ENDED_THREADS];
    int running; // threads inside a task

    TaskId tasks_created;
    TaskNames task_names;
    WaitingStages stages;
    Chains chains;
    ResourceView resources[RESOURCE_LIMIT + 1];
    bool jvm_exiting;
    Ending ending;
} View;

// The header must outlive it.
View *view_new(const TraceHeader *header);
View *view_copy(const View *view);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

// Adds the pools that the header has gained.
void view_add_new_pools(View *view);

// Folds in the next step. It needs every event, complete.
void view_apply(View *view, const Event *event);

// Bytes that a copy takes.
size_t view_weight(const View *view);

// A recording's header has the pools that its program will make later, too.
static inline bool view_has_made(const View *view, const PoolView *pool)
{
    return !view->header->program || pool->id < MAX(view->pools_made, 1);
}

// The one that is meant where none is named.
static inline const PoolView *view_first_pool(const View *view)
{
    return &view->pools[0];
}

// NULL if it has not appeared yet, or ended long ago.
const ThreadView *view_thread(const View *view, ThreadId id);

static inline int view_thread_count(const View *view)
{
    return (int)view->threads->len;
}

static inline const ThreadView *view_thread_at(const View *view, int index)
{
    return g_ptr_array_index(view->threads, index);
}

static inline bool thread_is_worker(const ThreadView *thread)
{
    return thread_role(thread->id) == THREAD_WORKER;
}

static inline bool thread_may_step(const ThreadView *thread)
{
    return thread->started && !thread->ended && thread->waits <= WAIT_TURN;
}

static inline ThreadName view_thread_name(const View *view, ThreadId thread)
{
    return header_thread_name(view->header, thread);
}

// NULL if it has none.
static inline const char *view_task_name(const View *view, TaskId task)
{
    return task_name_in(&view->task_names, task);
}

// The latest task of that name, or 0.
static inline TaskId view_task_called(const View *view, const char *name)
{
    return task_called_in(&view->task_names, name, view->tasks_created);
}

// NULL if the task is no stage, or is not among those that are kept.
const ChainLink *view_chain_link(const View *view, TaskId task);

// In all the pools, which number them together.
int view_workers_created(const View *view);

// A real JVM has exited with no task left over, or was only recorded no further.
bool view_ends_calmly(const View *view);

// No thread can step, and no timer is set.
bool view_is_at_rest(const View *view);

// Age 0 is the newest. NULL past the oldest that is kept.
const Span *thread_span(const ThreadView *thread, int age);
