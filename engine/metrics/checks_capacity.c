// The checks for a pool that has too few threads, or whose threads are held up.
#include "engine/metrics/checks.h"
#include "engine/metrics/spike.h"

#include <math.h>

static const double SATURATED = 0.95;     // of max, busy on average
static const double MANY_REFUSED = 0.01;  // of the tasks
static const double MUCH_STALLING = 0.05; // of the producer's time
static const double MUCH_WAITING = 0.25;  // of the busy threads' time
static const double USED_UP = 0.93;       // of the permits or the processors, on average

// Whether a good part of the threads' time in tasks goes on this kind of waiting.
static bool mostly_wait(const DiagnosedRun *run, Quantity waiting, Evidence *evidence)
{
    Period period = metrics_busy_period(run->metrics);
    period.from = run->arrivals.from;
    double length = (double)(period.to - period.from);
    evidence->period = period;
    evidence->threads = ratio(since_recovery(run, waiting), length);
    evidence->of_threads = ratio(since_recovery(run, LEVEL_RUNNING), length);
    evidence->share = MIN(ratio(evidence->threads, evidence->of_threads), 1);
    return evidence->threads >= 1 && evidence->share >= MUCH_WAITING;
}

// Real threads take a moment for each step, and a wait with a time-out ends by itself.
static bool is_stuck_since(const DiagnosedRun *run, Nanos since)
{
    if (!run->program)
        return run->is_over || since < run->series->now;
    bool has_settled =
        run->program->is_quiet || (run->program->is_over && since + QUIET_TIME < run->series->now);
    return !run->program->pools[run->metrics->pool_id].waits_with_limit &&
           ((run->is_over && has_settled) || since + SECOND < run->series->now);
}

bool check_waits_on_own_pool(const DiagnosedRun *run, Evidence *evidence)
{
    const Series *series = run->series;
    int waiting = series_level(series, LEVEL_AWAITING_TASK);
    int size = series_level(series, LEVEL_POOL_SIZE);
    int queued = series_level(series, LEVEL_QUEUED);
    bool stands_still = is_stuck_since(run, series->levels[LEVEL_AWAITING_TASK].since);
    if (waiting > 0 && waiting == size && queued > 0 && stands_still) {
        *evidence = (Evidence){
            .threads = waiting, .of_threads = size, .tasks = queued, .is_deadlock = true};
        return true;
    }
    return mostly_wait(run, LEVEL_AWAITING_TASK, evidence) &&
           series_mean(series, LEVEL_QUEUED, evidence->period) >= 1;
}

bool check_wait_cycle(const DiagnosedRun *run, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    const PoolWaits *waits = metrics->pool_waits;
    if (!waits || !is_stuck_since(run, waits->changed))
        return false;
    evidence->cycle = pool_waits_cycle(waits, metrics->header->pool_count, metrics->pool_id);
    for (int i = 0; i < evidence->cycle.length; i++)
        evidence->threads += waits->sizes[evidence->cycle.pools[i]];
    evidence->is_deadlock = true;
    return evidence->cycle.length > 0;
}

static const ResourceSpec *scarcest_resource(const DiagnosedRun *run)
{
    int resource = metrics_scarcest_resource(run->metrics);
    return resource < 0 ? NULL : &run->metrics->header->resources[resource];
}

static void note_flow(const Series *series, Period period, Evidence *evidence)
{
    evidence->period = period;
    evidence->arrivals = series_rate(series, TALLY_OFFERED, period);
    evidence->departures = series_rate(series, TALLY_ENDED, period);
}

bool check_threads_exhausted(const DiagnosedRun *run, Evidence *evidence)
{
    note_flow(run->series, run->arrivals, evidence);
    evidence->threads = run->metrics->largest_pool_size;
    return run->metrics->ending == ENDING_OUT_OF_THREADS;
}

// Random arrivals wait now and then for something that is mostly free, and that is no trouble.
static bool lacks_permits(const DiagnosedRun *run, int resource, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    Quantity waiting = resource == RESOURCE_CPUS ? LEVEL_AWAITING_CPU : LEVEL_AWAITING_RESOURCE;
    bool many_wait = mostly_wait(run, waiting, evidence);
    if (!metrics->header->has_load || evidence->threads == 0)
        return many_wait;
    TaskProfile task = task_profile_of(metrics);
    double wait = ratio(since_recovery(run, waiting), since_recovery(run, TALLY_STARTED));
    bool is_used_up = metrics_utilisation(metrics, resource) >= USED_UP;
    return (many_wait && (is_used_up || wait > spike_tolerable_wait(task_length(task)))) ||
           trend_keeps_rising(run, waiting, &(Period){0});
}

bool check_waits_for_resource(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->resource = scarcest_resource(run);
    return evidence->resource &&
           lacks_permits(run, metrics_scarcest_resource(run->metrics), evidence);
}

// A batch of computing is meant to keep the processors busy.
bool check_waits_for_processor(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->processors = run->metrics->header->cpus;
    return run->metrics->header->has_load && lacks_permits(run, RESOURCE_CPUS, evidence);
}

static bool has_stayed_at_core(const DiagnosedRun *run)
{
    const PoolSpec *pool = run->pool;
    return !pool->grows_first && pool->max > MAX(pool->core, 1) &&
           run->metrics->largest_pool_size == MAX(pool->core, 1) &&
           !run->metrics->header->autotune.most;
}

static bool is_held_by_long_queue(const DiagnosedRun *run)
{
    return has_stayed_at_core(run) && run->pool->capacity != UNBOUNDED &&
           series_peak(run->series, LEVEL_QUEUED) < run->pool->capacity;
}

// A stage that waits for its source is in no queue.
static Quantity waiting_tasks(const DiagnosedRun *run)
{
    return run->metrics->header->has_stages ? metrics_level(run->metrics, LEVEL_QUEUED)
                                            : LEVEL_BACKLOG;
}

bool check_queue_grows(const DiagnosedRun *run, Evidence *evidence)
{
    // Virtual threads all start at once, and then pile up in front of a resource.
    bool pile_up =
        run->pool->executor == EXECUTOR_VIRTUAL &&
        series_peak(run->series, LEVEL_AWAITING_RESOURCE) > series_peak(run->series, LEVEL_BACKLOG);
    Quantity waiting = pile_up ? LEVEL_AWAITING_RESOURCE : waiting_tasks(run);
    evidence->tasks = series_peak(run->series, waiting);
    evidence->is_out_of_heap = run->metrics->ending == ENDING_OUT_OF_HEAP;
    if (!pile_up && run->arrivals.to > run->arrivals.from && metrics_backlog_is_queue(run->metrics))
        evidence->tasks = series_peak(run->series, metrics_level(run->metrics, LEVEL_QUEUED));
    if (pile_up)
        evidence->resource = scarcest_resource(run);
    evidence->is_held_at_core = is_held_by_long_queue(run);
    // A real loop takes a moment to submit its batch, which is no trend.
    if (run->program && run->arrivals.to - run->arrivals.from < SECOND)
        return false;
    Period period;
    bool is_rising = trend_keeps_rising(run, waiting, &period);
    note_flow(run->series, period, evidence);
    return is_rising || evidence->is_out_of_heap ||
           (run->metrics->header->has_load && trend_falls_behind(run));
}

static bool is_saturated(const DiagnosedRun *run, Period period)
{
    const Series *series = run->series;
    double busy = series_mean(series, LEVEL_RUNNING, period);
    double arrivals = series_sum(series, TALLY_OFFERED, period);
    return arrivals >= ENOUGH_TASKS && busy >= SATURATED * run->pool->max &&
           series_level(series, LEVEL_POOL_SIZE) <= run->pool->max &&
           series_mean(series, LEVEL_QUEUED, last_part(period, QUARTERS)) >= MAX(sqrt(arrivals), 1);
}

bool check_at_max(const DiagnosedRun *run, Evidence *evidence)
{
    Period period = run->arrivals;
    note_flow(run->series, period, evidence);
    evidence->tasks = llround(since_recovery(run, TALLY_REFUSED));
    evidence->share = ratio((double)evidence->tasks, since_recovery(run, TALLY_OFFERED));
    evidence->threads = series_mean(run->series, LEVEL_RUNNING, period);
    evidence->of_threads = run->pool->max;
    // A producer that runs a task offers none meanwhile, so few refusals can hide much overload.
    double each = ratio(run->metrics->time_on_caller, (double)run->metrics->ran_on_caller);
    if (run->metrics->header->has_load && run->pool->policy.kind == POLICY_CALLER_RUNS)
        evidence->stalled = MIN(each * series_mean(run->series, TALLY_REFUSED, period), 1);
    // Only random arrivals can be refused by mere chance.
    bool is_significant =
        run->metrics->header->has_load ? evidence->share >= MANY_REFUSED : evidence->tasks > 0;
    if (is_significant || evidence->stalled >= MUCH_STALLING)
        return true;
    evidence->tasks = 0;
    evidence->share = 0;
    return run->metrics->header->has_load && is_saturated(run, period) &&
           is_saturated(run, last_part(period, 2));
}

static bool is_overloaded(const DiagnosedRun *run)
{
    if (run->pool->executor != EXECUTOR_THREAD_POOL)
        return check_queue_grows(run, &(Evidence){0});
    return check_waits_on_own_pool(run, &(Evidence){0}) || check_queue_grows(run, &(Evidence){0}) ||
           check_at_max(run, &(Evidence){0});
}

// A batch is meant to wait, and lasting overload has findings of its own.
bool check_long_waits(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->is_held_at_core = is_held_by_long_queue(run);
    return run->metrics->header->has_load && spike_find(run->metrics, run->arrivals, evidence) &&
           !is_overloaded(run);
}

// It is trouble only where tasks could have used the threads.
bool check_max_unreachable(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->threads = run->metrics->largest_pool_size;
    evidence->tasks = series_peak(run->series, LEVEL_QUEUED);
    bool has_chosen_max = !pool_is_scheduled(run->pool) || run->pool->max != UNBOUNDED;
    return has_chosen_max && run->pool->capacity == UNBOUNDED && has_stayed_at_core(run) &&
           evidence->tasks > 0 &&
           (!run->metrics->header->has_load || is_overloaded(run) ||
            check_long_waits(run, &(Evidence){0}));
}

bool check_starts_late(const DiagnosedRun *run, Evidence *evidence)
{
    enum { PERCENTILE = 90 };
    const Metrics *metrics = run->metrics;
    evidence->tasks = llround(series_total(run->series, TALLY_STARTED));
    evidence->wait = (double)metrics->waits.longest;
    evidence->threads = metrics->largest_pool_size;
    return metrics->holds_tasks_back && evidence->tasks > 0 &&
           histogram_percentile(&metrics->waits, evidence->tasks, PERCENTILE) > SECOND;
}

bool check_no_worker(const DiagnosedRun *run, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    // A real program may be about to add a worker, unless it has been quiet or has exited.
    bool has_settled = !run->program     ? !metrics->ending
                       : metrics->ending ? metrics->ending == ENDING_JVM_EXIT
                                         : run->program->is_quiet;
    bool has_no_worker =
        run->is_over && has_settled && series_level(run->series, LEVEL_POOL_SIZE) == 0;
    evidence->factory_fails = run->pool->factory_limit != UNBOUNDED;
    evidence->threads = run->pool->factory_limit;
    evidence->tasks = (has_no_worker ? series_level(run->series, waiting_tasks(run)) : 0) +
                      (evidence->factory_fails ? metrics->refused_below_max : 0);
    return evidence->tasks > 0;
}
