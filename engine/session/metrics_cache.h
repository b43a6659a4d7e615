// Every pool's metrics at any step of a trace. Nothing is folded until it is asked for; a later
// step then costs only the events since, and an earlier one starts from a checkpoint.
#pragma once

#include "engine/metrics/run_metrics.h"
#include "engine/session/trace.h"

typedef struct MetricsCache MetricsCache;

// Two steps can be followed at once, each by its own slot.
typedef enum { SLOT_CURSOR, SLOT_END, SLOT_COUNT } CacheSlot;

MetricsCache *metrics_cache_new(const TraceHeader *header);
void metrics_cache_free(MetricsCache *cache);

// To be told of each event that the trace lets go.
Observer metrics_cache_observer(MetricsCache *cache);

// Forgets the steps after this one.
void metrics_cache_cut(MetricsCache *cache, StepNumber last);

// Valid until that slot is read again, or the trace is cut.
const RunMetrics *metrics_cache_read(MetricsCache *cache, CacheSlot slot, const Trace *trace,
                                     StepNumber step);
