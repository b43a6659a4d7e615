#include "engine/advice/candidates.h"

#include <math.h>

enum {
    MOST_THREADS = 5000,
    MOST_BATCH_THREADS = 256,
    LONGEST_QUEUE = 10000,
    QUEUE_PER_THREAD = 4,
    QUEUE_GROWTH = 4,
    MOSTLY_IDLE = 5, // times the threads that are usually busy
};

static const double THREAD_GROWTH = 1.25;
// Threads are sized to be this busy, which leaves room for bursts.
static const double COMFORTABLE = 0.8;

typedef struct {
    const Scenario *scenario;
    const Metrics *metrics;
    const PoolSpec *declared;
    FindingSet findings;
    TaskProfile task;
    GArray *changes;
} Plan;

static bool has(const Plan *plan, FindingKind kind)
{
    return plan->findings & finding_bit(kind);
}

static Change unchanged(const Plan *plan, ChangeKind kind)
{
    return (Change){.kind = kind, .pool = plan->metrics->pool_id, .spec = *plan->declared};
}

static void add(Plan *plan, ChangeKind kind, PoolSpec spec)
{
    Change change = unchanged(plan, kind);
    change.spec = spec;
    g_array_append_val(plan->changes, change);
}

static int thread_count(double threads)
{
    return (int)CLAMP(ceil(threads), 1, MOST_THREADS);
}

static int next_size(int threads)
{
    return (int)ceil(threads * THREAD_GROWTH);
}

// Beyond these, threads only wait for a processor or a permit. NAN if there is no such limit.
static double useful_threads(const Plan *plan)
{
    const Scenario *scenario = plan->scenario;
    TaskProfile task = plan->task;
    int permits = task.resource < 0 ? 0 : scenario->resources[task.resource].permits;
    return round(fmin(threads_to_fill(scenario->cpus, task), threads_to_use_up(permits, task)));
}

// By Little's law, for the arrivals as they would be if caller-runs did not slow their producer.
static int threads_for_load(const Plan *plan)
{
    const Metrics *metrics = plan->metrics;
    // In a cycle of waits, a task has no length to speak of.
    if (!metrics->header->has_load || has(plan, FINDING_WAIT_CYCLE))
        return 1;
    Period arrivals = metrics_arrival_period(metrics);
    double length = task_length(plan->task);
    double stalled = ratio(metrics->time_on_caller, (double)(arrivals.to - arrivals.from));
    double rate = series_peak_rate(&metrics->series, TALLY_OFFERED, arrivals) /
                  MAX(1 - stalled, 1 - COMFORTABLE);
    return thread_count(fmin(rate * length / (double)SECOND / COMFORTABLE, useful_threads(plan)));
}

static PoolSpec with_working_factory(PoolSpec pool)
{
    pool.factory_limit = UNBOUNDED;
    return pool;
}

// Workers that used to leave when idle still do, so that the JVM can exit as before.
static PoolSpec with_core(PoolSpec pool, int core)
{
    pool.core_times_out |= pool.core == 0 && pool.keep_alive.mean > 0;
    pool.core = core;
    pool.max = MAX(pool.max, core);
    return core > pool.factory_limit ? with_working_factory(pool) : pool;
}

static PoolSpec with_exactly(PoolSpec pool, int threads)
{
    if (!pool_is_scheduled(&pool))
        pool.max = threads;
    return with_core(pool, threads);
}

static PoolSpec with_capacity(PoolSpec pool, int capacity)
{
    pool.capacity = capacity;
    pool.queue = pool.queue == QUEUE_SYNC ? QUEUE_LINKED : pool.queue;
    return pool;
}

static bool grows_before_queueing(const PoolSpec *pool)
{
    return pool->capacity == 0 || pool->grows_first;
}

static PoolSpec with_threads(PoolSpec pool, int threads)
{
    if (grows_before_queueing(&pool) && pool.core < pool.max) {
        pool.max = threads;
        return with_working_factory(pool);
    }
    return pool.capacity == UNBOUNDED ? with_exactly(pool, threads) : with_core(pool, threads);
}

static int fewest_threads_to_try(const Plan *plan)
{
    const PoolSpec *pool = plan->declared;
    int now = grows_before_queueing(pool) ? pool->max : pool->core;
    Change resize = unchanged(plan, CHANGE_MORE_THREADS);
    bool may_suffice = change_drops_setters(plan->scenario, &resize);
    double wanted = threads_for_load(plan);
    if (!plan->metrics->header->has_load && has(plan, FINDING_MAX_UNREACHABLE)) {
        double tasks = (double)pool->core + series_peak(&plan->metrics->series, LEVEL_QUEUED);
        wanted = fmin(fmin(pool->max, tasks), fmin(useful_threads(plan), MOST_BATCH_THREADS));
        may_suffice = true;
    }
    return MAX(thread_count(wanted), MIN(now, MOST_THREADS) + !may_suffice);
}

int most_threads_in(const Scenario *scenario)
{
    int callers = (int)scenario->scripts->len;
    return scenario->memory.threads ? MIN(scenario->memory.threads - callers, MOST_THREADS)
                                    : MOST_THREADS;
}

// Threads that only a burst needs should not stay.
static void add_threads(Plan *plan, int threads)
{
    const Metrics *metrics = plan->metrics;
    PoolSpec pool = with_threads(*plan->declared, threads);
    double usual = series_mean(&metrics->series, TALLY_OFFERED, metrics_arrival_period(metrics)) *
                   task_length(plan->task);
    if (metrics->header->has_load && pool.keep_alive.mean > 0 && !pool_is_scheduled(&pool) &&
        pool.core > MOSTLY_IDLE * MAX(usual, plan->declared->core))
        pool.core_times_out = true;
    add(plan, CHANGE_MORE_THREADS, pool);
}

static void add_more_threads(Plan *plan)
{
    int most = most_threads_in(plan->scenario), threads = fewest_threads_to_try(plan);
    for (; threads < most; threads = next_size(threads))
        add_threads(plan, threads);
    const PoolSpec *pool = plan->declared;
    if (most > (grows_before_queueing(pool) ? pool->max : pool->core))
        add_threads(plan, most);
}

static void add_fewer_threads(Plan *plan)
{
    double useful = useful_threads(plan);
    int most = isnan(useful) ? 0 : MIN(plan->metrics->largest_pool_size - 1, 2 * (int)useful);
    for (int n = thread_count(useful); most > 0 && n <= most; n = next_size(n))
        add(plan, CHANGE_FEWER_THREADS, with_exactly(*plan->declared, n));
}

// A longer queue holds a pool at core for longer, so under a load core rises with it.
static void add_longer_queues(Plan *plan)
{
    PoolSpec pool = *plan->declared;
    int refused = (int)MIN(plan->metrics->series.sums[TALLY_REFUSED], LONGEST_QUEUE);
    if (refused == 0 || pool.capacity >= LONGEST_QUEUE)
        return;
    int capacity = pool.capacity + refused;
    if (plan->metrics->header->has_load) {
        pool = with_core(pool, MAX(threads_for_load(plan), MIN(pool.max, MOST_THREADS)));
        capacity = QUEUE_GROWTH * MAX(pool.capacity, pool.core);
    }
    for (; capacity <= LONGEST_QUEUE; capacity *= QUEUE_GROWTH)
        add(plan, CHANGE_LONGER_QUEUE, with_capacity(pool, capacity));
}

static void add_caller_runs(Plan *plan)
{
    const Metrics *metrics = plan->metrics;
    double bearable = has(plan, FINDING_THREADS_EXHAUSTED) ? metrics->largest_pool_size / 2.0
                                                           : metrics->largest_pool_size;
    const MemorySpec *memory = &plan->scenario->memory;
    if (memory->heap) // half of it for the pool's tasks
        bearable = fmin(bearable, ratio((double)memory->heap, 2.0 * (double)memory->task) /
                                      (QUEUE_PER_THREAD + 1));
    int threads = thread_count(fmin(bearable, 2 * useful_threads(plan)));
    PoolSpec pool = with_exactly(*plan->declared, threads);
    int capacity = QUEUE_PER_THREAD * threads;
    pool = with_capacity(pool, pool.capacity ? MIN(pool.capacity, capacity) : capacity);
    pool.policy = (PolicySpec){.kind = POLICY_CALLER_RUNS};
    add(plan, CHANGE_CALLER_RUNS, pool);
}

static void add_fork_join_pools(Plan *plan, ChangeKind kind, int fewest)
{
    PoolSpec pool = *plan->declared;
    pool.executor = EXECUTOR_FORK_JOIN;
    for (int n = MAX(threads_for_load(plan), fewest); n <= MOST_THREADS; n = next_size(n)) {
        pool.core = pool.max = n;
        add(plan, kind, pool);
    }
}

static void plan_for_thread_pool(Plan *plan)
{
    const FindingSet only_waiting =
        finding_bit(FINDING_WAITS_FOR_RESOURCE) | finding_bit(FINDING_WAITS_FOR_PROCESSOR);
    if (plan->declared->factory_limit != UNBOUNDED)
        add(plan, CHANGE_FACTORY, with_working_factory(*plan->declared));
    // More threads only put such a deadlock off, so the executor that cannot have it goes first.
    if (has(plan, FINDING_WAITS_ON_OWN_POOL) && !pool_is_scheduled(plan->declared))
        add_fork_join_pools(plan, CHANGE_TO_FORK_JOIN, plan->metrics->largest_pool_size);
    if (!(plan->findings & ~only_waiting))
        add_fewer_threads(plan);
    // A batch that overflows the queue would need a thread for each task.
    if (plan->metrics->header->has_load || !has(plan, FINDING_AT_MAX))
        add_more_threads(plan);
    if (pool_is_scheduled(plan->declared))
        return;
    add_longer_queues(plan);
    add_caller_runs(plan);
}

static bool pins(const Scenario *scenario)
{
    for (guint i = 0; i < scenario->bodies->len; i++) {
        const Body *body = scenario->bodies->pdata[i];
        for (const Action *action = body->actions; action < body->actions + body->length; action++)
            if (action->pinned)
                return true;
    }
    return false;
}

// Workers that wait for another pool go no faster than it does. The last of such a chain goes
// first.
static void add_threads_downstream(Plan *plan, PoolId from, uint32_t visited)
{
    const Metrics *metrics = plan->metrics;
    int to = pool_waits_longest(metrics->pool_waits, from, metrics->series.now);
    if (to < 0 || visited >> to & 1)
        return;
    add_threads_downstream(plan, (PoolId)to, visited | 1U << to);
    const PoolSpec *pool = &plan->scenario->pools[to];
    if (pool->executor != EXECUTOR_THREAD_POOL)
        return;
    int now = grows_before_queueing(pool) ? pool->max : pool->core;
    for (int threads = MIN(now, MOST_THREADS) + 1; threads <= most_threads_in(plan->scenario);
         threads = next_size(threads)) {
        Change change = {
            .kind = CHANGE_MORE_THREADS, .pool = (PoolId)to, .spec = with_threads(*pool, threads)};
        g_array_append_val(plan->changes, change);
    }
}

static void plan_for_capacity(Plan *plan)
{
    PoolId own = plan->metrics->pool_id;
    if (plan->metrics->pool_waits && !has(plan, FINDING_WAIT_CYCLE))
        add_threads_downstream(plan, own, 1U << own);
    PoolSpec pool = *plan->declared;
    if (pool.is_common)
        return;
    if (pool.executor == EXECUTOR_THREAD_POOL) {
        plan_for_thread_pool(plan);
    } else if (pool.executor == EXECUTOR_FORK_JOIN) {
        pool.executor = EXECUTOR_VIRTUAL;
        if (plan->task.sleeps > plan->task.computes && plan->scenario->jdk >= JDK_21)
            add(plan, CHANGE_TO_VIRTUAL, pool);
        add_fork_join_pools(plan, CHANGE_MORE_THREADS, pool.core + 1);
    } else if (pins(plan->scenario) && plan->scenario->jdk < JDK_25) {
        add(plan, CHANGE_UNPIN, pool);
    }
}

// By whole seconds, until the last task has been offered.
static void plan_later_shutdown(Plan *plan)
{
    Change change = unchanged(plan, CHANGE_LATER_SHUTDOWN);
    Nanos too_soon = plan->metrics->last_offer - plan->metrics->last_timely_offer;
    change.delay = (too_soon / SECOND + 1) * SECOND;
    g_array_append_val(plan->changes, change);
}

// Where tasks still come after the script has ended, the shutdown must wait for them.
static void plan_shutdown(Plan *plan)
{
    const Scenario *scenario = plan->scenario;
    Change change = unchanged(plan, CHANGE_ADD_SHUTDOWN);
    if (scenario->has_periodic || scenario->has_stages || scenario->pool_count > 1)
        change.delay = (plan->metrics->last_end / SECOND + 1) * SECOND;
    g_array_append_val(plan->changes, change);
}

GArray *candidates_for(Concern concern, const Scenario *scenario, const Metrics *metrics)
{
    Plan plan = {.scenario = scenario,
                 .metrics = metrics,
                 .declared = &scenario->pools[metrics->pool_id],
                 .findings = diagnose(metrics, true).kinds & concern_findings(concern),
                 .task = task_profile_of(metrics),
                 .changes = g_array_new(FALSE, FALSE, sizeof(Change))};
    if (concern == CONCERN_CAPACITY)
        plan_for_capacity(&plan);
    else if (concern == CONCERN_EARLY_SHUTDOWN)
        plan_later_shutdown(&plan);
    else if (concern == CONCERN_NO_SHUTDOWN)
        plan_shutdown(&plan);
    return plan.changes;
}
