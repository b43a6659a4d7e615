#include "engine/metrics/run_metrics.h"

// A pool that comes later needs to know of the workers that there are already.
void run_metrics_add_new_pools(RunMetrics *run, const TraceHeader *header)
{
    for (; run->count < header->pool_count; run->count++) {
        Metrics *metrics = run->pools[run->count] = metrics_new(header, (PoolId)run->count);
        if (run->count > 0) {
            pool_waits_free(metrics->pool_waits);
            metrics->pool_waits = pool_waits_copy(run->pools[0]->pool_waits);
        }
    }
}

RunMetrics *run_metrics_new(const TraceHeader *header)
{
    RunMetrics *run = g_new0(RunMetrics, 1);
    run_metrics_add_new_pools(run, header);
    return run;
}

RunMetrics *run_metrics_copy(const RunMetrics *run)
{
    RunMetrics *copy = g_memdup2(run, sizeof *run);
    for (int pool = 0; pool < run->count; pool++)
        copy->pools[pool] = metrics_copy(run->pools[pool]);
    return copy;
}

void run_metrics_free(RunMetrics *run)
{
    for (int pool = 0; run && pool < run->count; pool++)
        metrics_free(run->pools[pool]);
    g_free(run);
}

static void observe(void *run, const Event *event)
{
    run_metrics_apply(run, event);
}

Observer run_metrics_observer(RunMetrics *run)
{
    return (Observer){.on_event = observe, .context = run};
}
