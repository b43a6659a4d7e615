// What there is to show of one pool. Every kind of pool has the common part, and a part of its own.
#pragma once

#include "engine/trace/pool_spec.h"
#include "engine/view/call.h"
#include "engine/view/queue_view.h"

enum {
    VIEW_RECENT = 16,
    VIEW_TREE_DEPTH = 6,
    VIEW_TREE_NODES = 192,
    VIEW_PARKED = 64,
    VIEW_STORED = 8,
    VIEW_SERIES = 12,
    VIEW_RUNS = 64
};

typedef struct {
    TaskId task;
    Fate fate;
    ThreadId thread;
    StepNumber step;
} Outcome;

// A periodic task, with all its runs.
typedef struct {
    TaskId task;
    Nanos period;
    Due due;         // of the run that is under way, or else of the next or the last
    ThreadId runner; // while a worker has it
    Fate fate;
} TaskSeries;

// One run of a task in a scheduled pool.
typedef struct {
    TaskId task;
    StepNumber taken;
    Due due;
    Nanos start, end; // the end is FOREVER until it comes
    bool threw;
} ScheduledRun;

typedef struct {
    TaskSeries series[VIEW_SERIES]; // by task; those that have ended give way to new ones
    int series_count;
    ScheduledRun runs[VIEW_RUNS];
    int64_t run_count;
} ScheduleView;

typedef struct {
    ThreadId main_lock_owner;
    int stored;                // by the retry policy
    TaskId store[VIEW_STORED]; // some of those, and then zeros
    int64_t branch_counts[BRANCH_COUNT];
    ThreadId leader; // of a scheduled pool: the worker that waits until the first task is due
    int unswept;     // tasks that purge() took although the view had not marked them as cancelled
} ThreadPoolView;

typedef struct {
    int64_t steal_count; // from other workers
    TaskId latest;       // that was stolen, or taken from a submission queue; or 0
} StealLog;

typedef enum ONE_BYTE { NODE_QUEUED, NODE_RUNNING, NODE_DONE, NODE_FAILED } NodeState;

typedef struct {
    TaskId task, parent;
    ThreadId runner; // 0 until it starts
    int depth;
    NodeState state;
    bool stolen;
    bool has_more; // it has children that the tree had no room for
} TreeNode;

typedef struct {
    StealLog steals;
    // By task, so a parent comes before its children. Finished trees give way to new tasks.
    TreeNode tree[VIEW_TREE_NODES];
    int tree_size;
} ForkJoinView;

typedef struct {
    TaskId task;
    WaitKind waits; // SLEEP, RESOURCE or FUTURE
    int what;       // the resource, or the task that it joins
    Nanos since;
    Nanos deadline; // FOREVER unless it sleeps
} Parked;

typedef struct {
    StealLog steals; // among the carriers
    int alive;
    int parked_count, most_parked;
    Parked parked[VIEW_PARKED]; // some of them, in the order that they parked
    int parked_kept;
} VirtualView;

typedef struct {
    PoolId id;
    PoolSpec settings; // as the setters have left them
    Nanos keep_alive;

    Ctl ctl;
    Ctl ctl_before;                            // its value before the latest change
    StepNumber ctl_step;                       // of that change
    StepNumber state_entered[RUN_STATE_COUNT]; // by state - STATE_RUNNING; 0 if it has not been

    int set_size, largest;
    int threads_created;
    int active;        // getActiveCount(): workers in the set whose lock is not free
    int64_t completed; // getCompletedTaskCount()

    GArray *queues; // of QueueView: a thread pool has one; see SUBMISSION_QUEUES for the others
    int queued;     // in all of them

    Call call; // the one that stepped last
    int64_t fate_counts[FATE_COUNT];
    int64_t outcome_count, rejection_count;
    Outcome outcomes[VIEW_RECENT];
    Call rejections[VIEW_RECENT];

    ScheduleView *schedule; // NULL unless it is a scheduled pool
    void *own_part;         // by settings.executor; the next three functions give it its type
} PoolView;

// Each is NULL for the other kinds of pool.
static inline const ThreadPoolView *as_thread_pool(const PoolView *pool)
{
    return pool->settings.executor == EXECUTOR_THREAD_POOL ? pool->own_part : NULL;
}

static inline const ForkJoinView *as_fork_join(const PoolView *pool)
{
    return pool->settings.executor == EXECUTOR_FORK_JOIN ? pool->own_part : NULL;
}

static inline const VirtualView *as_virtual(const PoolView *pool)
{
    return pool->settings.executor == EXECUTOR_VIRTUAL ? pool->own_part : NULL;
}

// Tasks that the retry policy holds, which no other kind of pool has.
static inline int pool_stored(const PoolView *pool)
{
    return as_thread_pool(pool) ? as_thread_pool(pool)->stored : 0;
}

// NULL unless its workers steal.
const StealLog *pool_steals(const PoolView *pool);

static inline int pool_queue_count(const PoolView *pool)
{
    return (int)pool->queues->len;
}

static inline const QueueView *pool_queue(const PoolView *pool, int index)
{
    return &g_array_index(pool->queues, QueueView, index);
}

bool pool_has_stored(const PoolView *pool, TaskId task);
bool pool_has_queued(const PoolView *pool, TaskId task);

// 0 if the pool has not been in that state. RUNNING counts only if it was entered again.
static inline StepNumber pool_entered(const PoolView *pool, RunState state)
{
    return pool->state_entered[state - STATE_RUNNING];
}

// In these three, age 0 is the newest, and the result is NULL past the oldest that is kept.
const Outcome *pool_outcome(const PoolView *pool, int age);
const Call *pool_rejection(const PoolView *pool, int age);
const ScheduledRun *pool_run(const PoolView *pool, int age);

// These three give NULL if the task is not among those that are kept.
const Outcome *pool_outcome_of(const PoolView *pool, TaskId task);
const TaskSeries *pool_series_of(const PoolView *pool, TaskId task);
const TreeNode *tree_node(const ForkJoinView *fork_join, TaskId task);
