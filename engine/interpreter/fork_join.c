// `pool forkjoin`: a scenario's tasks as ForkJoinTasks.
#include "engine/interpreter/interpreter.h"

static void run_out_of_threads(void)
{
    jvm_halt(ENDING_OUT_OF_THREADS);
}

void fork_join_open(PoolInstance *pool)
{
    const PoolSpec *spec = pool->spec;
    pool->forkjoin =
        forkjoin_new((ForkJoinConfig){.id = (PoolId)(pool - current_interpreter()->pools),
                                      .parallelism = spec->core,
                                      .async = spec->async,
                                      .factory = &pool->daemon_factory,
                                      .out_of_threads = run_out_of_threads});
}

PoolStats stats_in_one_step(PoolInstance *pool)
{
    ENTER(SERVICE_STATS);
    STEP(SERVICE_STATS);
    PoolStats stats = pool->executor->peek(pool);
    REPORT(RESULT_YES, NOTE_STATS,
           .stats = {
               .pool_size = stats.set_size, .active = stats.active_count, .queued = stats.queued});
    return stats;
}

static Thrown run(Task *task)
{
    forkjoin_exec(current_pool()->forkjoin, task, job_run);
    // The interrupt of a late invokeAll() must not reach the next task.
    if (rt_self()->interrupt == INTERRUPT_CANCEL && future_is_cancelled(task))
        rt_clear_interrupt();
    return THROWN_NOTHING;
}

static Thrown offer(PoolInstance *pool, Job *job, const Timing *timing)
{
    (void)timing;
    return forkjoin_push(pool->forkjoin, &job->task);
}

// A ForkJoinTask ignores mayInterruptIfRunning.
static bool cancel(Job *job)
{
    return future_cancel(&job->task, false);
}

static void shut_down(PoolInstance *pool)
{
    forkjoin_shutdown(pool->forkjoin);
}

static int shut_down_now(PoolInstance *pool)
{
    forkjoin_shutdown_now(pool->forkjoin);
    return 0;
}

static Thrown await(PoolInstance *pool, Nanos timeout)
{
    return service_await_termination(&pool->forkjoin->service, timeout);
}

static PoolStats peek(const PoolInstance *pool)
{
    return forkjoin_peek(pool->forkjoin);
}

const Executor fork_join_executor = {
    .job_size = sizeof(Job),
    .run = run,
    .open = fork_join_open,
    .offer = offer,
    .cancel = cancel,
    .shutdown = shut_down,
    .shutdown_now = shut_down_now,
    .await = await,
    .stats = stats_in_one_step,
    .peek = peek,
    .joins_newest_first = true,
};
