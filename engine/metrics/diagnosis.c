// The checks, and the table that makes each a kind of finding. A new kind needs a row here, and its
// words in tui/narration/finding_words.c.
#include "engine/metrics/diagnosis.h"

#include "engine/metrics/recovery.h"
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
static const double STEADY_RISE = 0.15;   // of the whole rise, in each quarter
static const double STILL_RISING = 0.05;  // of it, in the last quarter alone
static const double SATURATED = 0.95;     // of max, busy on average
static const double MANY_REFUSED = 0.01;  // of the tasks
static const double MUCH_STALLING = 0.05; // of the producer's time
static const double MANY_LEFT = 0.2;      // of the tasks
static const double MUCH_WAITING = 0.25;  // of the busy threads' time
static const double USED_UP = 0.93;       // of the permits or the processors, on average

// The pool that is being judged.
typedef struct {
    const Metrics *metrics;
    const Series *series;
    const PoolSpec *pool;
    Period arrivals; // since the pool recovered, if a resize has cured it
    bool is_over;
    const JavaProgram *program; // NULL unless it is on a real JVM
} DiagnosedRun;

static double since_recovery(const DiagnosedRun *run, Quantity quantity)
{
    const Series *series = run->series;
    bool is_whole = run->arrivals.from == run->metrics->first_offer;
    return is_whole ? series_total(series, quantity)
                    : series_sum(series, quantity, (Period){run->arrivals.from, series->now});
}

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
    return !run->program->pools[run->metrics->pool_id].waits_with_limit &&
           ((run->is_over && run->program->is_quiet) || since + SECOND < run->series->now);
}

static bool waits_on_own_pool(const DiagnosedRun *run, Evidence *evidence)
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

static bool pools_wait_in_cycle(const DiagnosedRun *run, Evidence *evidence)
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
    double tasks = (since_recovery(run, TALLY_STARTED) + since_recovery(run, TALLY_ENDED)) / 2;
    double length = ratio(since_recovery(run, LEVEL_RUNNING), tasks);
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
    return fmin(by_chance, fmax(MANY_LEFT * since_recovery(run, TALLY_OFFERED), LEAST_RISE));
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

// Trouble may have set in late, so ever shorter stretches at the end are looked at too.
static bool keeps_rising(const DiagnosedRun *run, Quantity level, Period *period)
{
    for (int parts = 1; parts <= FINEST_PARTS; parts *= 2) {
        *period = last_part(run->arrivals, parts);
        if (rises(run->series, level, *period, telling_rise(run, parts)))
            return true;
    }
    *period = run->arrivals;
    return false;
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
           keeps_rising(run, waiting, &(Period){0});
}

static bool waits_for_resource(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->resource = scarcest_resource(run);
    return evidence->resource &&
           lacks_permits(run, metrics_scarcest_resource(run->metrics), evidence);
}

// A batch of computing is meant to keep the processors busy.
static bool waits_for_processor(const DiagnosedRun *run, Evidence *evidence)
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

static bool queue_grows(const DiagnosedRun *run, Evidence *evidence)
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
    bool is_rising = keeps_rising(run, waiting, &period);
    note_flow(run->series, period, evidence);
    return is_rising || evidence->is_out_of_heap ||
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
    evidence->tasks = llround(since_recovery(run, TALLY_REFUSED));
    evidence->share = ratio((double)evidence->tasks, since_recovery(run, TALLY_OFFERED));
    evidence->threads = series_mean(run->series, LEVEL_RUNNING, period);
    evidence->of_threads = run->pool->max;
    // A producer that runs a task offers none meanwhile, so few refusals can hide much overload.
    double each = ratio(run->metrics->time_on_caller, (double)run->metrics->ran_on_caller);
    if (run->metrics->header->has_load && run->pool->policy.kind == POLICY_CALLER_RUNS)
        evidence->stalled = MIN(each * series_mean(run->series, TALLY_REFUSED, period), 1);
    // Only random arrivals can be refused by mere chance.
    bool is_telling =
        run->metrics->header->has_load ? evidence->share >= MANY_REFUSED : evidence->tasks > 0;
    if (is_telling || evidence->stalled >= MUCH_STALLING)
        return true;
    evidence->tasks = 0;
    evidence->share = 0;
    return run->metrics->header->has_load && is_saturated(run, period) &&
           is_saturated(run, last_part(period, 2));
}

static bool is_overloaded(const DiagnosedRun *run)
{
    if (run->pool->executor != EXECUTOR_THREAD_POOL)
        return queue_grows(run, &(Evidence){0});
    return waits_on_own_pool(run, &(Evidence){0}) || queue_grows(run, &(Evidence){0}) ||
           sits_at_max(run, &(Evidence){0});
}

// A batch is meant to wait, and lasting overload has findings of its own.
static bool waits_are_long(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->is_held_at_core = is_held_by_long_queue(run);
    return run->metrics->header->has_load && spike_find(run->metrics, run->arrivals, evidence) &&
           !is_overloaded(run);
}

// It is trouble only where tasks could have used the threads.
static bool max_is_unreachable(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->threads = run->metrics->largest_pool_size;
    evidence->tasks = series_peak(run->series, LEVEL_QUEUED);
    bool has_chosen_max = !pool_is_scheduled(run->pool) || run->pool->max != UNBOUNDED;
    return has_chosen_max && run->pool->capacity == UNBOUNDED && has_stayed_at_core(run) &&
           evidence->tasks > 0 &&
           (!run->metrics->header->has_load || is_overloaded(run) ||
            waits_are_long(run, &(Evidence){0}));
}

static bool tasks_start_late(const DiagnosedRun *run, Evidence *evidence)
{
    enum { PERCENTILE = 90 };
    const Metrics *metrics = run->metrics;
    evidence->tasks = llround(series_total(run->series, TALLY_STARTED));
    evidence->wait = (double)metrics->waits.longest;
    evidence->threads = metrics->largest_pool_size;
    return metrics->holds_tasks_back && evidence->tasks > 0 &&
           histogram_percentile(&metrics->waits, evidence->tasks, PERCENTILE) > SECOND;
}

static bool has_incidents(const Incidents *incidents, Evidence *evidence)
{
    evidence->tasks = incidents->count;
    evidence->incident = &incidents->first;
    return incidents->count > 0;
}

static bool periodic_task_has_died(const DiagnosedRun *run, Evidence *evidence)
{
    return has_incidents(&run->metrics->dead_series, evidence);
}

static bool local_has_leaked(const DiagnosedRun *run, Evidence *evidence)
{
    return has_incidents(&run->metrics->leaks, evidence);
}

static bool tasks_get_no_worker(const DiagnosedRun *run, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    // A real program may be about to add a worker, unless it has been quiet or has exited.
    bool has_settled = !run->program     ? !metrics->ending
                       : metrics->ending ? metrics->ending == ENDING_JVM_EXIT
                                         : run->program->is_quiet;
    bool is_deserted =
        run->is_over && has_settled && series_level(run->series, LEVEL_POOL_SIZE) == 0;
    evidence->factory_fails = run->pool->factory_limit != UNBOUNDED;
    evidence->threads = run->pool->factory_limit;
    evidence->tasks = (is_deserted ? series_level(run->series, waiting_tasks(run)) : 0) +
                      (evidence->factory_fails ? metrics->refused_below_max : 0);
    return evidence->tasks > 0;
}

// A script that offers a task or two after shutdown() means to see them rejected.
static bool tasks_come_after_shutdown(const DiagnosedRun *run, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    evidence->tasks = metrics->refused_after_shutdown;
    evidence->share = ratio((double)evidence->tasks, series_total(run->series, TALLY_OFFERED));
    return evidence->tasks >= (metrics->header->has_load || run->program ? 1 : ENOUGH_TASKS);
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
    evidence->is_wrapped = pool_is_scheduled(run->pool) || run->metrics->header->has_stages;
    return run->is_over && (!run->program || run->program->is_quiet || run->program->is_over) &&
           has_trouble(run, TROUBLE_UNSEEN, evidence);
}

static bool futures_are_lost(const DiagnosedRun *run, Evidence *evidence)
{
    ThreadId stuck = futures_stuck_thread(&run->metrics->futures);
    if (stuck)
        evidence->stuck = header_thread_name(run->metrics->header, stuck);
    // A scheduled pool makes futures that nobody holds, too.
    return (stuck || !pool_is_scheduled(run->pool)) && has_trouble(run, TROUBLE_DROPPED, evidence);
}

static bool program_stands_still(const DiagnosedRun *run, Evidence *evidence)
{
    const Standstill *standstill = run->program ? &run->program->standstill : NULL;
    if (!standstill || !run->is_over || !run->program->is_quiet)
        return false;
    evidence->threads = standstill->count;
    return standstill->count > 0 && standstill->pool == run->metrics->pool_id;
}

// A load stands for a server, which is not meant to exit.
static bool jvm_stays(const DiagnosedRun *run, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    const TraceHeader *header = metrics->header;
    evidence->threads = series_level(run->series, LEVEL_POOL_SIZE);
    if (run->program)
        return run->is_over && run->program->pools[metrics->pool_id].holds_jvm;
    return run->is_over && evidence->threads > 0 && !metrics->ending && !metrics->shut_down &&
           g_hash_table_size(metrics->pool_waits ? metrics->pool_waits->waiters
                                                 : metrics->futures.waiters) == 0 &&
           (header->watches_jvm || !(header->has_load || run->pool->daemon));
}

static const struct {
    const char *name;
    bool (*check)(const DiagnosedRun *run, Evidence *evidence);
    Concern concern;
    bool for_any_executor;
    bool reads_queue; // whose length says nothing while tasks wait in it for their time
} rules[FINDING_KIND_COUNT] = {
    [FINDING_NO_WORKER] = {"no-worker", tasks_get_no_worker, CONCERN_CAPACITY},
    [FINDING_WAITS_ON_OWN_POOL] = {"waits-on-own-pool", waits_on_own_pool, CONCERN_CAPACITY},
    [FINDING_WAIT_CYCLE] = {"pools-wait-for-each-other", pools_wait_in_cycle, CONCERN_CAPACITY,
                            .for_any_executor = true},
    [FINDING_WAITS_FOR_RESOURCE] = {"waits-for-resource", waits_for_resource, CONCERN_CAPACITY},
    [FINDING_WAITS_FOR_PROCESSOR] = {"waits-for-processor", waits_for_processor, CONCERN_CAPACITY},
    [FINDING_MAX_UNREACHABLE] = {"max-unreachable", max_is_unreachable, CONCERN_CAPACITY,
                                 .reads_queue = true},
    [FINDING_THREADS_EXHAUSTED] = {"threads-exhausted", threads_are_exhausted, CONCERN_CAPACITY,
                                   .for_any_executor = true},
    [FINDING_QUEUE_GROWS] = {"queue-grows", queue_grows, CONCERN_CAPACITY, .reads_queue = true,
                             .for_any_executor = true},
    [FINDING_AT_MAX] = {"at-max", sits_at_max, CONCERN_CAPACITY, .reads_queue = true},
    [FINDING_LONG_WAITS] = {"long-waits", waits_are_long, CONCERN_CAPACITY, .reads_queue = true,
                            .for_any_executor = true},
    [FINDING_STARTS_LATE] = {"starts-late", tasks_start_late, CONCERN_CAPACITY},
    [FINDING_PERIODIC_TASK_DIED] = {"periodic-task-died", periodic_task_has_died, CONCERN_CODE},
    [FINDING_LOCAL_LEAK] = {"thread-local-leak", local_has_leaked, CONCERN_CODE,
                            .for_any_executor = true},
    [FINDING_AFTER_SHUTDOWN] = {"offered-after-shutdown", tasks_come_after_shutdown,
                                CONCERN_EARLY_SHUTDOWN, .for_any_executor = true},
    [FINDING_UNSEEN_FAILURES] = {"unseen-failures", failures_went_unseen, CONCERN_CODE,
                                 .for_any_executor = true},
    [FINDING_LOST_FUTURES] = {"lost-futures", futures_are_lost, CONCERN_CODE},
    [FINDING_STANDSTILL] = {"program-stands-still", program_stands_still, CONCERN_CODE},
    [FINDING_JVM_STAYS] = {"jvm-stays", jvm_stays, CONCERN_NO_SHUTDOWN},
};

static void place_finding(Finding *finding, const JavaProgram *program)
{
    const PoolWitness *pool = &program->pools[finding->pool];
    Evidence *evidence = &finding->evidence;
    const TaskFailure *failure = java_program_failure(
        program, evidence->incident ? evidence->incident->task : evidence->example);
    const SourceLine *thrown = !failure          ? NULL
                               : failure->thrown ? failure->thrown
                                                 : failure->offered;
    const SourceLine *const lines[FINDING_KIND_COUNT] = {
        [FINDING_WAITS_ON_OWN_POOL] = pool->worker_waits,
        [FINDING_WAIT_CYCLE] = pool->worker_waits,
        [FINDING_AT_MAX] = pool->refused,
        [FINDING_AFTER_SHUTDOWN] = pool->refused_after_shutdown,
        [FINDING_PERIODIC_TASK_DIED] = thrown,
        [FINDING_UNSEEN_FAILURES] = thrown,
        [FINDING_LOST_FUTURES] = pool->dropped,
        [FINDING_STANDSTILL] = program->standstill.some[0].line};
    evidence->line = lines[finding->kind] ? lines[finding->kind] : pool->made;
    evidence->failure = failure;
}

// A deadlock, or a wait for a future that is lost, says more than the standstill that it causes.
static void drop_explained_standstill(Diagnosis *diagnosis)
{
    bool is_explained = false;
    for (int i = 0; i < diagnosis->count; i++)
        is_explained |= diagnosis->findings[i].evidence.is_deadlock ||
                        *diagnosis->findings[i].evidence.stuck.text;
    if (!is_explained)
        return;
    int kept = 0;
    for (int i = 0; i < diagnosis->count; i++)
        if (diagnosis->findings[i].kind != FINDING_STANDSTILL)
            diagnosis->findings[kept++] = diagnosis->findings[i];
    diagnosis->count = kept;
    diagnosis->kinds &= ~finding_bit(FINDING_STANDSTILL);
}

static void add_findings(Diagnosis *diagnosis, const Metrics *metrics, bool is_over)
{
    DiagnosedRun run = {.metrics = metrics,
                        .series = &metrics->series,
                        .pool = &metrics->pool,
                        .arrivals = {.from = recovery_time(metrics), .to = metrics->last_offer},
                        .is_over = is_over,
                        .program = metrics->header->program};
    bool is_deadlocked = false;
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        Finding finding = {.kind = kind, .pool = metrics->pool_id};
        bool applies = rules[kind].for_any_executor || run.pool->executor == EXECUTOR_THREAD_POOL;
        applies &= !(rules[kind].reads_queue && metrics->holds_tasks_back);
        // Behind a deadlock any queue fills, and more threads are not what is lacking.
        applies &= !(is_deadlocked && kind >= FINDING_QUEUE_GROWS && kind <= FINDING_LONG_WAITS);
        if (!applies || !rules[kind].check(&run, &finding.evidence))
            continue;
        is_deadlocked |= finding.evidence.is_deadlock && metrics->ending != ENDING_OUT_OF_HEAP;
        finding.evidence.header = metrics->header;
        if (run.program)
            place_finding(&finding, run.program);
        diagnosis->kinds |= finding_bit(kind);
        if (diagnosis->count < FINDING_LIMIT)
            diagnosis->findings[diagnosis->count++] = finding;
    }
}

Diagnosis diagnose(const Metrics *metrics, bool is_over)
{
    Diagnosis diagnosis = {0};
    add_findings(&diagnosis, metrics, is_over);
    return diagnosis;
}

Diagnosis diagnose_all(const RunMetrics *run, bool is_over)
{
    Diagnosis diagnosis = {0};
    for (int pool = 0; pool < run->count; pool++)
        add_findings(&diagnosis, run->pools[pool], is_over);
    drop_explained_standstill(&diagnosis);
    return diagnosis;
}

bool diagnosis_shares_remedy(const Diagnosis *diagnosis, int index)
{
    const Finding *finding = &diagnosis->findings[index], *next = finding + 1;
    Concern concern = finding_concern(finding->kind);
    return index + 1 < diagnosis->count && concern != CONCERN_CODE && next->pool == finding->pool &&
           finding_concern(next->kind) == concern;
}

const char *finding_name(FindingKind kind)
{
    return rules[kind].name;
}

Concern finding_concern(FindingKind kind)
{
    return rules[kind].concern;
}

FindingSet concern_findings(Concern concern)
{
    FindingSet kinds = 0;
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        kinds |= rules[kind].concern == concern ? finding_bit(kind) : 0;
    return kinds;
}
