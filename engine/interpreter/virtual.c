// Executors.newVirtualThreadPerTaskExecutor(): no pool size, no queue limit and no reuse.
#include "engine/interpreter/virtual.h"

static void open_executor(Interpreter *interpreter)
{
    fork_join_open(interpreter);
    VirtualExecutor *virtual = interpreter->virtual = rt_alloc(sizeof *virtual);
    service_open(&virtual->service);
    virtual->carriers = rt_alloc((size_t)interpreter->scenario->pool.core * sizeof(WaitList));
    virtual->permit_queues = rt_alloc((size_t)interpreter->scenario->resource_count * sizeof(Fifo));
}

static Thrown start_thread(Interpreter *interpreter, Job *job)
{
    ENTER(METHOD_VIRTUAL_START);
    VirtualExecutor *virtual = interpreter->virtual;
    STEP(SITE_VIRTUAL_START);
    if (virtual->service.state != STATE_RUNNING) {
        ANNOUNCE(RESULT_CLOSED, .fate = task_meet(&job->task, FATE_REJECTED));
        return THROWN_REJECTED;
    }
    virtual_thread_of(job)->wait_result = RESULT_WAITS;
    task_hold(&job->task);
    virtual->alive++;
    REPORT(RESULT_YES, .a = virtual->alive);
    return forkjoin_push(interpreter->forkjoin, &job->task);
}

static void end_thread(VirtualExecutor *virtual, VirtualThread *self, Result result)
{
    Task *task = &self->job.task;
    STEP(SITE_VIRTUAL_END);
    virtual->service.completed++;
    bool any = service_complete(task, result == RESULT_THREW ? FUTURE_EXCEPTIONAL : FUTURE_NORMAL);
    VirtualThread *joiner = virtual_end_wait(self->joiner, RESULT_YES);
    bool was_last = --virtual->alive == 0 && virtual->service.state != STATE_RUNNING;
    REPORT(RESULT_YES, .a = virtual->alive);
    service_wake_waiters(task, any);
    virtual_unpark(joiner);
    if (was_last)
        service_terminate(&virtual->service);
    task_drop(task);
}

// What a carrier runs: the thread's body, from where it last stopped to where it next waits.
static Thrown run_continuation(Task *task)
{
    ENTER(METHOD_VIRTUAL_RUN);
    ABOUT(task->id);
    VirtualThread *self = virtual_thread_of(job_of(task));
    STEP(SITE_VIRTUAL_MOUNT);
    bool resumes = self->job.position.has_begun;
    bool runs = resumes || service_claim(task);
    ANNOUNCE(yes_if(runs), .a = resumes, .b = (int32_t)self->job.position.action,
             .c = self->job.body->number);

    Result result = runs ? body_advance(&self->job, &self->children) : RESULT_YES;
    if (result != RESULT_WAITS)
        end_thread(current_interpreter()->virtual, self, result);
    return THROWN_NOTHING;
}

// Inside a step. Takes one thread, or all for NULL, out of the queues for permits.
static void leave_permit_queues(const Interpreter *interpreter, Task *task)
{
    for (int i = 0; i < interpreter->scenario->resource_count; i++) {
        Fifo *queue = &interpreter->virtual->permit_queues[i];
        if (task)
            fifo_remove(queue, task);
        while (!task && fifo_pop(queue))
            continue;
    }
}

static bool cancel(Job *job)
{
    if (!future_cancel(&job->task, false))
        return false;
    ENTER(METHOD_VIRTUAL_INTERRUPT);
    ABOUT(job->task.id);
    VirtualThread *thread = virtual_thread_of(job);
    STEP(SITE_VIRTUAL_INTERRUPT);
    thread->interrupted = true;
    leave_permit_queues(current_interpreter(), &job->task);
    VirtualThread *waiter = virtual_end_wait(thread, RESULT_INTERRUPTED);
    VirtualThread *joiner = virtual_end_wait(thread->joiner, RESULT_YES);
    REPORT(yes_if(waiter));
    virtual_unpark(waiter);
    virtual_unpark(joiner);
    return true;
}

static void close_as(VirtualExecutor *virtual, RunState state)
{
    service_advance(&virtual->service, state);
    STEP(SITE_VIRTUAL_LEFT);
    int alive = virtual->alive;
    REPORT(yes_if(alive), .a = alive);
    if (alive == 0)
        service_terminate(&virtual->service);
}

static void shut_down(Interpreter *interpreter)
{
    ENTER(METHOD_VIRTUAL_SHUTDOWN);
    close_as(interpreter->virtual, STATE_SHUTDOWN);
}

// STOP itself counts as an interrupt for every thread, so only those that wait need a visit.
static int shut_down_now(Interpreter *interpreter)
{
    ENTER(METHOD_VIRTUAL_SHUTDOWN);
    close_as(interpreter->virtual, STATE_STOP);
    VirtualThread *waiter;
    do {
        STEP(SITE_VIRTUAL_STOP);
        leave_permit_queues(interpreter, NULL);
        waiter =
            virtual_end_wait(crowd_first(&interpreter->virtual->crowd).thread, RESULT_INTERRUPTED);
        REPORT(yes_if(waiter), .task = waiter ? waiter->job.task.id : 0);
        virtual_unpark(waiter);
    } while (waiter);
    return 0;
}

static Thrown await(Interpreter *interpreter, Nanos timeout)
{
    return service_await_termination(&interpreter->virtual->service, timeout);
}

// The carriers stand for the pool's threads. They belong to the JVM, and outlive the executor.
static PoolStats peek(const Interpreter *interpreter)
{
    const VirtualExecutor *virtual = interpreter->virtual;
    PoolStats stats = forkjoin_peek(interpreter->forkjoin);
    stats.state = virtual->service.state;
    stats.completed_task_count = virtual->service.completed;
    stats.task_count = virtual->service.completed + virtual->alive;
    if (stats.state == STATE_TERMINATED)
        stats.pool_size = stats.set_size = stats.active_count = 0;
    return stats;
}

const Executor virtual_executor = {
    .job_size = sizeof(VirtualThread),
    .run = run_continuation,
    .open = open_executor,
    .offer = start_thread,
    .cancel = cancel,
    .shutdown = shut_down,
    .shutdown_now = shut_down_now,
    .await = await,
    .stats = fork_join_stats,
    .peek = peek,
    .sleep = virtual_sleep,
    .acquire = virtual_acquire,
    .join = virtual_join,
    .release = virtual_release,
};
