// A task, its future, and the exceptions that Java would throw, as returned values.
#pragma once

#include "engine/pool/names.h"
#include "engine/runtime/runtime.h"

// What Java makes of the way that a wait ended.
static inline Thrown thrown_by_wait(Result result)
{
    if (result == RESULT_YES)
        return THROWN_NOTHING;
    return result == RESULT_TIMED_OUT ? THROWN_TIMEOUT : THROWN_INTERRUPTED;
}

// And what get() makes of a future that is done.
static inline Thrown thrown_by_future(FutureState state)
{
    if (state == FUTURE_NORMAL)
        return THROWN_NOTHING;
    return state == FUTURE_EXCEPTIONAL ? THROWN_EXECUTION : THROWN_CANCELLATION;
}

// Starts zeroed, and must last as long as its task.
typedef struct {
    _Atomic FutureState state;
    bool is_wrapped;        // the queue holds another future around it, and so sees no cancellation
    bool overrides_run;     // the task's own `run` sees to the future, as a subclass would
    bool prefers_interrupt; // JDK 8: a get() that wakes to both a result and an interrupt throws
    Thread *_Atomic runner;
    WaitList waiters;
} Future;

// Embed it in a struct of your own to give it data. Only `run` is required.
typedef struct Task Task;
typedef Thrown TaskBody(Task *task);
struct Task {
    TaskBody *run;
    // Called when the last holder lets go. Without it the task must outlive the pool's use.
    void (*dispose)(Task *task);
    Future *future;
    TaskId id;
    atomic_int holders;
    Fate fate;
#ifdef POOL_OBSERVED
    uint8_t depth;  // in a ForkJoinPool: how many forks it is from a task that came from outside
    bool is_shared; // it is in a fifo that other threads can reach
    PoolId pool;
    uint32_t ticket;
    ListNode in_fifo;
#endif
};

static inline void task_hold(Task *task)
{
    if (task->dispose)
        rt_count(&task->holders, +1);
}

static inline void task_drop(Task *task)
{
    if (task->dispose && rt_count(&task->holders, -1) == 0)
        task->dispose(task);
}

static inline TaskId task_id(const Task *task)
{
    return task ? task->id : 0;
}

// Gives the task its fate and returns it. Returns FATE_NONE if the task has one already.
static inline Fate task_set_fate(Task *task, Fate fate)
{
    if (!task || task->fate)
        return FATE_NONE;
    return task->fate = fate;
}

// FutureTask.run(): keeps what the body throws for future_get().
void future_run_body(Task *task, TaskBody *body);

static inline void future_run(Task *task)
{
    future_run_body(task, task->run);
}

// FutureTask.runAndReset(): a good run leaves the future NEW. False if it is not NEW afterwards.
bool future_run_and_reset(Task *task, TaskBody *body);

static inline Thrown task_run(Task *task)
{
    if (!task->future || task->future->overrides_run)
        return task->run(task);
    future_run(task);
    return THROWN_NOTHING;
}

// Nothing if the task ran to its end; otherwise EXECUTION, CANCELLATION, TIMEOUT or INTERRUPTED.
Thrown future_get(Task *task, Nanos timeout);

static inline bool future_is_done(const Task *task)
{
    return task->future->state != FUTURE_NEW;
}

// False if the task was done already. A cancelled task keeps its place in the queue.
bool future_cancel(Task *task, bool may_interrupt);

static inline bool future_is_cancelled(const Task *task)
{
    return task->future && task->future->state >= FUTURE_CANCELLED;
}
