#include "lessons/conditions/traits.h"

#include "engine/metrics/diagnosis.h"

#include <math.h>

#define FIGURE(name, expression)                                           \
    static double name(const Query *query)                                 \
    {                                                                      \
        const View *view = query->record->view;                            \
        const PoolView *pool G_GNUC_UNUSED = &view->pools[query->subject]; \
        return (double)(expression);                                       \
    }

FIGURE(ctl, pool->ctl)
FIGURE(run_state, run_state_of(pool->ctl))
FIGURE(worker_count, worker_count_of(pool->ctl))
FIGURE(pool_size, pool->set_size)
FIGURE(largest, pool->largest)
FIGURE(threads_created, pool->threads_created)
FIGURE(active, pool->active)
FIGURE(running, view->running)
FIGURE(queued, pool->queued)
FIGURE(steals, pool_steals(pool) ? pool_steals(pool)->steal_count : 0)
FIGURE(parked, as_virtual(pool) ? as_virtual(pool)->parked_count : 0)
FIGURE(core, pool->settings.core)
FIGURE(max, pool->settings.max)
FIGURE(keep_alive, pool->keep_alive)
FIGURE(stored, pool_stored(pool))
FIGURE(tasks, view->tasks_created)
FIGURE(completed_count, pool->completed)
FIGURE(refused, pool->rejection_count)
FIGURE(fate_count, pool->fate_counts[query->object])
FIGURE(permits_used, view->resources[query->object].in_use)
FIGURE(permits_awaited, view->resources[query->object].waiting)
FIGURE(waiting_stages, view->stages.count)
FIGURE(leaks, query->record->leaks)
FIGURE(jvm_is_exiting, view->jvm_exiting)
FIGURE(ended_by, view->ending == query->object)
FIGURE(hook_gets_null, view->last.kind == FACT_HOOK && view->last.hook.which == HOOK_AFTER &&
                           !view->last.hook.thrown)

static double now(const Query *query)
{
    return (double)query->record->now;
}

typedef enum { CALM_SETTLED, CALM_ALL_WAITING, CALM_AT_REST } Calm;

static bool disturbs(const ThreadView *thread, Calm calm)
{
    if (thread_may_step(thread))
        return calm > CALM_SETTLED || thread->waits != WAIT_TURN;
    return calm == CALM_AT_REST && !thread->ended && thread->deadline != FOREVER;
}

static double is_calm(const Query *query)
{
    const View *view = query->record->view;
    for (int i = 0; i < view_thread_count(view) && !view->ending; i++)
        if (disturbs(view_thread_at(view, i), query->object))
            return false;
    return true;
}

bool trait_tells_when(const Trait *trait)
{
    return trait->value == is_calm || trait->value == now;
}

static double lab_figure(const Query *query)
{
    const RunMetrics *metrics = query->record->metrics;
    double value = metrics ? figure_value(metrics->pools[query->subject], query->object) : NAN;
    return figure_measure(query->object) == MEASURE_MILLISECONDS ? round(value * MILLISECOND)
                                                                 : value;
}

static Diagnosis diagnosis_of(const Query *query)
{
    bool is_over = is_calm(&(Query){.record = query->record, .object = CALM_AT_REST}) != 0;
    return query->record->metrics ? diagnose_all(query->record->metrics, is_over) : (Diagnosis){0};
}

static double finding_count(const Query *query)
{
    return diagnosis_of(query).count;
}

static double finds(const Query *query)
{
    return diagnosis_of(query).kinds >> query->object & 1U;
}

bool trait_counts_all_pools(const Trait *trait)
{
    return trait->value == tasks || trait->value == running || trait->value == waiting_stages ||
           trait->value == leaks || trait->value == finding_count || trait->value == finds;
}

enum { TOTAL = TREND_RISES | TREND_WITH_POOL };

const Trait pool_traits[] = {
    {"state", run_state, .unit = UNIT_STATE, .trends = TREND_RISES},
    {"ctl", ctl, .unit = UNIT_NUMBER},
    {"workers", worker_count, .unit = UNIT_NUMBER, .trends = TREND_WITH_POOL},
    {"pool size", pool_size, .unit = UNIT_NUMBER},
    {"largest", largest, .unit = UNIT_NUMBER, .trends = TOTAL},
    {"threads created", threads_created, .unit = UNIT_NUMBER, .trends = TOTAL},
    {"active", active, .unit = UNIT_NUMBER, .trends = TREND_WITH_POOL},
    {"core", core, .unit = UNIT_NUMBER},
    {"max", max, .unit = UNIT_NUMBER},
    {"keepalive", keep_alive, .unit = UNIT_TIME},
    {"time", now, .unit = UNIT_TIME, .trends = TREND_RISES},

    {"tasks", tasks, .unit = UNIT_NUMBER, .trends = TREND_RISES},
    {"queued", queued, .unit = UNIT_NUMBER},
    {"running", running, .unit = UNIT_NUMBER, .trends = TREND_WITH_POOL},
    {"steals", steals, .unit = UNIT_NUMBER, .trends = TREND_RISES},
    {"parked", parked, .unit = UNIT_NUMBER},
    {"stored", stored, .unit = UNIT_NUMBER},
    {"waiting stages", waiting_stages, .unit = UNIT_NUMBER},
    {"leaks", leaks, .unit = UNIT_NUMBER, .trends = TREND_RISES},
    {"refused", refused, .unit = UNIT_NUMBER, .trends = TREND_RISES},
    {"completed count", completed_count, .unit = UNIT_NUMBER, .trends = TOTAL},
    {"completed", fate_count, .unit = UNIT_NUMBER, .constant = FATE_COMPLETED, .trends = TOTAL},
    {"failed", fate_count, .unit = UNIT_NUMBER, .constant = FATE_FAILED, .trends = TOTAL},
    {"interrupted", fate_count, .unit = UNIT_NUMBER, .constant = FATE_INTERRUPTED, .trends = TOTAL},
    {"rejected", fate_count, .unit = UNIT_NUMBER, .constant = FATE_REJECTED, .trends = TREND_RISES},
    {"discarded", fate_count, .unit = UNIT_NUMBER, .constant = FATE_DISCARDED,
     .trends = TREND_RISES},
    {"drained", fate_count, .unit = UNIT_NUMBER, .constant = FATE_DRAINED, .trends = TREND_RISES},
    {"cancelled", fate_count, .unit = UNIT_NUMBER, .constant = FATE_CANCELLED,
     .trends = TREND_RISES},
    {"removed", fate_count, .unit = UNIT_NUMBER, .constant = FATE_REMOVED, .trends = TREND_RISES},
    {"using", permits_used, .unit = UNIT_NUMBER, .object = OBJECT_RESOURCE},
    {"waiting for", permits_awaited, .unit = UNIT_NUMBER, .object = OBJECT_RESOURCE},

    {"throughput", lab_figure, .unit = UNIT_NUMBER, .constant = FIGURE_THROUGHPUT},
    {"rejected share", lab_figure, .unit = UNIT_NUMBER, .constant = FIGURE_REJECTED_SHARE},
    {"caller share", lab_figure, .unit = UNIT_NUMBER, .constant = FIGURE_CALLER_SHARE},
    {"cpu use", lab_figure, .unit = UNIT_NUMBER, .constant = FIGURE_CPU_USE},
    {"mean active", lab_figure, .unit = UNIT_NUMBER, .constant = FIGURE_ACTIVE_MEAN},
    {"mean queue", lab_figure, .unit = UNIT_NUMBER, .constant = FIGURE_QUEUE_MEAN},
    {"longest queue", lab_figure, .unit = UNIT_NUMBER, .constant = FIGURE_QUEUE_PEAK},
    {"mean blocked", lab_figure, .unit = UNIT_NUMBER, .constant = FIGURE_BLOCKED_MEAN},
    {"mean wait", lab_figure, .unit = UNIT_TIME, .constant = FIGURE_WAIT_MEAN},
    {"wait p50", lab_figure, .unit = UNIT_TIME, .constant = FIGURE_WAIT_P50},
    {"wait p95", lab_figure, .unit = UNIT_TIME, .constant = FIGURE_WAIT_P95},
    {"wait p99", lab_figure, .unit = UNIT_TIME, .constant = FIGURE_WAIT_P99},
    {"mean latency", lab_figure, .unit = UNIT_TIME, .constant = FIGURE_LATENCY_MEAN},
    {"latency p50", lab_figure, .unit = UNIT_TIME, .constant = FIGURE_LATENCY_P50},
    {"latency p95", lab_figure, .unit = UNIT_TIME, .constant = FIGURE_LATENCY_P95},
    {"latency p99", lab_figure, .unit = UNIT_TIME, .constant = FIGURE_LATENCY_P99},
    {"findings", finding_count, .unit = UNIT_NUMBER},
    {"finds", finds, .object = OBJECT_FINDING},

    {"settled", is_calm, .constant = CALM_SETTLED},
    {"all waiting", is_calm, .constant = CALM_ALL_WAITING},
    {"at rest", is_calm, .constant = CALM_AT_REST},
    {"end", is_calm, .constant = CALM_AT_REST},
    {"jvm is exiting", jvm_is_exiting, .trends = TREND_RISES},
    {"jvm has exited", ended_by, .constant = ENDING_JVM_EXIT},
    {"out of heap", ended_by, .constant = ENDING_OUT_OF_HEAP},
    {"out of threads", ended_by, .constant = ENDING_OUT_OF_THREADS},
    {"at horizon", ended_by, .constant = ENDING_HORIZON},
    {"afterExecute gets null", hook_gets_null},
    {0},
};
