// join(): a worker that needs a result works towards it, and blocks only as a last resort.
#include "engine/forkjoin/inside.h"

enum { LONGEST_CHAIN_OF_THIEVES = 32 };

static bool is_done(const Task *task)
{
    return task->future->state > FUTURE_COMPLETING;
}

static Result check(ForkJoinPool *pool, Task *task)
{
    STEP(JOIN_CHECK);
    Result result = is_stopped(pool) && !is_done(task) ? RESULT_INTERRUPTED : yes_if(is_done(task));
    REPORT(result, FACT_JOIN,
           .wait = {.kind = WAIT_FUTURE,
                    .outcome = result,
                    .child = task->id,
                    .future = service_outcome(task)});
    return result;
}

static bool try_remove_and_exec(WorkQueue *self, Task *task)
{
    STEP(JOIN_OWN);
    bool is_own = take_task(self, task);
    REPORT(yes_if(is_own), is_own ? FACT_DEQUEUED : NOTE_QUEUE, AT_QUEUE(self),
           .queue.how = DEQUEUE_JOINED);
    if (is_own)
        forkjoin_run(self, task);
    return is_own;
}

static bool works_for(const WorkQueue *thief, const WorkQueue *self)
{
    for (int hops = 0; thief && hops < LONGEST_CHAIN_OF_THIEVES; hops++)
        if ((thief = thief->source) == self)
            return true;
    return false;
}

// Inside a step. Only a task from further down the tree will do, which bounds the stack.
static WorkQueue *find_thief(const WorkQueue *self)
{
    WorkQueue *thief = next_with_tasks(self->pool, SUBMISSION_QUEUES);
    while (thief && !(thief != self && fifo_oldest(&thief->tasks)->depth > self->depth &&
                      works_for(thief, self)))
        thief = next_with_tasks(self->pool, thief->index + 1);
    return thief;
}

static bool help_thieves(WorkQueue *self, const Task *joined)
{
    STEP(JOIN_HELP);
    WorkQueue *thief = is_done(joined) ? NULL : find_thief(self);
    if (!thief) {
        REPORT(RESULT_NO, FACT_NONE);
        return false;
    }
    Task *task = take_oldest(thief);
    WorkQueue *earlier = self->source;
    self->source = thief;
    REPORT(RESULT_YES, FACT_DEQUEUED, .task = task->id, AT_QUEUE(thief),
           .queue.how = DEQUEUE_HELPED, .queue.for_task = joined->id);
    forkjoin_run(self, task);

    STEP(JOIN_RETURN);
    self->source = earlier;
    REPORT(RESULT_YES, FACT_NONE);
    return true;
}

// An idle worker may stand in for one that blocks. A spare is made only to keep one running.
static void compensate(ForkJoinPool *pool)
{
    STEP(JOIN_COMPENSATE);
    int parallelism = pool->config.parallelism;
    pool->blocked++;
    int active = active_workers(pool);
    bool wakes = active < parallelism && rt_signal_newest(&pool->idle, NULL);
    bool adds = !wakes && !is_stopped(pool) && (active < 1 || pool->workers < parallelism) &&
                pool->workers < parallelism + SPARE_LIMIT;
    pool->workers += adds;
    REPORT(wakes || adds ? yes_if(wakes) : RESULT_FULL, NOTE_LOAD,
           .load = {.active = active, .limit = parallelism});
    if (adds)
        forkjoin_create_worker(pool, ORIGIN_STAND_IN);
}

void forkjoin_begin_blocking(void)
{
    const WorkQueue *self = rt_self()->work_queue;
    if (!self)
        return;
    ON_POOL(self->pool->config.id);
    ENTER_FOR(FJ_JOIN, NULL);
    compensate(self->pool);
}

void forkjoin_end_blocking(void)
{
    const WorkQueue *self = rt_self()->work_queue;
    if (self)
        self->pool->blocked--;
}

static void block(ForkJoinPool *pool, Task *task)
{
    compensate(pool);
    Result result;
    do {
        STEP(JOIN_WAIT);
        result = rt_await(is_done(task), &task->future->waiters, WAIT_FUTURE, FOREVER);
        pool->blocked -= result != RESULT_WAITS;
        REPORT(result, FACT_JOIN,
               .wait = {
                   .kind = WAIT_FUTURE, .outcome = result, .child = task->id, .duration = FOREVER});
    } while (result == RESULT_WAITS);
}

Thrown forkjoin_join(ForkJoinPool *pool, Task *task)
{
    ENTER_FOR(FJ_JOIN, task);
    WorkQueue *self = forkjoin_own_queue(pool);
    Result result;
    while ((result = check(pool, task)) == RESULT_NO)
        if (!try_remove_and_exec(self, task) && !help_thieves(self, task))
            block(pool, task);
    if (result == RESULT_INTERRUPTED)
        return THROWN_INTERRUPTED;
    return service_outcome(task) == FUTURE_NORMAL ? THROWN_NOTHING : THROWN_EXECUTION;
}
