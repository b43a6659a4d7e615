// A scenario's ThreadPoolExecutor, with its hooks.
#include "engine/interpreter/interpreter.h"

// The executor reports each call of a hook, with what it receives, so these need only exist.
static Thrown before_execute(void *context, Task *task)
{
    (void)context;
    (void)task;
    return THROWN_NOTHING;
}

static Thrown after_execute(void *context, Task *task, Thrown thrown)
{
    (void)thrown;
    return before_execute(context, task);
}

static void terminated(void *context)
{
    (void)context;
}

// Tomcat's rule: the queue pretends to be full while no worker looks free and more may be added.
static bool grow_first_declines(void *context)
{
    const Interpreter *interpreter = context;
    int size = interpreter->pool->workers.length;
    return size < interpreter->pool->max_size && interpreter->unfinished > size;
}

static void build_pool(Interpreter *interpreter)
{
    const PoolSpec *spec = &interpreter->scenario->pool;
    PoolConfig config = {
        .core_size = spec->core,
        .max_size = spec->max,
        .keep_alive = scenario_keep_alive(interpreter->scenario),
        .queue = {.kind = spec->queue,
                  .capacity = spec->capacity,
                  .declines = spec->grows_first ? grow_first_declines : NULL,
                  .context = interpreter},
        .factory = jvm_factory(interpreter, spec->daemon),
        .policy = policy_for(&spec->policy),
        .core_times_out = spec->core_times_out,
        .guards_off = interpreter->scenario->guards_off,
    };
    if (spec->logs_hooks)
        config.hooks = (PoolHooks){.before_execute = before_execute,
                                   .after_execute = after_execute,
                                   .terminated = terminated};
    interpreter->pool = pool_new(&config);
}

static Thrown offer(Interpreter *interpreter, Job *job)
{
    return pool_execute(interpreter->pool, &job->task);
}

static Result join(Job *job, Job *child)
{
    (void)job;
    return result_of_join(future_get(&child->task, FOREVER));
}

static bool cancel(Job *job)
{
    return future_cancel(&job->task, true);
}

static void shut_down(Interpreter *interpreter)
{
    pool_shutdown(interpreter->pool);
}

static int shut_down_now(Interpreter *interpreter)
{
    Fifo drained = {0};
    int count = pool_shutdown_now(interpreter->pool, &drained);
    fifo_clear(&drained);
    return count;
}

static Thrown await(Interpreter *interpreter, Nanos timeout)
{
    return pool_await_termination(interpreter->pool, timeout);
}

static PoolStats stats(Interpreter *interpreter)
{
    return pool_stats(interpreter->pool);
}

static PoolStats peek(const Interpreter *interpreter)
{
    return pool_peek(interpreter->pool);
}

const Executor thread_pool_executor = {
    .job_size = sizeof(Job),
    .run = body_run,
    .open = build_pool,
    .offer = offer,
    .cancel = cancel,
    .shutdown = shut_down,
    .shutdown_now = shut_down_now,
    .await = await,
    .stats = stats,
    .peek = peek,
    .sleep = platform_sleep,
    .acquire = platform_acquire,
    .join = join,
    .release = platform_release,
};
