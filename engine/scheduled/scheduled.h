// ScheduledThreadPoolExecutor: the executor of engine/pool, with another queue and another way in.
// Its workers, ctl and termination are unchanged.
//
//   scheduled.c      schedule, running a task again, cancel, and what shutdown() adds
//   delayed_queue.c  the queue, where one worker leads and the others follow
//
// It runs on the observed runtimes only.
#pragma once

#include "engine/pool/executor.h"
#include "engine/runtime/deadline_heap.h"

typedef struct {
    bool keeps_delayed, keeps_periodic; // after shutdown()
    bool removes_on_cancel;
} ScheduledPolicies;

typedef struct {
    DeadlineHeap heap; // the queue's tasks, by when they are due and then by serial
    Thread *leader;    // the one worker that waits for the first task's time
    ThreadId poller;   // whose poll() with no time to wait has just found nothing due
    bool is_spinning;  // and who would now do that again and again
} DelayedQueue;

typedef struct {
    Pool *pool;
    ScheduledPolicies policies;
    DelayedQueue queue;
    uint64_t serials;
} ScheduledPool;

// ScheduledFutureTask. A scheduled task's `future` points to one of these, which starts zeroed.
typedef struct {
    Future future;
    Task *task;
    Nanos due;
    Nanos period;
    uint64_t serial; // orders tasks that are due together
    HeapIndex slot;  // 0 while it is out of the queue
    int run;         // that is due, from 1
    Repeat repeat;
} ScheduledFuture;

typedef struct {
    Nanos delay;
    Nanos period;
    Repeat repeat;
} Timing;

static inline ScheduledFuture *scheduled_future_of(const Task *task)
{
    return CONTAINER_OF(task->future, ScheduledFuture, future);
}

// The queue in `config` is ignored.
ScheduledPool *scheduled_new(PoolConfig config, ScheduledPolicies policies);

// All of the ways in. The task's `run` must call scheduled_run().
Thrown scheduled_schedule(ScheduledPool *scheduled, Task *task, Timing timing);

void scheduled_run(ScheduledPool *scheduled, Task *task, TaskBody *body);
bool scheduled_cancel(ScheduledPool *scheduled, Task *task, bool may_interrupt);
