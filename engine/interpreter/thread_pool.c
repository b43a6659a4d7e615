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
    const PoolInstance *pool = context;
    int size = pool->thread_pool->workers.length;
    return size < pool->thread_pool->max_size && pool->unfinished > size;
}

static void build_pool(PoolInstance *pool)
{
    const PoolSpec *spec = pool->spec;
    PoolConfig config = {
        .core_size = spec->core,
        .max_size = spec->max,
        .keep_alive = pool_spec_keep_alive(spec, current_interpreter()->scenario->seed),
        .queue = {.kind = spec->queue,
                  .capacity = spec->capacity,
                  .declines = spec->grows_first ? grow_first_declines : NULL,
                  .context = pool},
        .factory = factory_of(pool, spec->daemon),
        .policy = policy_for(pool, &spec->policy),
        .core_times_out = spec->core_times_out,
        .guards_off = current_interpreter()->scenario->guards_off,
    };
    if (spec->logs_hooks)
        config.hooks = (PoolHooks){.before_execute = before_execute,
                                   .after_execute = after_execute,
                                   .terminated = terminated};
    pool->thread_pool = pool_new(&config);
}

static Thrown offer(PoolInstance *pool, Job *job)
{
    return pool_execute(pool->thread_pool, &job->task);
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

static void shut_down(PoolInstance *pool)
{
    pool_shutdown(pool->thread_pool);
}

static int shut_down_now(PoolInstance *pool)
{
    Fifo drained = {0};
    int count = pool_shutdown_now(pool->thread_pool, &drained);
    fifo_clear(&drained);
    return count;
}

static Thrown await(PoolInstance *pool, Nanos timeout)
{
    return pool_await_termination(pool->thread_pool, timeout);
}

static PoolStats stats(PoolInstance *pool)
{
    return pool_stats(pool->thread_pool);
}

static PoolStats peek(const PoolInstance *pool)
{
    return pool_peek(pool->thread_pool);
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
