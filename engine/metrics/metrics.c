#include "engine/metrics/metrics.h"

#include "engine/base/hash_table.h"

#include <string.h>

Metrics *metrics_new(const TraceHeader *header, PoolId pool)
{
    Metrics *metrics = g_new0(Metrics, 1);
    metrics->header = header_ref(header);
    metrics->pool_id = pool;
    metrics->pool = header->pools[pool];
    metrics->futures = futures_new(metrics->pool.executor);
    if (header->pool_count > 1 || header->program) {
        metrics->pool_waits = pool_waits_new();
        metrics->permit_waiters = g_hash_table_new(NULL, NULL);
    }
    series_init(&metrics->series);
    return metrics;
}

Metrics *metrics_copy(const Metrics *metrics)
{
    Metrics *copy = g_memdup2(metrics, sizeof *metrics);
    header_ref(copy->header);
    copy->futures = futures_copy(&metrics->futures);
    if (metrics->pool_waits) {
        copy->pool_waits = pool_waits_copy(metrics->pool_waits);
        copy->permit_waiters = hash_table_copy(metrics->permit_waiters);
    }
    return copy;
}

void metrics_free(Metrics *metrics)
{
    if (!metrics)
        return;
    futures_clear(&metrics->futures);
    g_clear_pointer(&metrics->pool_waits, pool_waits_free);
    g_clear_pointer(&metrics->permit_waiters, g_hash_table_unref);
    header_unref(metrics->header);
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

double metrics_time_awaited(const Metrics *metrics, int resource)
{
    const Contention *contention = &metrics->contention[resource];
    return contention->waited +
           (double)(metrics->series.now - contention->since) * contention->waiting;
}

double metrics_time_held(const Metrics *metrics, int resource)
{
    const Contention *contention = &metrics->contention[resource];
    return contention->held +
           (double)(metrics->series.now - contention->since) * contention->holding;
}

// The event counts the waiters of every pool.
static int own_waiters(const Metrics *metrics, const Event *event)
{
    if (!metrics->permit_waiters)
        return event->permit.waiting;
    int before = metrics->contention[event->permit.resource].waiting;
    void *task = GUINT_TO_POINTER(event->task);
    if (event->pool != metrics->pool_id)
        return before;
    return event->permit.outcome == RESULT_WAITS
               ? before + g_hash_table_add(metrics->permit_waiters, task)
               : before - g_hash_table_remove(metrics->permit_waiters, task);
}

static void contend(Metrics *metrics, const Event *event)
{
    Series *series = &metrics->series;
    int resource = event->permit.resource, waiting = own_waiters(metrics, event);
    Contention *contention = &metrics->contention[resource];
    series_change(series, resource == RESOURCE_CPUS ? LEVEL_AWAITING_CPU : LEVEL_AWAITING_RESOURCE,
                  waiting - contention->waiting);
    *contention = (Contention){.waiting = waiting,
                               .holding = event->permit.in_use,
                               .since = series->now,
                               .waited = metrics_time_awaited(metrics, resource),
                               .held = metrics_time_held(metrics, resource)};
}

static void follow_futures(Metrics *metrics, const Event *event)
{
    if (metrics->futures.any)
        futures_apply(&metrics->futures, metrics->header, event);
}

static void offer(Metrics *metrics, const Event *event)
{
    if (metrics->series.sums[TALLY_OFFERED]++ == 0)
        metrics->first_offer = metrics->last_end = event->time;
    if (!metrics->refused_after_shutdown)
        metrics->last_timely_offer = metrics->last_offer;
    metrics->last_offer = event->time;
    series_change(&metrics->series, LEVEL_BACKLOG, +1);
    if (futures_follow(&metrics->futures, event)) {
        metrics->futures.any = true;
        futures_apply(&metrics->futures, metrics->header, event);
    }
}

static void start(Metrics *metrics, const Event *event)
{
    Series *series = &metrics->series;
    series->sums[TALLY_STARTED]++;
    series->sums[TALLY_WAIT] += (double)event->run.elapsed;
    histogram_add(&metrics->waits, event->run.elapsed);
    series_change(series, LEVEL_BACKLOG, -1);
    if (event->run.on_caller)
        metrics->ran_on_caller++;
    else
        series_change(series, LEVEL_RUNNING, +1);
}

static void compute(Metrics *metrics, const Event *event)
{
    if (event->wait.duration > 0)
        series_change(&metrics->series, LEVEL_COMPUTING,
                      event->wait.outcome == RESULT_WAITS ? +1 : -1);
}

static void note_incident(Incidents *incidents, const Event *event)
{
    if (incidents->count++ == 0)
        incidents->first = *event;
}

static bool is_periodic(const TraceHeader *header, int body)
{
    const StatementInfo *statement =
        body ? header_statement(header, header_body(header, body)->statement) : NULL;
    return statement && statement->body == body && operation_is_periodic(statement->operation);
}

static void end(Metrics *metrics, const Event *event)
{
    Series *series = &metrics->series;
    series->sums[TALLY_ENDED]++;
    series->sums[TALLY_LATENCY] += (double)event->run.elapsed;
    histogram_add(&metrics->latencies, event->run.elapsed);
    metrics->last_end = event->time;
    if (event->run.on_caller)
        metrics->time_on_caller += (double)event->run.elapsed;
    else
        series_change(series, LEVEL_RUNNING, -1);
    // It will run again, or was cancelled in the instant before it started and has left already.
    if (!event->fate)
        series_change(series, LEVEL_BACKLOG, +1);
    else if (event->fate == FATE_FAILED && is_periodic(metrics->header, event->run.body))
        note_incident(&metrics->dead_series, event);
    follow_futures(metrics, event);
}

// The task has met its fate without having started.
static void leave_backlog(Metrics *metrics, const Event *event)
{
    Series *series = &metrics->series;
    series_change(series, LEVEL_BACKLOG, -1);
    series->sums[TALLY_LOST] += event->fate == FATE_REJECTED || event->fate == FATE_DISCARDED;
    metrics->drained += event->fate == FATE_DRAINED;
    // The other executors have no policy, and no other reason to reject.
    if (metrics->pool.executor != EXECUTOR_THREAD_POOL && event->kind == FACT_GIVEN_UP)
        metrics->refused_after_shutdown += event->rejection.thrown == THROWN_REJECTED;
    follow_futures(metrics, event);
}

static void resize_queue(Metrics *metrics, const Event *event)
{
    series_set(&metrics->series, LEVEL_QUEUED, event->queue.size);
    if (event->fate)
        leave_backlog(metrics, event);
}

static void sweep_queue(Metrics *metrics, const Event *event)
{
    series_set(&metrics->series, LEVEL_QUEUED, event->sweep.size);
}

static void refuse(Metrics *metrics, const Event *event)
{
    if (run_state_of(event->ctl) != STATE_RUNNING)
        metrics->refused_after_shutdown++;
    else if (worker_count_of(event->ctl) < metrics->pool.max)
        metrics->refused_below_max++;
    else
        metrics->series.sums[TALLY_REFUSED]++;
}

static void resize_pool(Metrics *metrics, const Event *event)
{
    series_set(&metrics->series, LEVEL_POOL_SIZE, event->worker.pool_size);
    metrics->largest_pool_size = MAX(metrics->largest_pool_size, event->worker.pool_size);
}

static void set(Metrics *metrics, const Event *event)
{
    header_apply_setting(metrics->header, event, &metrics->pool);
    add_mark(metrics, event);
}

static void shut_down(Metrics *metrics, const Event *event)
{
    metrics->shut_down = true;
    add_mark(metrics, event);
}

// Tasks that are offered at once show in the curves, and need no mark.
static void act(Metrics *metrics, const Event *event)
{
    if (event->statement &&
        header_statement(metrics->header, event->statement)->purpose != PURPOSE_OFFER)
        add_mark(metrics, event);
}

static void halt(Metrics *metrics, const Event *event)
{
    // To stop recording does nothing to a pool.
    metrics->ending = event->exit.ending == ENDING_UNRECORDED ? ENDING_NONE : event->exit.ending;
}

static void get(Metrics *metrics, const Event *event)
{
    follow_futures(metrics, event);
    PoolId own = metrics->pool_id;
    series_set(&metrics->series, LEVEL_AWAITING_TASK,
               metrics->pool_waits ? metrics->pool_waits->waiting[own][own]
                                   : metrics->futures.workers_waiting);
}

static void set_due(Metrics *metrics, const Event *event)
{
    metrics->holds_tasks_back |= event->due.at > event->time || event->due.repeat;
}

static void use_local(Metrics *metrics, const Event *event)
{
    if (event->local.is_leaked)
        note_incident(&metrics->leaks, event);
}

static void follow_other_pools(Metrics *metrics, const Event *event)
{
    pool_waits_apply(metrics->pool_waits, event);
    if (metrics->futures.any && event->pool != metrics->pool_id)
        futures_note_dependent(&metrics->futures, event);
}

static void cancel(Metrics *metrics, const Event *event)
{
    (event->fate ? leave_backlog : follow_futures)(metrics, event);
}

typedef void Fold(Metrics *metrics, const Event *event);

// Other steps must not even move the clock, or the figures would depend on which were reported.
static Fold *fold_for(const Metrics *metrics, const Event *event)
{
    static Fold *const for_any_pool[EVENT_KIND_COUNT] = {
        [FACT_OFFERED] = offer,
        [FACT_STARTED] = start,
        [FACT_ENDED] = end,
        [FACT_PERMIT] = contend,
        [FACT_DRAINED] = sweep_queue,
        [FACT_PURGED] = sweep_queue,
        [FACT_REFUSED] = refuse,
        [FACT_SETTING] = set,
        [FACT_ACTED] = act,
        [FACT_HALTED] = halt,
        [FACT_GET] = get,
        [FACT_CANCELLED] = cancel,
        [FACT_DUE] = set_due,
        [FACT_LOCAL] = use_local,
    };
    EventKind kind = event->kind;
    bool is_thread_pool = metrics->pool.executor == EXECUTOR_THREAD_POOL;
    if (event->pool != metrics->pool_id && kind != FACT_PERMIT && kind != FACT_HALTED)
        return NULL;
    if (for_any_pool[kind])
        return for_any_pool[kind];
    if ((kind == FACT_QUEUED || kind == FACT_DEQUEUED) && is_thread_pool)
        return resize_queue;
    if (kind == FACT_WAIT)
        return event->wait.kind == WAIT_COMPUTE ? compute : NULL;
    if (kind == FACT_STATE)
        return is_thread_pool && !at_least(event->ctl, STATE_TIDYING) ? shut_down : NULL;
    if (event_resizes_set(event))
        return resize_pool;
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
    if (metrics->pool_waits)
        follow_other_pools(metrics, event);
    Fold *fold = fold_for(metrics, event);
    if (!fold)
        return;
    if (series_move_to(&metrics->series, event->time))
        sample_first(metrics, event, fold);
    else
        fold(metrics, event);
}

Period metrics_busy_period(const Metrics *metrics)
{
    const Series *series = &metrics->series;
    bool is_busy = series->sums[TALLY_STARTED] > series->sums[TALLY_ENDED];
    return (Period){.from = metrics->first_offer, .to = is_busy ? series->now : metrics->last_end};
}

double metrics_utilisation(const Metrics *metrics, int resource)
{
    Period busy = metrics_busy_period(metrics);
    int permits = header_resource(metrics->header, resource).permits;
    return MIN(ratio(metrics_time_held(metrics, resource), (double)(busy.to - busy.from) * permits),
               1);
}

int64_t metrics_unfinished(const Metrics *metrics)
{
    const Series *series = &metrics->series;
    return series_level(series, LEVEL_BACKLOG) +
           (int64_t)(series->sums[TALLY_STARTED] - series->sums[TALLY_ENDED]);
}

int metrics_scarcest_resource(const Metrics *metrics)
{
    int scarcest = -1;
    double longest = 0;
    for (int i = 0; i < metrics->header->resource_count; i++) {
        double waited = metrics_time_awaited(metrics, i);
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
