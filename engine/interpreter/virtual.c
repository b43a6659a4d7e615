// Executors.newVirtualThreadPerTaskExecutor(): no pool size, no queue limit and no reuse.
#include "engine/interpreter/virtual.h"

static void open_executor(PoolInstance *pool)
{
    fork_join_open(pool);
    VirtualExecutor *virtual = pool->virtual = rt_alloc(sizeof *virtual);
    service_open(&virtual->service);
    virtual->carriers = rt_alloc((size_t)pool->spec->core * sizeof(WaitList));
}

static Thrown start_thread(PoolInstance *pool, Job *job, const Timing *timing)
{
    (void)timing;
    ENTER(VIRTUAL_START);
    VirtualExecutor *virtual = pool->virtual;
    STEP(VIRTUAL_START);
    if (virtual->service.state != STATE_RUNNING)
        return service_reject(&job->task);
    virtual_thread_of(job)->wait_result = RESULT_WAITS;
    task_hold(&job->task);
    virtual->alive++;
    REPORT(RESULT_YES, FACT_VIRTUAL_MADE, .threads.alive = virtual->alive);
    return forkjoin_push(pool->forkjoin, &job->task);
}

static void end_thread(VirtualExecutor *virtual, VirtualThread *self, Result result)
{
    Task *task = &self->job.task;
    STEP(VIRTUAL_END);
    virtual->service.completed++;
    bool any = service_complete(task, result == RESULT_THREW ? FUTURE_EXCEPTIONAL : FUTURE_NORMAL);
    VirtualThread *joiner = virtual_end_wait(self->joiner, RESULT_YES);
    bool was_last = --virtual->alive == 0 && virtual->service.state != STATE_RUNNING;
    REPORT(RESULT_YES, FACT_FINISHED, .finish.alive = virtual->alive);
    service_wake_waiters(task, any);
    virtual_unpark(joiner);
    if (was_last)
        service_terminate(&virtual->service);
    task_drop(task);
}

// What a carrier runs: the thread's body, from where it last stopped to where it next waits.
static Thrown run_continuation(Task *task)
{
    ENTER_FOR(VIRTUAL_RUN, task);
    VirtualThread *self = virtual_thread_of(job_of(task));
    STEP(VIRTUAL_MOUNT);
    bool resumes = self->job.has_begun;
    bool runs = resumes || service_claim(task);
    if (runs)
        REPORT(RESULT_YES, FACT_MOUNTED,
               .mount = {
                   .resumes = resumes, .action = self->job.action, .body = self->job.body->number});
    else
        REPORT(RESULT_NO, FACT_SKIPPED, .future.future = service_outcome(task));

    rt_self()->mounted = self;
    Result result = RESULT_YES;
    if (runs)
        result = (self->job.stage ? stage_advance : body_advance)(&self->job, &self->children);
    rt_self()->mounted = NULL;
    if (result != RESULT_WAITS)
        end_thread(current_pool()->virtual, self, result);
    return THROWN_NOTHING;
}

// Inside a step. Ends its wait, whatever that is for.
static VirtualThread *interrupt_waiter(VirtualThread *thread)
{
    if (!virtual_end_wait(thread, RESULT_INTERRUPTED))
        return NULL;
    const Action *action = job_action(&thread->job);
    if (action->kind == ACTION_USE)
        fifo_remove(&current_interpreter()->resources[action->resource].line, &thread->job.task);
    return thread;
}

static bool cancel(Job *job)
{
    if (!future_cancel(&job->task, false))
        return false;
    ENTER_FOR(VIRTUAL_INTERRUPT, &job->task);
    VirtualThread *thread = virtual_thread_of(job);
    STEP(VIRTUAL_INTERRUPT);
    thread->interrupted = true;
    VirtualThread *waiter = interrupt_waiter(thread);
    VirtualThread *joiner = virtual_end_wait(thread->joiner, RESULT_YES);
    REPORT(yes_if(waiter), FACT_INTERRUPTED, .interrupt.source = INTERRUPT_CANCEL);
    virtual_unpark(waiter);
    virtual_unpark(joiner);
    return true;
}

static void close_as(VirtualExecutor *virtual, RunState state)
{
    service_advance(&virtual->service, state);
    STEP(VIRTUAL_LEFT);
    int alive = virtual->alive;
    REPORT(yes_if(alive), NOTE_THREADS, .threads.alive = alive);
    if (alive == 0)
        service_terminate(&virtual->service);
}

static void shut_down(PoolInstance *pool)
{
    ENTER(VIRTUAL_SHUTDOWN);
    close_as(pool->virtual, STATE_SHUTDOWN);
}

// STOP itself counts as an interrupt for every thread, so only those that wait need a visit.
static int shut_down_now(PoolInstance *pool)
{
    ENTER(VIRTUAL_SHUTDOWN);
    close_as(pool->virtual, STATE_STOP);
    VirtualThread *waiter;
    do {
        STEP(VIRTUAL_STOP);
        waiter = interrupt_waiter(virtual_first_waiter(pool->virtual));
        REPORT(yes_if(waiter), waiter ? FACT_INTERRUPTED : FACT_NONE,
               .task = waiter ? waiter->job.task.id : 0, .interrupt.source = INTERRUPT_STOP);
        virtual_unpark(waiter);
    } while (waiter);
    return 0;
}

static Thrown await(PoolInstance *pool, Nanos timeout)
{
    return service_await_termination(&pool->virtual->service, timeout);
}

// The carriers stand for the pool's threads. They belong to the JVM, and outlive the executor.
static PoolStats peek(const PoolInstance *pool)
{
    const VirtualExecutor *virtual = pool->virtual;
    PoolStats stats = forkjoin_peek(pool->forkjoin);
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
    .stats = stats_in_one_step,
    .peek = peek,
};
