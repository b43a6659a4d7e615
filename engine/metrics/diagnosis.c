// The checks, and the table that makes each a kind of finding. A new one needs a row here, and its
// words in tui/narration/finding_words.c.
#include "engine/metrics/diagnosis.h"

#include "engine/metrics/remedy.h"
#include "engine/metrics/spike.h"

#include <math.h>

enum {
    ENOUGH_TASKS = 20, // to speak of a trend
    LEAST_RISE = 9,
    LEAST_RISE_WHEN_OUTRUN = 4,
    QUARTERS = 4,
    FINEST_PARTS = 16,
};

// A queue on the edge wanders by about the root of the arrivals; beyond this many, it is no luck.
static const double BEYOND_CHANCE = 2.5;
// The work that arrives varies by about one part in the root of the arrivals. To outrun the
// threads, it must exceed them by this many such parts, and by a clear share.
static const double OUTRUN_BEYOND_CHANCE = 1.8;
static const double LEAST_OUTRUN = 0.15;
static const double STEADY_RISE = 0.15;  // of the whole rise, in each quarter
static const double STILL_RISING = 0.05; // of it, in the last quarter alone
static const double SATURATED = 0.95;    // of max, busy on average
static const double MANY_REFUSED = 0.01; // of the tasks
static const double MANY_LEFT = 0.2;     // of the tasks
static const double MUCH_WAITING = 0.25; // of the busy threads' time

static double since_resize(const DiagnosedRun *run, Quantity quantity)
{
    return series_total(run->series, quantity) - run->baseline->totals[quantity];
}

// Whether a good part of the threads' time in tasks goes on this kind of waiting.
static bool mostly_wait(const DiagnosedRun *run, Quantity waiting, Evidence *evidence)
{
    Period period = metrics_busy_period(run->metrics);
    period.from = run->arrivals.from;
    double length = (double)(period.to - period.from);
    evidence->period = period;
    evidence->threads = ratio(since_resize(run, waiting), length);
    evidence->of_threads = ratio(since_resize(run, LEVEL_RUNNING), length);
    evidence->share = MIN(ratio(evidence->threads, evidence->of_threads), 1);
    return evidence->threads >= 1 && evidence->share >= MUCH_WAITING;
}

static bool waits_on_own_pool(const DiagnosedRun *run, Evidence *evidence)
{
    const Series *series = run->series;
    int waiting = series_level(series, LEVEL_AWAITING_TASK);
    int size = series_level(series, LEVEL_POOL_SIZE);
    int queued = series_level(series, LEVEL_QUEUED);
    bool stands_still = run->is_over || series->levels[LEVEL_AWAITING_TASK].since < series->now;
    if (waiting > 0 && waiting == size && queued > 0 && stands_still) {
        *evidence = (Evidence){
            .threads = waiting, .of_threads = size, .tasks = queued, .is_deadlock = true};
        return true;
    }
    return mostly_wait(run, LEVEL_AWAITING_TASK, evidence) &&
           series_mean(series, LEVEL_QUEUED, evidence->period) >= 1;
}

static const ResourceSpec *scarcest_resource(const DiagnosedRun *run)
{
    int resource = metrics_scarcest_resource(run->metrics);
    return resource < 0 ? NULL : &run->metrics->header->resources[resource];
}

static bool waits_for_resource(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->resource = scarcest_resource(run);
    return evidence->resource && mostly_wait(run, LEVEL_AWAITING_RESOURCE, evidence);
}

static bool max_is_unreachable(const DiagnosedRun *run, Evidence *evidence)
{
    const PoolSpec *pool = run->pool;
    evidence->threads = run->metrics->largest_pool_size;
    evidence->tasks = series_peak(run->series, LEVEL_QUEUED);
    return pool->capacity == UNBOUNDED && !pool->grows_first && pool->max > MAX(pool->core, 1) &&
           run->metrics->largest_pool_size <= MAX(pool->core, 1) &&
           !run->metrics->header->autotune.most;
}

static void note_flow(const Series *series, Period period, Evidence *evidence)
{
    evidence->period = period;
    evidence->arrivals = series_rate(series, TALLY_OFFERED, period);
    evidence->departures = series_rate(series, TALLY_ENDED, period);
}

static bool threads_are_exhausted(const DiagnosedRun *run, Evidence *evidence)
{
    note_flow(run->series, run->arrivals, evidence);
    evidence->threads = run->metrics->largest_pool_size;
    return run->metrics->ending == ENDING_OUT_OF_THREADS;
}

static Period last_part(Period period, int parts)
{
    return period_part(period, parts - 1, parts);
}

// A short run is uneven and its first tasks find free threads, so two quarters of three will do.
static bool rises(const Series *series, Quantity level, Period period, double telling)
{
    double means[QUARTERS];
    for (int i = 0; i < QUARTERS; i++)
        means[i] = series_mean(series, level, period_part(period, i, QUARTERS));
    double latest = series_mean(series, level, last_part(period, FINEST_PARTS));
    double rise = means[QUARTERS - 1] - means[0];
    int rising = 0;
    for (int i = 1; i < QUARTERS; i++)
        rising += means[i] - means[i - 1] >= STEADY_RISE * rise;
    bool goes_on = latest - means[QUARTERS - 1] > STILL_RISING * rise;
    return rising + goes_on >= QUARTERS - 1 && latest > means[QUARTERS - 2] &&
           latest - means[0] > telling;
}

static bool has_fixed_threads(const DiagnosedRun *run)
{
    const PoolSpec *pool = run->pool;
    return pool->executor == EXECUTOR_THREAD_POOL && pool->capacity == UNBOUNDED &&
           !pool->grows_first && !run->metrics->header->autotune.most;
}

// By Little's law, for a pool with fixed threads.
static bool work_outruns_threads(const DiagnosedRun *run, Period period)
{
    double arrivals = series_sum(run->series, TALLY_OFFERED, period);
    if (arrivals < ENOUGH_TASKS)
        return false;
    // On average, a task that is still running is half done.
    double tasks = (since_resize(run, TALLY_STARTED) + since_resize(run, TALLY_ENDED)) / 2;
    double length = ratio(since_resize(run, LEVEL_RUNNING), tasks);
    double needed = series_mean(run->series, TALLY_OFFERED, period) * length;
    double margin = fmax(OUTRUN_BEYOND_CHANCE / sqrt(arrivals), LEAST_OUTRUN);
    return needed > MAX(run->pool->core, 1) * exp(margin);
}

// What a queue must gain in that last part. A short run ends before it can be clear of chance, but
// a good share of all its tasks left waiting is trouble even so, unless the threads are known to
// be enough.
static double telling_rise(const DiagnosedRun *run, int parts)
{
    Period period = last_part(run->arrivals, MIN(parts, QUARTERS));
    double arrivals = series_sum(run->series, TALLY_OFFERED, period);
    if (arrivals < ENOUGH_TASKS)
        return INFINITY;
    double by_chance = BEYOND_CHANCE * sqrt(arrivals);
    if (has_fixed_threads(run) && !work_outruns_threads(run, period))
        return by_chance;
    return fmin(by_chance, fmax(MANY_LEFT * since_resize(run, TALLY_OFFERED), LEAST_RISE));
}

// Too much work shows sooner than a steady rise does, since the first tasks find free threads.
static bool has_begun_to_fall_behind(const DiagnosedRun *run)
{
    const Series *series = run->series;
    Period period = run->arrivals;
    double first = series_mean(series, LEVEL_BACKLOG, period_part(period, 0, QUARTERS));
    double third = series_mean(series, LEVEL_BACKLOG, period_part(period, 2, QUARTERS));
    double latest = series_mean(series, LEVEL_BACKLOG, last_part(period, FINEST_PARTS));
    return latest - first > LEAST_RISE_WHEN_OUTRUN && latest > third && has_fixed_threads(run) &&
           work_outruns_threads(run, period);
}

static bool queue_grows(const DiagnosedRun *run, Evidence *evidence)
{
    // Virtual threads all start at once, and then pile up in front of a resource.
    bool pile_up =
        run->pool->executor == EXECUTOR_VIRTUAL &&
        series_peak(run->series, LEVEL_AWAITING_RESOURCE) > series_peak(run->series, LEVEL_BACKLOG);
    Quantity waiting = pile_up ? LEVEL_AWAITING_RESOURCE : LEVEL_BACKLOG;
    evidence->tasks = series_peak(run->series, waiting);
    evidence->is_out_of_heap = run->metrics->ending == ENDING_OUT_OF_HEAP;
    if (!pile_up && run->arrivals.to > run->arrivals.from && metrics_backlog_is_queue(run->metrics))
        evidence->tasks = series_peak(run->series, metrics_level(run->metrics, LEVEL_QUEUED));
    if (pile_up)
        evidence->resource = scarcest_resource(run);
    // Trouble may have set in late, so ever shorter stretches at the end are looked at too.
    for (int parts = 1; parts <= FINEST_PARTS; parts *= 2) {
        note_flow(run->series, last_part(run->arrivals, parts), evidence);
        if (rises(run->series, waiting, evidence->period, telling_rise(run, parts)))
            return true;
    }
    note_flow(run->series, run->arrivals, evidence);
    return evidence->is_out_of_heap ||
           (run->metrics->header->has_load && has_begun_to_fall_behind(run));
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

static bool sits_at_max(const DiagnosedRun *run, Evidence *evidence)
{
    Period period = run->arrivals;
    note_flow(run->series, period, evidence);
    evidence->tasks = (int64_t)since_resize(run, TALLY_REFUSED);
    evidence->share = ratio((double)evidence->tasks, since_resize(run, TALLY_OFFERED));
    evidence->threads = series_mean(run->series, LEVEL_RUNNING, period);
    evidence->of_threads = run->pool->max;
    if (evidence->share >= MANY_REFUSED)
        return true;
    evidence->tasks = 0;
    evidence->share = 0;
    return is_saturated(run, period) && is_saturated(run, last_part(period, 2));
}

// A batch is meant to wait, and lasting overload has findings of its own.
static bool waits_are_long(const DiagnosedRun *run, Evidence *evidence)
{
    return run->metrics->header->has_load && !run->is_overloaded &&
           spike_find(run->metrics, run->arrivals, evidence);
}

static bool has_trouble(const DiagnosedRun *run, FutureTrouble trouble, Evidence *evidence)
{
    const Futures *futures = &run->metrics->futures;
    evidence->tasks = futures->counts[trouble];
    evidence->example = evidence->tasks ? futures_example(futures, trouble) : 0;
    return evidence->tasks > 0;
}

static bool failures_went_unseen(const DiagnosedRun *run, Evidence *evidence)
{
    return run->is_over && has_trouble(run, TROUBLE_UNSEEN, evidence);
}

static bool futures_are_lost(const DiagnosedRun *run, Evidence *evidence)
{
    ThreadId stuck = futures_stuck_thread(&run->metrics->futures);
    if (stuck)
        evidence->stuck = header_thread_name(run->metrics->header, stuck);
    return has_trouble(run, TROUBLE_DROPPED, evidence);
}

// A load stands for a server, which is not meant to exit.
static bool jvm_stays(const DiagnosedRun *run, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    const TraceHeader *header = metrics->header;
    evidence->threads = series_level(run->series, LEVEL_POOL_SIZE);
    return run->is_over && evidence->threads > 0 && !metrics->ending && !metrics->shut_down &&
           g_hash_table_size(metrics->futures.waiters) == 0 &&
           (header->watches_jvm || !(header->has_load || run->pool->daemon));
}

typedef struct {
    const char *name;
    bool (*check)(const DiagnosedRun *run, Evidence *evidence);
    RemedyChooser *choose_remedy; // NULL if the advice is always the same
    bool for_any_executor;
    bool is_overload; // of the lasting kind
} Rule;

// Causes come before their symptoms.
static const Rule rules[] = {
    {"waits-on-own-pool", waits_on_own_pool, remedy_separate_pool, .is_overload = true},
    {"waits-for-resource", waits_for_resource, remedy_shed_waiting_threads},
    {"max-unreachable", max_is_unreachable, remedy_raise_core},
    {"threads-exhausted", threads_are_exhausted, remedy_bound_pool, .for_any_executor = true},
    {"queue-grows", queue_grows, remedy_relieve_overload, .for_any_executor = true,
     .is_overload = true},
    {"at-max", sits_at_max, remedy_relieve_overload, .is_overload = true},
    {"long-waits", waits_are_long, remedy_meet_spike},
    {"unseen-failures", failures_went_unseen, .for_any_executor = true},
    {"lost-futures", futures_are_lost},
    {"jvm-stays", jvm_stays},
};

const FindingKind FINDING_KIND_COUNT = G_N_ELEMENTS(rules);
G_STATIC_ASSERT(G_N_ELEMENTS(rules) <= FINDING_KIND_LIMIT);

Diagnosis diagnose(const Metrics *metrics, bool is_over)
{
    Diagnosis diagnosis = {0};
    DiagnosedRun run = {.metrics = metrics,
                        .so_far = &diagnosis,
                        .series = &metrics->series,
                        .pool = &metrics->pool,
                        .baseline = metrics_baseline(metrics),
                        .arrivals = metrics_arrival_period(metrics),
                        .is_over = is_over};
    run.arrivals.from = MAX(run.arrivals.from, run.baseline->time);
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        const Rule *rule = &rules[kind];
        Finding finding = {.kind = kind,
                           .jdk = metrics->header->jdk,
                           .pool = metrics->pool,
                           .mended = metrics->pool};
        bool applies = rule->for_any_executor || metrics->pool.executor == EXECUTOR_THREAD_POOL;
        if (!applies || !rule->check(&run, &finding.evidence))
            continue;
        finding.mended.preset = PRESET_NONE;
        if (rule->choose_remedy)
            rule->choose_remedy(&run, &finding);
        run.is_overloaded |= rule->is_overload;
        diagnosis.kinds |= 1U << kind;
        diagnosis.findings[diagnosis.count++] = finding;
    }
    return diagnosis;
}

bool diagnosis_shares_remedy(const Diagnosis *diagnosis, int index)
{
    const Finding *finding = &diagnosis->findings[index], *next = finding + 1;
    return index + 1 < diagnosis->count && finding->remedy != REMEDY_FIXED &&
           finding->remedy == next->remedy && finding->mended.core == next->mended.core;
}

const char *finding_name(FindingKind kind)
{
    return rules[kind].name;
}
