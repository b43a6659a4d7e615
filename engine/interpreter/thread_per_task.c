// Each task gets a new thread, with no limit. Besides `pool thread-per-task`, it is
// CompletableFuture's default executor before JDK 25, where the common pool would have one worker.
#include "engine/interpreter/interpreter.h"

static void run_thread(void *argument)
{
    Task *task = argument;
    PoolStats *totals = &current_pool()->per_task;
    ENTER_FOR(THREAD_PER_TASK, task);
    STEP(PER_TASK_RUN);
    REPORT(RESULT_YES, FACT_NONE);
    Thrown thrown = task_run(task);

    STEP(PER_TASK_DONE);
    totals->completed_task_count++;
    REPORT(thrown ? RESULT_THREW : RESULT_YES, FACT_FINISHED, .finish.completed = 1);
    task_drop(task);

    ABOUT(NULL);
    STEP(PER_TASK_LEAVE);
    totals->set_size--;
    ANNOUNCE(RESULT_YES, FACT_WORKER_LEFT, .other = rt_id(rt_self()),
             .worker = {.pool_size = totals->set_size,
                        .is_removed = true,
                        .reason = thrown ? LEAVE_THREW : LEAVE_DONE});
}

static Thrown start_thread(PoolInstance *pool, Job *job, const Timing *timing)
{
    (void)timing;
    ENTER(THREAD_PER_TASK);
    PoolStats *totals = &pool->per_task;
    const ThreadFactory *factory = factory_of(pool, rt_is_daemon(rt_self()));

    STEP(PER_TASK_START);
    Thread *thread = factory->new_thread(factory->context, run_thread, &job->task);
    ThreadId id = rt_id(thread);
    if (!thread_start(thread)) {
        REPORT(RESULT_THREW, FACT_WORKER_FAILED, .worker.reason = LEAVE_OUT_OF_THREADS);
        return THROWN_OUT_OF_MEMORY;
    }
    task_hold(&job->task);
    totals->set_size++;
    totals->largest_pool_size = MAX(totals->largest_pool_size, totals->set_size);
    ANNOUNCE(RESULT_YES, FACT_WORKER_JOINED, .other = id,
             .worker = {.pool_size = totals->set_size,
                        .origin = ORIGIN_TASK,
                        .is_daemon = rt_is_daemon(rt_self())});
    return THROWN_NOTHING;
}

static void open_executor(PoolInstance *pool)
{
    pool->per_task.state = STATE_RUNNING;
}

static bool cancel(Job *job)
{
    return future_cancel(&job->task, true);
}

static PoolStats peek(const PoolInstance *pool)
{
    PoolStats stats = pool->per_task;
    stats.pool_size = stats.active_count = stats.set_size;
    stats.task_count = stats.completed_task_count + stats.set_size;
    return stats;
}

// It is the common pool or no executor at all, so nothing shuts it down or waits for its end.
const Executor thread_per_task_executor = {
    .job_size = sizeof(Job),
    .run = job_run,
    .open = open_executor,
    .offer = start_thread,
    .cancel = cancel,
    .stats = stats_in_one_step,
    .peek = peek,
};
