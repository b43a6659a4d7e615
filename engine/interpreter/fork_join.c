// `pool forkjoin`: a scenario's tasks as ForkJoinTasks.
#include "engine/interpreter/interpreter.h"

static void run_out_of_threads(void)
{
    jvm_halt(ENDING_OUT_OF_THREADS);
}

void fork_join_open(Interpreter *interpreter)
{
    const PoolSpec *spec = &interpreter->scenario->pool;
    interpreter->forkjoin = forkjoin_new((ForkJoinConfig){.parallelism = spec->core,
                                                          .async = spec->async,
                                                          .factory = &interpreter->daemon_factory,
                                                          .out_of_threads = run_out_of_threads});
}

PoolStats fork_join_stats(Interpreter *interpreter)
{
    ENTER(METHOD_SERVICE_STATS);
    STEP(SITE_SERVICE_STATS);
    PoolStats stats = interpreter->executor->peek(interpreter);
    REPORT(RESULT_YES, .a = stats.set_size, .b = stats.active_count, .c = stats.queued);
    return stats;
}

static Thrown run(Task *task)
{
    forkjoin_exec(current_interpreter()->forkjoin, task, body_run);
    return THROWN_NOTHING;
}

static Thrown offer(Interpreter *interpreter, Job *job)
{
    return forkjoin_push(interpreter->forkjoin, &job->task);
}

static Result join(Job *job, Job *child)
{
    (void)job;
    return result_of_join(forkjoin_join(current_interpreter()->forkjoin, &child->task));
}

// A ForkJoinTask ignores mayInterruptIfRunning.
static bool cancel(Job *job)
{
    return future_cancel(&job->task, false);
}

static void shut_down(Interpreter *interpreter)
{
    forkjoin_shutdown(interpreter->forkjoin);
}

static int shut_down_now(Interpreter *interpreter)
{
    forkjoin_shutdown_now(interpreter->forkjoin);
    return 0;
}

static Thrown await(Interpreter *interpreter, Nanos timeout)
{
    return service_await_termination(&interpreter->forkjoin->service, timeout);
}

static PoolStats peek(const Interpreter *interpreter)
{
    return forkjoin_peek(interpreter->forkjoin);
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
    .stats = fork_join_stats,
    .peek = peek,
    .sleep = platform_sleep,
    .acquire = platform_acquire,
    .join = join,
    .release = platform_release,
    .joins_newest_first = true,
};
