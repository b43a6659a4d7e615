#include "engine/metrics/run_metrics.h"

RunMetrics *run_metrics_new(const TraceHeader *header)
{
    RunMetrics *run = g_new0(RunMetrics, 1);
    run->count = header->pool_count;
    for (int pool = 0; pool < run->count; pool++)
        run->pools[pool] = metrics_new(header, (PoolId)pool);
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
