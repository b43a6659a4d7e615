// The constructor, the setters and getters, and prestart. No setter looks at the run state.
#include "engine/pool/executor.h"

static Thread *new_plain_thread(void *context, ThreadBody *body, void *argument)
{
    (void)context;
    return rt_thread_new(body, argument);
}

static const ThreadFactory default_factory = {.new_thread = new_plain_thread};

static bool is_valid(const PoolConfig *config)
{
    int least_capacity = config->queue.kind == QUEUE_ARRAY ? 1 : 0;
    return config->core_size >= 0 && config->max_size > 0 &&
           config->max_size >= config->core_size && config->unit >= 0 &&
           config->keep_alive >= (config->core_times_out ? 1 : 0) &&
           config->queue.capacity >= least_capacity && config->queue.kind != QUEUE_DELAYED;
}

// A time-out of FOREVER would turn poll() into take().
static Nanos finite_time(int64_t amount, Nanos unit)
{
    Nanos duration;
    bool too_long = __builtin_mul_overflow(amount, unit, &duration) || duration == FOREVER;
    return too_long ? FOREVER - 1 : duration;
}

Pool *pool_new(const PoolConfig *config)
{
    if (!is_valid(config))
        return NULL;
    Pool *pool = rt_alloc(sizeof *pool);
    pool->ctl = ctl_of(STATE_RUNNING, 0);
    pool->core_size = config->core_size;
    pool->max_size = config->max_size;
    pool->keep_alive = finite_time(config->keep_alive, config->unit ? config->unit : 1);
    pool->core_times_out = config->core_times_out;
    pool->factory = config->factory ? config->factory : &default_factory;
    pool->policy = config->policy ? config->policy : policy_standard(POLICY_ABORT);
    pool->hooks = config->hooks;
    pool->jdk = config->jdk ? config->jdk : DEFAULT_JDK;
    pool->guards_off = config->guards_off;
    queue_init(&pool->queue, config->queue);
    return pool;
}

PoolConfig pool_config(const Pool *pool)
{
    return (PoolConfig){
        .core_size = pool->core_size,
        .max_size = pool->max_size,
        .keep_alive = pool->keep_alive,
        .queue = pool->queue.config,
        .factory = pool->factory,
        .policy = pool->policy,
        .hooks = pool->hooks,
        .core_times_out = pool->core_times_out,
        .jdk = pool->jdk,
        .guards_off = pool->guards_off,
    };
}

bool allows_setting(const Pool *pool, Setting setting, int64_t value)
{
    switch (setting) {
    case SETTING_CORE:
        return value >= 0 && (value <= pool->max_size || pool->jdk == JDK_8);
    case SETTING_MAX:
        return value > 0 && value >= pool->core_size;
    case SETTING_KEEP_ALIVE:
        return value > 0 || (value == 0 && !pool->core_times_out);
    default:
        return !value || pool->keep_alive > 0;
    }
}

// One new worker for each waiting task, but no more than core has grown by.
static void add_workers_for_queue(Pool *pool, int growth)
{
    STEP(SET_QUEUE, note_queue(pool));
    int queued = queue_size(&pool->queue);
    for (int wanted = growth < queued ? growth : queued; wanted > 0; wanted--) {
        REMEMBER(wanted);
        if (!add_worker(pool, NULL, LIMIT_CORE).started)
            return;
        STEP(SET_QUEUE, note_queue(pool));
        if (queue_size(&pool->queue) == 0)
            return;
    }
}

Thrown pool_set_core_size(Pool *pool, int size)
{
    ENTER(SETTER);
    STEP(SET_CHECK, note_setter(pool, SETTING_CORE, size)); // core
    if (!allows_setting(pool, SETTING_CORE, size))
        return THROWN_ILLEGAL_ARGUMENT;
    STEP(SET_STORE, note_setting(SETTING_CORE, size)); // core
    int growth = size - atomic_exchange(&pool->core_size, size);
    REMEMBER(growth);
    STEP(SET_SURPLUS, note_surplus(pool, SETTING_CORE, size)); // core
    if (worker_count_of(pool->ctl) > size)
        interrupt_idle_workers(pool, INTERRUPT_SETTER);
    else if (growth > 0)
        add_workers_for_queue(pool, growth);
    return THROWN_NOTHING;
}

Thrown pool_set_max_size(Pool *pool, int size)
{
    ENTER(SETTER);
    STEP(SET_CHECK, note_setter(pool, SETTING_MAX, size)); // max
    if (!allows_setting(pool, SETTING_MAX, size))
        return THROWN_ILLEGAL_ARGUMENT;
    STEP(SET_STORE, note_setting(SETTING_MAX, size)); // max
    pool->max_size = size;
    STEP(SET_SURPLUS, note_surplus(pool, SETTING_MAX, size)); // max
    if (worker_count_of(pool->ctl) > size)
        interrupt_idle_workers(pool, INTERRUPT_SETTER);
    return THROWN_NOTHING;
}

Thrown pool_set_keep_alive(Pool *pool, Nanos keep_alive)
{
    ENTER(SETTER);
    STEP(SET_CHECK, note_setter(pool, SETTING_KEEP_ALIVE, keep_alive)); // keepalive
    if (!allows_setting(pool, SETTING_KEEP_ALIVE, keep_alive))
        return THROWN_ILLEGAL_ARGUMENT;
    STEP(SET_STORE, note_setting(SETTING_KEEP_ALIVE, keep_alive)); // keepalive
    Nanos before = atomic_exchange(&pool->keep_alive, finite_time(keep_alive, 1));
    if (keep_alive < before)
        interrupt_idle_workers(pool, INTERRUPT_SETTER);
    return THROWN_NOTHING;
}

Thrown pool_allow_core_timeout(Pool *pool, bool allow)
{
    ENTER(SETTER);
    STEP(SET_CHECK, note_setter(pool, SETTING_CORE_TIMEOUT, allow)); // coretimeout
    if (!allows_setting(pool, SETTING_CORE_TIMEOUT, allow))
        return THROWN_ILLEGAL_ARGUMENT;
    STEP(SET_STORE, note_setting(SETTING_CORE_TIMEOUT, allow)); // coretimeout
    bool allowed_before = atomic_exchange(&pool->core_times_out, allow);
    if (allow && !allowed_before)
        interrupt_idle_workers(pool, INTERRUPT_SETTER);
    return THROWN_NOTHING;
}

Thrown pool_set_policy(Pool *pool, const Policy *policy)
{
    ENTER(SETTER);
    if (!policy)
        return THROWN_NULL_POINTER;
    STEP(SET_STORE, note_setting(SETTING_POLICY, policy->kind)); // policy
    pool->policy = policy;
    return THROWN_NOTHING;
}

Thrown pool_set_factory(Pool *pool, const ThreadFactory *factory)
{
    ENTER(SETTER);
    if (!factory)
        return THROWN_NULL_POINTER;
    STEP(SET_STORE, note_setting(SETTING_FACTORY, 0)); // name
    pool->factory = factory;
    return THROWN_NOTHING;
}

bool pool_prestart_core_thread(Pool *pool)
{
    ENTER(PRESTART);
    STEP(PRESTART, note_prestart(pool));
    return worker_count_of(pool->ctl) < pool->core_size &&
           add_worker(pool, NULL, LIMIT_CORE).started;
}

int pool_prestart_all_core_threads(Pool *pool)
{
    ENTER(PRESTART);
    int started = 0;
    while (add_worker(pool, NULL, LIMIT_CORE).started)
        started++;
    return started;
}

static inline void count_workers(const Pool *pool, PoolStats *stats)
{
    stats->set_size = pool->workers.length;
    stats->largest_pool_size = pool->largest_pool_size;
    stats->completed_task_count = pool->completed_by_retired;
    FOR_EACH_WORKER (worker, pool) {
        stats->completed_task_count += worker->completed_tasks;
        stats->active_count += worker->lock != WORKER_FREE; // so -1 counts as active
    }
}

static void add_state_and_queue(const Pool *pool, PoolStats *stats)
{
    stats->state = run_state_of(pool->ctl);
    stats->queued = queue_size(&pool->queue);
    stats->pool_size = stats->state >= STATE_TIDYING ? 0 : stats->set_size;
    stats->task_count = stats->completed_task_count + stats->active_count + stats->queued;
}

PoolStats pool_stats(Pool *pool)
{
    ENTER(STATS);
    PoolStats stats = {0};
    STEP(STATS_LOCK);
    lock_main(pool);
    STEP(STATS_WORKERS, note_totals(pool));
    count_workers(pool, &stats);
    STEP(STATS_UNLOCK);
    unlock_main(pool);
    STEP(STATS_QUEUE, note_state_and_queue(pool));
    add_state_and_queue(pool, &stats);
    return stats;
}

PoolStats pool_peek(const Pool *pool)
{
    PoolStats stats = {0};
    count_workers(pool, &stats);
    add_state_and_queue(pool, &stats);
    return stats;
}
