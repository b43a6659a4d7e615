// What there is to show at one step: a fold over the events so far, and nothing else.
//
// Panels draw from a const View and never touch the executor, so the picture at a step is the same
// however it was reached.
#pragma once

#include "engine/interpreter/run.h"
#include "engine/pool/executor.h"
#include "engine/view/stealing_view.h"

enum { VIEW_SPANS = 48, VIEW_RECENT = 16, VIEW_ENDED_THREADS = 8 };

// The ways through execute().
typedef enum {
    BRANCH_CORE,
    BRANCH_QUEUE,
    BRANCH_EXTRA,
    BRANCH_REJECT,
    BRANCH_COUNT,
    BRANCH_UNDECIDED = BRANCH_COUNT
} Branch;

// One of execute()'s questions: workers against core, queue size against capacity, workers against
// max. `found` is the number before the task was counted.
typedef struct {
    bool asked;
    Result answer; // YES, NO, FULL or CLOSED
    int found;
    int limit;
} BranchTest;

typedef enum {
    REFUSED_SATURATED, // no room in the queue, and the workers at max
    REFUSED_SHUT_DOWN,
    REFUSED_NO_THREAD, // the factory returned null
} RefusalReason;

// One call of execute(), as far as it has come.
typedef struct {
    TaskId task; // 0 before the first call
    ThreadId caller;
    BranchTest tests[BRANCH_REJECT];
    Branch at;     // the question that it has reached
    Branch taken;  // BRANCH_UNDECIDED until one has worked
    bool is_retry; // by a policy, for a task that was counted as rejected already
    RefusalReason reason;
    PolicyKind policy;
    StepNumber step; // its latest
    Nanos time;
} Call;

typedef enum __attribute__((packed)) {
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
    TaskId task; // in its hands: a first task, just taken, or running
    bool task_running;
    Nanos task_since;
    int nested_tasks;                  // under caller-runs or join, tasks run within tasks
    TaskId outer_tasks[NESTING_LIMIT]; // those that `task` interrupted
    Call call;                         // its latest

    // Workers only.
    WorkerLock lock;
    ThreadId lock_owner;
    bool daemon;
    bool in_set;
    bool counted; // it has not yet lowered the count in ctl
    Site left_by; // get-task.cas, get-task.leave, exit.count or roll-back.count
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
    TaskId task;
    Fate fate;
    ThreadId thread;
    StepNumber step;
    Nanos time;
} Outcome;

typedef struct {
    int in_use;
    int waiting;
} ResourceView;

typedef struct {
    const Scenario *scenario;
    StepNumber step;
    Event last; // the step just taken; site SITE_NONE at step 0

    Ctl ctl;
    Ctl ctl_before;                            // its value before the latest change
    StepNumber ctl_step;                       // of that change
    StepNumber state_entered[RUN_STATE_COUNT]; // by state - STATE_RUNNING; 0 if it has not been

    int core, max;
    Nanos keep_alive;
    bool core_times_out;
    PolicyKind policy;
    const Statement *factory; // the `set` that replaced the thread factory, or NULL

    ThreadId main_lock_owner;
    int set_size, largest;
    int threads_created;
    int active;        // workers in the set whose lock is not free
    int running;       // threads inside a task
    int64_t completed; // getCompletedTaskCount()
    int stored;        // by the retry policy
    ResourceView resources[RESOURCE_LIMIT + 1];

    TaskId tasks_created;
    int64_t branch_counts[BRANCH_COUNT];
    int64_t fate_counts[FATE_COUNT];
    Call call; // the one that stepped last
    int64_t outcome_count, rejection_count;
    Outcome outcomes[VIEW_RECENT];
    Call rejections[VIEW_RECENT];

    bool jvm_exiting;
    Ending ending;

    GPtrArray *threads; // by id, so scripts come first; of those that ended, only the last few
    uint32_t ended_count;
    ThreadId ended[VIEW_ENDED_THREADS];
    DequeView queue;
    StealingView *stealing; // NULL for a ThreadPoolExecutor; the others leave `queue` empty
} View;

View *view_new(const Scenario *scenario);
View *view_copy(const View *view);
void view_free(View *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

// Folds in the next step. It needs complete events, from run_move().
void view_apply(View *view, const Event *event);

// Bytes that a copy takes.
size_t view_weight(const View *view);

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

static inline int view_queue_size(const View *view)
{
    return deque_view_size(&view->queue);
}

// Index 0 is the head, the next to be taken.
static inline QueuedTask view_queued(const View *view, int index)
{
    return deque_view_at(&view->queue, index);
}

// Tasks that wait for a thread, in whatever queues the executor has.
static inline int view_backlog(const View *view)
{
    return view->stealing ? view->stealing->queued : view_queue_size(view);
}

bool view_is_queued(const View *view, TaskId task);

// getActiveCount().
static inline int view_active_count(const View *view)
{
    return view->active;
}

// In these three, age 0 is the newest, and the result is NULL past the oldest that is kept.
const Outcome *view_outcome(const View *view, int age);
const Call *view_rejection(const View *view, int age);
const Span *thread_span(const ThreadView *thread, int age);
