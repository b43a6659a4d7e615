// What ForkJoinPool and the virtual-thread executor have in common as ExecutorServices: a run
// state that only rises, threads that wait for its end, and futures to complete.
#pragma once

#include "engine/pool/pool.h"

typedef struct {
    RunState state;
    WaitList termination;
    int64_t completed;
} ExecutorService;

static inline void service_open(ExecutorService *service)
{
    *service = (ExecutorService){.state = STATE_RUNNING};
}

void service_advance(ExecutorService *service, RunState state);

// For the thread that finds the executor shut down and empty.
void service_terminate(ExecutorService *service);

// Nothing once it has terminated; otherwise TIMEOUT or INTERRUPTED.
Thrown service_await_termination(ExecutorService *service, Nanos timeout);

// Inside a step, which it reports. For a task that comes after a shutdown.
Thrown service_reject(Task *task);

// Inside a step. Marks the task as begun, unless it was cancelled.
bool service_claim(Task *task);

// Inside a step. Gives the task's future its outcome, if it has a future and that has none yet,
// and wakes one waiter. True if more wait, for service_wake_waiters().
bool service_complete(Task *task, FutureState outcome);
void service_wake_waiters(Task *task, bool any);

static inline FutureState service_outcome(const Task *task)
{
    return task->future ? task->future->state : FUTURE_NEW;
}
