// A ForkJoinPool worker's life: steal a task, run all that it leaves behind, and look again.
#include "engine/forkjoin/inside.h"

void forkjoin_exec(ForkJoinPool *pool, Task *task, Thrown (*body)(Task *task))
{
    ENTER_FOR(FJ_EXEC, task);
    STEP(FJ_EXEC);
    Result result = is_stopped(pool) ? RESULT_CLOSED : yes_if(service_claim(task));
    bool any = result == RESULT_CLOSED && service_complete(task, FUTURE_CANCELLED);
    Fate met = result == RESULT_CLOSED ? task_set_fate(task, FATE_CANCELLED) : FATE_NONE;
    ANNOUNCE(result, result == RESULT_YES ? FACT_NONE : FACT_SKIPPED, .fate = met,
             .future.future = service_outcome(task));

    if (result == RESULT_YES) {
        Thrown thrown = body(task);
        STEP(FJ_DONE);
        pool->service.completed++;
        any = service_complete(task, thrown ? FUTURE_EXCEPTIONAL : FUTURE_NORMAL);
        REPORT(thrown ? RESULT_THREW : RESULT_YES, FACT_FINISHED);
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
    ENTER(FJ_SCAN);
    for (;;) {
        STEP(FJ_SCAN);
        WorkQueue *victim = self->source = find_victim(self);
        if (!victim) {
            REPORT(RESULT_NO, FACT_NONE);
            return NULL;
        }
        size_t base = victim->base;
        TaskId seen = fifo_oldest(&victim->tasks)->id;
        REPORT(RESULT_YES, NOTE_QUEUE, .task = seen, AT_QUEUE(victim));

        STEP(FJ_STEAL);
        bool won = victim->base == base && task_id(fifo_oldest(&victim->tasks)) == seen;
        Task *task = won ? take_oldest(victim) : NULL;
        bool more = fifo_size(&victim->tasks) > 0;
        REPORT(won_if(won), won ? FACT_DEQUEUED : NOTE_QUEUE, .task = seen, AT_QUEUE(victim),
               .queue.how = DEQUEUE_STOLEN);
        if (won && more)
            forkjoin_signal_work(self->pool);
        if (won)
            return task;
    }
}

static Task *next_local_task(WorkQueue *self)
{
    bool async = self->pool->config.async;
    STEP(FJ_POP);
    Task *task = async ? take_oldest(self) : take_task(self, fifo_newest(&self->tasks));
    REPORT(yes_if(task), task ? FACT_DEQUEUED : NOTE_QUEUE, .task = task_id(task), AT_QUEUE(self),
           .queue.how = async ? DEQUEUE_OWN_OLDEST : DEQUEUE_OWN_NEWEST);
    return task;
}

// False when it is time to leave.
static bool await_work(ForkJoinPool *pool)
{
    ENTER(FJ_AWAIT_WORK);
    for (;;) {
        STEP(FJ_IDLE);
        rt_wait_over();
        rt_clear_interrupt();
        if (pool->queued > 0) {
            REPORT(RESULT_YES, NOTE_LOAD, .load.queued = pool->queued);
            return true;
        }
        bool is_last =
            pool->service.state == STATE_SHUTDOWN && pool->idle.length == pool->workers - 1;
        if (is_last || is_stopped(pool)) {
            pool->service.state = STATE_STOP;
            REPORT(RESULT_CLOSED, is_last ? FACT_STATE : FACT_NONE, .ctl = ctl_of(STATE_STOP, 0));
            return false;
        }
        rt_wait(&pool->idle, WAIT_QUEUE, FOREVER);
        REPORT(RESULT_WAITS, FACT_WAIT,
               .wait = {.kind = WAIT_QUEUE, .outcome = RESULT_WAITS, .duration = FOREVER});
    }
}

static void deregister_worker(WorkQueue *self)
{
    ForkJoinPool *pool = self->pool;
    STEP(FJ_LEAVE);
    self->thread = NULL;
    bool was_last = --pool->workers == 0;
    rt_signal_newest(&pool->idle, NULL);
    ANNOUNCE(RESULT_YES, FACT_WORKER_LEFT, .other = self->owner,
             .worker = {.pool_size = pool->workers, .is_removed = true, .reason = LEAVE_SHUT_DOWN});
    if (was_last)
        service_terminate(&pool->service);
}

void forkjoin_run_worker(void *argument)
{
    ENTER(FJ_RUN_WORKER);
    WorkQueue *self = argument;
    do {
        for (Task *task; (task = scan(self));)
            do
                forkjoin_run(self, task);
            while ((task = next_local_task(self)));
    } while (await_work(self->pool));
    deregister_worker(self);
}
