#include "engine/metrics/remedy.h"

#include "engine/metrics/spike.h"

#include <math.h>

enum {
    MOST_THREADS = 1000, // that it is sensible to advise
    QUEUE_PER_THREAD = 4,
};

// Threads are sized to be this busy, which leaves room for bursts.
static const double COMFORTABLE = 0.8;

static int whole(double number)
{
    return (int)CLAMP(ceil(number), 1, TASK_LIMIT);
}

// Arrivals a second in the busiest stretch that is long enough to tell.
static double peak_rate(const Metrics *metrics)
{
    enum { MOST_PARTS = 16, ARRIVALS_IN_PART = 300 };
    const Series *series = &metrics->series;
    int parts = (int)CLAMP(series->sums[TALLY_OFFERED] / ARRIVALS_IN_PART, 1, MOST_PARTS);
    double peak = 0;
    for (int i = 0; i < parts; i++) {
        Period part = period_part(metrics_arrival_period(metrics), i, parts);
        peak = fmax(peak, series_rate(series, TALLY_OFFERED, part));
    }
    return peak;
}

// Tasks a nanosecond, as they would arrive if caller-runs did not slow their producer.
static double demand(const Metrics *metrics, TaskProfile task)
{
    double length = (double)(metrics->last_offer - metrics->first_offer);
    double stalled = ratio((double)metrics->ran_on_caller * (task.computes + task.sleeps), length);
    return peak_rate(metrics) / (double)SECOND / MAX(1 - stalled, 1 - COMFORTABLE);
}

static void grow(Finding *finding, Remedy remedy, double threads)
{
    PoolSpec *pool = &finding->mended;
    finding->remedy = remedy;
    pool->core = MAX(pool->core, whole(threads));
    pool->max = MAX(pool->max, pool->core);
}

static void push_back(Finding *finding)
{
    PoolSpec *pool = &finding->mended;
    bool does_so = pool->policy.kind == POLICY_CALLER_RUNS && pool->capacity != UNBOUNDED;
    finding->remedy = does_so ? REMEDY_LESS_WORK : REMEDY_PUSH_BACK;
    pool->policy.kind = POLICY_CALLER_RUNS;
    if (pool->capacity == UNBOUNDED) {
        pool->max = MAX(pool->core, 1);
        pool->capacity = whole((double)QUEUE_PER_THREAD * pool->max);
    }
}

static void lengthen_queue(Finding *finding, double more)
{
    PoolSpec *pool = &finding->mended;
    finding->remedy = REMEDY_LONGER_QUEUE;
    pool->capacity = whole(pool->capacity + more);
    if (pool->queue == QUEUE_SYNC)
        pool->queue = QUEUE_LINKED;
}

static double threads_for_resource(const Metrics *metrics, TaskProfile task)
{
    int permits = task.resource < 0 ? 0 : metrics->header->resources[task.resource].permits;
    return round(threads_to_use_up(permits, task));
}

static bool pins(const TraceHeader *header)
{
    for (guint i = 0; i < header->bodies->len; i++) {
        const Body *body = header->bodies->pdata[i];
        for (const Action *action = body->actions; action < body->actions + body->length; action++)
            if (action->pinned && action->kind != ACTION_CPU)
                return true;
    }
    return false;
}

// Their few threads are meant to compute, so a task that holds one while it waits is the cause,
// unless a resource would keep the pace down anyway.
static Remedy remedy_for_other_executor(const Metrics *metrics)
{
    TaskProfile task = task_profile_of(metrics);
    double busy = demand(metrics, task) * (task.computes + task.sleeps);
    if (task.sleeps <= task.computes || busy >= threads_for_resource(metrics, task))
        return REMEDY_LIMIT_INTAKE;
    if (metrics->pool.executor == EXECUTOR_FORK_JOIN)
        return REMEDY_BLOCK_ELSEWHERE;
    return pins(metrics->header) ? REMEDY_UNPIN : REMEDY_LIMIT_INTAKE;
}

static bool is_prescribed(const Diagnosis *diagnosis, Remedy remedy)
{
    for (int i = 0; i < diagnosis->count; i++)
        if (diagnosis->findings[i].remedy == remedy)
            return true;
    return false;
}

// Little's law: the threads that are busy equal the arrivals a second times a task's length.
static void resize_for_load(Finding *finding, const Metrics *metrics, const Diagnosis *causes)
{
    TaskProfile task = task_profile_of(metrics);
    double busy = demand(metrics, task) * (task.computes + task.sleeps);
    double for_processors = round(threads_to_fill(metrics->header->cpus, task));
    double useful = fmin(for_processors, threads_for_resource(metrics, task));
    double needed = busy / COMFORTABLE;
    bool is_capped = busy >= useful;
    Remedy fill = useful == for_processors ? REMEDY_FILL_PROCESSORS : REMEDY_USE_UP_RESOURCE;
    bool is_hopeless =
        is_prescribed(causes, REMEDY_FEWER_THREADS) || fmin(needed, useful) > MOST_THREADS;
    const PoolSpec *pool = &finding->pool;
    int threads = pool->capacity == UNBOUNDED && !pool->grows_first ? pool->core : pool->max;
    bool refuses = finding->evidence.share > 0;

    if (refuses && !metrics->header->has_load)
        lengthen_queue(finding, (double)finding->evidence.tasks);
    else if (!is_hopeless && is_capped && useful > threads)
        grow(finding, fill, useful);
    else if (!is_hopeless && !is_capped && needed > threads)
        grow(finding, REMEDY_MORE_THREADS, needed);
    else if (!is_hopeless && !is_capped && refuses)
        lengthen_queue(finding, (double)QUEUE_PER_THREAD * pool->max + pool->capacity);
    else
        push_back(finding);
}

// More threads are no cure for a pool that an earlier finding holds back.
void remedy_relieve_overload(const DiagnosedRun *run, Finding *finding)
{
    if (run->pool->executor != EXECUTOR_THREAD_POOL)
        finding->remedy = remedy_for_other_executor(run->metrics);
    else if (is_prescribed(run->so_far, REMEDY_SEPARATE_POOL))
        finding->remedy = REMEDY_SEPARATE_POOL;
    else
        resize_for_load(finding, run->metrics, run->so_far);
}

void remedy_separate_pool(const DiagnosedRun *run G_GNUC_UNUSED, Finding *finding)
{
    finding->remedy = REMEDY_SEPARATE_POOL;
}

// Enough to keep pace with the spike or, if it came all at once, to work it off in good time.
void remedy_meet_spike(const DiagnosedRun *run, Finding *finding)
{
    const Metrics *metrics = run->metrics;
    const Evidence *spike = &finding->evidence;
    TaskProfile task = task_profile_of(metrics);
    double to_keep_pace = spike->arrivals * spike->length / (double)SECOND;
    double to_work_off = spike->threads * spike->wait / spike_tolerable_wait(spike->length);
    double needed = fmax(fmin(to_keep_pace, to_work_off) / COMFORTABLE, 2 * spike->threads);
    double useful = fmin(round(threads_to_fill(metrics->header->cpus, task)),
                         threads_for_resource(metrics, task));
    double threads = fmin(fmin(needed, useful), MOST_THREADS);
    if (threads < spike->threads + 1) {
        push_back(finding);
        return;
    }
    bool is_tuned = metrics->header->autotune.most;
    grow(finding, is_tuned ? REMEDY_TUNE_SOONER : REMEDY_THREADS_FOR_SPIKES, threads);
}

void remedy_shed_waiting_threads(const DiagnosedRun *run G_GNUC_UNUSED, Finding *finding)
{
    const Evidence *evidence = &finding->evidence;
    PoolSpec *pool = &finding->mended;
    int useful = (int)lround(evidence->of_threads - evidence->threads);
    finding->remedy = REMEDY_FEWER_THREADS;
    pool->max = MIN(pool->max, MAX(useful, evidence->resource->permits));
    pool->max = MAX(pool->max, 1);
    pool->core = MIN(pool->core, pool->max);
}

void remedy_raise_core(const DiagnosedRun *run, Finding *finding)
{
    const Metrics *metrics = run->metrics;
    PoolSpec *pool = &finding->mended;
    finding->remedy = REMEDY_RAISE_CORE;
    if (pool->max > MOST_THREADS)
        pool->max = MIN(whole(pool->core + 1.0 + series_peak(&metrics->series, LEVEL_QUEUED)),
                        MAX(pool->core, MOST_THREADS / QUEUE_PER_THREAD));
    pool->core = pool->max;
    pool->core_times_out = pool->keep_alive.mean > 0;
}

void remedy_bound_pool(const DiagnosedRun *run, Finding *finding)
{
    const Metrics *metrics = run->metrics;
    PoolSpec *pool = &finding->mended;
    if (pool->executor != EXECUTOR_THREAD_POOL) {
        finding->remedy = REMEDY_LIMIT_INTAKE;
        return;
    }
    finding->remedy = REMEDY_BOUND_POOL;
    double useful = threads_to_fill(metrics->header->cpus, task_profile_of(metrics));
    pool->max = whole(fmin(MIN(finding->evidence.threads / 2, MOST_THREADS), 2 * useful));
    pool->core = MIN(pool->core, pool->max);
    pool->policy.kind = POLICY_CALLER_RUNS;
}
