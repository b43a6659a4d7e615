// A scenario's ThreadPoolExecutor or ScheduledThreadPoolExecutor, with its hooks.
#include "engine/interpreter/interpreter.h"

// The executor reports each call of a hook, with what it receives, so these need do no more.
static Thrown before_execute(void *context, Task *task)
{
    (void)context;
    (void)task;
    return THROWN_NOTHING;
}

static Thrown after_execute(void *context, Task *task, Thrown thrown)
{
    (void)task;
    (void)thrown;
    const PoolInstance *pool = context;
    return pool->spec->hook_throws ? THROWN_BY_TASK : THROWN_NOTHING;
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

static PoolConfig config_of(PoolInstance *pool)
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
        .jdk = current_interpreter()->scenario->jdk,
        .guards_off = current_interpreter()->scenario->guards_off,
    };
    if (spec->logs_hooks)
        config.hooks = (PoolHooks){.before_execute = before_execute,
                                   .after_execute = after_execute,
                                   .terminated = terminated,
                                   .context = pool};
    return config;
}

static void build_pool(PoolInstance *pool)
{
    PoolConfig config = config_of(pool);
    pool->thread_pool = pool_new(&config);
}

static Thrown offer(PoolInstance *pool, Job *job, const Timing *timing)
{
    (void)timing;
    return pool_execute(pool->thread_pool, &job->task);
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
    .run = job_run,
    .open = build_pool,
    .offer = offer,
    .cancel = cancel,
    .shutdown = shut_down,
    .shutdown_now = shut_down_now,
    .await = await,
    .stats = stats,
    .peek = peek,
};

static void build_scheduled_pool(PoolInstance *pool)
{
    const PoolSpec *spec = pool->spec;
    pool->scheduled = scheduled_new(
        config_of(pool), (ScheduledPolicies){.keeps_delayed = spec->keeps_delayed,
                                             .keeps_periodic = spec->keeps_periodic,
                                             .removes_on_cancel = spec->removes_on_cancel});
    pool->thread_pool = pool->scheduled->pool;
}

static Thrown schedule(PoolInstance *pool, Job *job, const Timing *timing)
{
    Thrown thrown = scheduled_schedule(pool->scheduled, &job->task, timing ? *timing : (Timing){0});
    if (!job->is_routine)
        horizon_put_off(scheduled_future_of(&job->task)->due);
    return thrown;
}

// Its wait counts from when it was due.
static Thrown run_from_start(Task *task)
{
    Job *job = job_of(task);
    job->offered = scheduled_future_of(task)->due;
    job->has_begun = false;
    job->action = 0;
    if (job->is_periodic)
        horizon_begin_run(job);
    return job_run(task);
}

static Thrown run_scheduled(Task *task)
{
    scheduled_run(pool_of(job_of(task))->scheduled, task, run_from_start);
    if (job_of(task)->is_periodic)
        horizon_end_run(job_of(task));
    return THROWN_NOTHING;
}

// A cancelled task may stay in the queue, and the run then ends by itself when that is due.
static bool cancel_scheduled(Job *job)
{
    horizon_put_off(scheduled_future_of(&job->task)->due);
    return scheduled_cancel(pool_of(job)->scheduled, &job->task, true);
}

const Executor scheduled_executor = {
    .job_size = sizeof(Job),
    .future_size = sizeof(ScheduledFuture),
    .run = run_scheduled,
    .open = build_scheduled_pool,
    .offer = schedule,
    .cancel = cancel_scheduled,
    .shutdown = shut_down,
    .shutdown_now = shut_down_now,
    .await = await,
    .stats = stats,
    .peek = peek,
};
