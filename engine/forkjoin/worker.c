// A ForkJoinPool worker's life: steal a task, run all that it leaves behind, and look again.
#include "engine/forkjoin/inside.h"

void forkjoin_exec(ForkJoinPool *pool, Task *task, Thrown (*body)(Task *task))
{
    ENTER(METHOD_FJ_EXEC);
    ABOUT(task->id);
    STEP(SITE_FJ_EXEC);
    Result result = is_stopped(pool) ? RESULT_CLOSED : yes_if(service_claim(task));
    bool any = result == RESULT_CLOSED && service_complete(task, FUTURE_CANCELLED);
    ANNOUNCE(result, .fate = result == RESULT_CLOSED ? task_meet(task, FATE_CANCELLED) : FATE_NONE);

    if (result == RESULT_YES) {
        Thrown thrown = body(task);
        STEP(SITE_FJ_DONE);
        pool->service.completed++;
        any = service_complete(task, thrown ? FUTURE_EXCEPTIONAL : FUTURE_NORMAL);
        REPORT(thrown ? RESULT_THREW : RESULT_YES, .a = service_outcome(task));
    }
    service_wake_waiters(task, any);
}

void forkjoin_run(WorkQueue *self, Task *task)
{
    int outer = self->depth;
    self->depth = task->depth;
    task->run(task);
    task_drop(task);
    self->depth = outer;
}

// Inside a step. Starts where it last found work, or else at a random place.
static WorkQueue *find_victim(WorkQueue *self)
{
    const ForkJoinPool *pool = self->pool;
    if (pool->queued == 0)
        return NULL;
    if (self->source && fifo_size(&self->source->tasks) > 0)
        return self->source;
    int index = (int)random_below(&self->random, (uint32_t)pool->queue_count);
    WorkQueue *victim = next_with_tasks(pool, index);
    return victim ? victim : next_with_tasks(pool, 0);
}

// NULL only if every queue was empty.
static Task *scan(WorkQueue *self)
{
    ENTER(METHOD_FJ_SCAN);
    for (;;) {
        STEP(SITE_FJ_SCAN);
        WorkQueue *victim = self->source = find_victim(self);
        if (!victim) {
            REPORT(RESULT_NO);
            return NULL;
        }
        size_t base = victim->base;
        TaskId seen = fifo_oldest(&victim->tasks)->id;
        REPORT(RESULT_YES, .task = seen, AT_QUEUE(victim));

        STEP(SITE_FJ_STEAL);
        bool won = victim->base == base && task_id(fifo_oldest(&victim->tasks)) == seen;
        Task *task = won ? take_oldest(victim) : NULL;
        bool more = fifo_size(&victim->tasks) > 0;
        REPORT(won_if(won), .task = seen, AT_QUEUE(victim));
        if (won && more)
            forkjoin_signal_work(self->pool);
        if (won)
            return task;
    }
}

static Task *next_local_task(WorkQueue *self)
{
    bool async = self->pool->config.async;
    STEP(SITE_FJ_POP);
    Task *task = async ? take_oldest(self) : take_task(self, fifo_newest(&self->tasks));
    REPORT(yes_if(task), .task = task_id(task), AT_QUEUE(self), .c = async);
    return task;
}

// False when it is time to leave.
static bool await_work(ForkJoinPool *pool)
{
    ENTER(METHOD_FJ_AWAIT_WORK);
    Result result;
    do {
        STEP(SITE_FJ_IDLE);
        rt_wait_over();
        rt_clear_interrupt();
        bool is_last =
            pool->service.state == STATE_SHUTDOWN && pool->idle.length == pool->workers - 1;
        if (pool->queued > 0) {
            result = RESULT_YES;
        } else if (is_last || is_stopped(pool)) {
            pool->service.state = STATE_STOP;
            result = RESULT_CLOSED;
        } else {
            rt_wait(&pool->idle, WAIT_QUEUE, FOREVER);
            result = RESULT_WAITS;
        }
        REPORT(result, .a = pool->queued);
    } while (result == RESULT_WAITS);
    return result == RESULT_YES;
}

static void deregister_worker(WorkQueue *self)
{
    ForkJoinPool *pool = self->pool;
    STEP(SITE_FJ_LEAVE);
    self->thread = NULL;
    bool was_last = --pool->workers == 0;
    rt_signal_newest(&pool->idle, NULL);
    ANNOUNCE(RESULT_YES, .a = pool->workers);
    if (was_last)
        service_terminate(&pool->service);
}

void forkjoin_run_worker(void *argument)
{
    ENTER(METHOD_FJ_RUN_WORKER);
    WorkQueue *self = argument;
    do {
        for (Task *task; (task = scan(self));)
            do
                forkjoin_run(self, task);
            while ((task = next_local_task(self)));
    } while (await_work(self->pool));
    deregister_worker(self);
}
