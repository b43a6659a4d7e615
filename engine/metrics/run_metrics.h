// The metrics of every pool in a run.
#pragma once

#include "engine/metrics/metrics.h"

typedef struct {
    int count;
    Metrics *pools[POOL_LIMIT];
} RunMetrics;

RunMetrics *run_metrics_new(const TraceHeader *header);
RunMetrics *run_metrics_copy(const RunMetrics *run);
void run_metrics_free(RunMetrics *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunMetrics, run_metrics_free)

// Adds the pools that the header has gained.
void run_metrics_add_new_pools(RunMetrics *run, const TraceHeader *header);

static inline void run_metrics_apply(RunMetrics *run, const Event *event)
{
    for (int pool = 0; pool < run->count; pool++)
        metrics_apply(run->pools[pool], event);
}

Observer run_metrics_observer(RunMetrics *run);
