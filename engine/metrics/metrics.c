#include "engine/metrics/metrics.h"

#include "engine/interpreter/schedule_reader.h"

#include <string.h>

Metrics *metrics_new(const Scenario *scenario)
{
    Metrics *metrics = g_new0(Metrics, 1);
    metrics->scenario = scenario;
    metrics->pool = scenario->pool;
    metrics->futures = futures_new(scenario);
    series_init(&metrics->series);
    return metrics;
}

Metrics *metrics_copy(const Metrics *metrics)
{
    Metrics *copy = g_memdup2(metrics, sizeof *metrics);
    copy->futures = futures_copy(&metrics->futures);
    return copy;
}

void metrics_free(Metrics *metrics)
{
    if (metrics)
        futures_clear(&metrics->futures);
    g_free(metrics);
}

static void add_mark(Metrics *metrics, const Event *event)
{
    if (!event->statement ||
        (metrics->mark_count &&
         metrics->marks[metrics->mark_count - 1].statement == event->statement))
        return;
    if (metrics->mark_count == METRICS_MARKS)
        memmove(metrics->marks, metrics->marks + 1, (size_t)--metrics->mark_count * sizeof(Mark));
    metrics->marks[metrics->mark_count++] =
        (Mark){.time = event->time, .statement = event->statement};
}

// Those show in the curves, and need no mark.
static bool offers_tasks_at_once(const Statement *statement)
{
    return statement->body && statement->kind != STATEMENT_LOAD;
}

static void store_setting(PoolSpec *pool, Setting setting, int64_t value)
{
    if (setting == SETTING_CORE)
        pool->core = (int)value;
    else if (setting == SETTING_MAX)
        pool->max = (int)value;
    else if (setting == SETTING_KEEP_ALIVE)
        pool->keep_alive = duration_fixed(value);
    else if (setting == SETTING_CORE_TIMEOUT)
        pool->core_times_out = value;
    else if (setting == SETTING_POLICY)
        pool->policy.kind = (PolicyKind)value;
    pool->preset = PRESET_NONE;
}

const Baseline *metrics_baseline(const Metrics *metrics)
{
    bool was_tried = metrics->series.sums[TALLY_OFFERED] > metrics->resized.totals[TALLY_OFFERED];
    return was_tried ? &metrics->resized : &metrics->resized_before;
}

static void note_resize(Metrics *metrics)
{
    Baseline before = *metrics_baseline(metrics);
    metrics->resized_before = before;
    metrics->resized.time = metrics->series.now;
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        metrics->resized.totals[quantity] = series_total(&metrics->series, quantity);
}

static double waited_until(const Contention *contention, Nanos now)
{
    return contention->waited + (double)(now - contention->since) * contention->waiting;
}

double metrics_time_held(const Metrics *metrics, int resource)
{
    const Contention *contention = &metrics->contention[resource];
    return contention->held +
           (double)(metrics->series.now - contention->since) * contention->holding;
}

static void contend(Metrics *metrics, const Event *event)
{
    Series *series = &metrics->series;
    int resource = event->a, waiting = event->c;
    if (resource == RESOURCE_CPUS) {
        series_set(series, LEVEL_AWAITING_CPU, waiting);
        return;
    }
    Contention *contention = &metrics->contention[resource];
    series_change(series, LEVEL_AWAITING_RESOURCE, waiting - contention->waiting);
    *contention = (Contention){.waiting = waiting,
                               .holding = event->b,
                               .since = series->now,
                               .waited = waited_until(contention, series->now),
                               .held = metrics_time_held(metrics, resource)};
}

static void follow_futures(Metrics *metrics, const Event *event)
{
    if (metrics->futures.any)
        futures_apply(&metrics->futures, event);
}

static void offer(Metrics *metrics, const Event *event)
{
    if (metrics->series.sums[TALLY_OFFERED]++ == 0)
        metrics->first_offer = metrics->last_end = event->time;
    metrics->last_offer = event->time;
    series_change(&metrics->series, LEVEL_BACKLOG, +1);
    if (futures_follow(&metrics->futures, event)) {
        metrics->futures.any = true;
        futures_apply(&metrics->futures, event);
    }
}

static void start(Metrics *metrics, const Event *event)
{
    Series *series = &metrics->series;
    series->sums[TALLY_STARTED]++;
    series->sums[TALLY_WAIT] += (double)event->value;
    histogram_add(&metrics->waits, event->value);
    series_change(series, LEVEL_BACKLOG, -1);
    if (event->a)
        metrics->ran_on_caller++;
    else
        series_change(series, LEVEL_RUNNING, +1);
}

static void compute(Metrics *metrics, const Event *event)
{
    if (event->value > 0)
        series_change(&metrics->series, LEVEL_COMPUTING, event->result == RESULT_WAITS ? +1 : -1);
}

static void end(Metrics *metrics, const Event *event)
{
    Series *series = &metrics->series;
    series->sums[TALLY_ENDED]++;
    series->sums[TALLY_LATENCY] += (double)event->value;
    histogram_add(&metrics->latencies, event->value);
    metrics->last_end = event->time;
    if (!event->a)
        series_change(series, LEVEL_RUNNING, -1);
    // A task can be cancelled in the instant before it starts, and so leave the backlog twice.
    if (!event->fate)
        series_change(series, LEVEL_BACKLOG, +1);
    follow_futures(metrics, event);
}

// The task has met its fate without having started.
static void leave_backlog(Metrics *metrics, const Event *event)
{
    Series *series = &metrics->series;
    series_change(series, LEVEL_BACKLOG, -1);
    series->sums[TALLY_LOST] += event->fate == FATE_REJECTED || event->fate == FATE_DISCARDED;
    follow_futures(metrics, event);
}

static void resize_queue(Metrics *metrics, const Event *event)
{
    series_set(&metrics->series, LEVEL_QUEUED, event->a);
}

static void drop_from_queue(Metrics *metrics, const Event *event)
{
    resize_queue(metrics, event);
    if (event->fate)
        leave_backlog(metrics, event);
}

static void drain_queue(Metrics *metrics, const Event *event G_GNUC_UNUSED)
{
    series_set(&metrics->series, LEVEL_QUEUED, 0);
}

static void refuse(Metrics *metrics, const Event *event)
{
    metrics->series.sums[TALLY_REFUSED] += run_state_of(event->ctl) == STATE_RUNNING &&
                                           worker_count_of(event->ctl) >= metrics->pool.max;
}

static void resize_pool(Metrics *metrics, const Event *event)
{
    series_set(&metrics->series, LEVEL_POOL_SIZE, event->a);
    metrics->largest_pool_size = MAX(metrics->largest_pool_size, event->a);
}

static void set(Metrics *metrics, const Event *event)
{
    store_setting(&metrics->pool, (Setting)event->a, event->value);
    if (event->a == SETTING_FACTORY)
        pool_spec_set_factory(&metrics->pool,
                              scenario_statement(metrics->scenario, event->statement));
    if (event->statement && event->a <= SETTING_MAX)
        note_resize(metrics);
    add_mark(metrics, event);
}

static void shut_down(Metrics *metrics, const Event *event)
{
    metrics->shut_down = true;
    add_mark(metrics, event);
}

static void act(Metrics *metrics, const Event *event)
{
    if (!offers_tasks_at_once(scenario_statement(metrics->scenario, event->statement)))
        add_mark(metrics, event);
}

static void halt(Metrics *metrics, const Event *event)
{
    metrics->ending = (Ending)event->a;
}

static void get(Metrics *metrics, const Event *event)
{
    follow_futures(metrics, event);
    series_set(&metrics->series, LEVEL_AWAITING_TASK, metrics->futures.workers_waiting);
}

static void cancel(Metrics *metrics, const Event *event)
{
    (event->fate ? leave_backlog : follow_futures)(metrics, event);
}

typedef void Fold(Metrics *metrics, const Event *event);

// Other steps must not even move the clock, or the figures would depend on which were reported.
static Fold *fold_for(const Event *event)
{
    static Fold *const folds[SITE_COUNT] = {
        [SITE_SCRIPT_TASK] = offer,
        [SITE_TASK_START] = start,
        [SITE_TASK_COMPUTE] = compute,
        [SITE_TASK_ACQUIRE] = contend,
        [SITE_TASK_RELEASE] = contend,
        [SITE_TASK_END] = end,
        [SITE_EXECUTE_OFFER] = resize_queue,
        [SITE_REJECT_FORCE] = resize_queue,
        [SITE_REJECT_OLDEST] = drop_from_queue,
        [SITE_REMOVE] = drop_from_queue,
        [SITE_PURGE_SCAN] = resize_queue,
        [SITE_STOP_DRAIN] = drain_queue,
        [SITE_REJECT_POLICY] = refuse,
        [SITE_ADD_JOIN] = resize_pool,
        [SITE_UNDO_COUNT] = resize_pool,
        [SITE_EXIT_REMOVE] = resize_pool,
        [SITE_FJ_CREATE] = resize_pool,
        [SITE_FJ_LEAVE] = resize_pool,
        [SITE_SET_STORE] = set,
        [SITE_ADVANCE_CAS] = shut_down,
        [SITE_SCRIPT_ACT] = act,
        [SITE_JVM_HALT] = halt,
        [SITE_FUTURE_GET] = get,
        [SITE_CANCEL_CAS] = cancel,
    };
    if (folds[event->site])
        return folds[event->site];
    if (event->site == SITE_GET_POLL || event->site == SITE_GET_TAKE)
        return event->result == RESULT_YES ? resize_queue : NULL;
    return event->fate ? leave_backlog : NULL;
}

// Apart, so that the usual way through metrics_apply() makes no call and saves no register.
static __attribute__((noinline)) void sample_first(Metrics *metrics, const Event *event, Fold *fold)
{
    series_take_samples(&metrics->series);
    fold(metrics, event);
}

void metrics_apply(Metrics *metrics, const Event *event)
{
    Fold *fold = fold_for(event);
    if (!fold)
        return;
    if (series_move_to(&metrics->series, event->time))
        sample_first(metrics, event, fold);
    else
        fold(metrics, event);
}

static void observe(void *metrics, const Event *event)
{
    metrics_apply(metrics, event);
}

Observer metrics_observer(Metrics *metrics)
{
    return (Observer){.on_event = observe, .context = metrics};
}

Metrics *metrics_measure(const Scenario *scenario, Problem *problem)
{
    g_autoptr(Metrics) metrics = metrics_new(scenario);
    g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
    return run_play(run, scenario, metrics_observer(metrics), problem) ? g_steal_pointer(&metrics)
                                                                       : NULL;
}

Period metrics_busy_period(const Metrics *metrics)
{
    const Series *series = &metrics->series;
    bool is_busy = series->sums[TALLY_STARTED] > series->sums[TALLY_ENDED];
    return (Period){.from = metrics->first_offer, .to = is_busy ? series->now : metrics->last_end};
}

int metrics_scarcest_resource(const Metrics *metrics)
{
    int scarcest = -1;
    double longest = 0;
    for (int i = 0; i < metrics->scenario->resource_count; i++) {
        double waited = waited_until(&metrics->contention[i], metrics->series.now);
        if (waited > longest) {
            longest = waited;
            scarcest = i;
        }
    }
    return scarcest;
}

bool metrics_backlog_is_queue(const Metrics *metrics)
{
    const Series *series = &metrics->series;
    return series_peak(series, LEVEL_BACKLOG) <=
           series_peak(series, metrics_level(metrics, LEVEL_QUEUED)) + 1;
}
