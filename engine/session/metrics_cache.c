#include "engine/session/metrics_cache.h"

enum { CHECKPOINT_STEPS = 1 << 16 };

typedef struct {
    RunMetrics *metrics; // NULL until it is needed
    StepNumber step;
} Checkpoint;

struct MetricsCache {
    const TraceHeader *header;
    Checkpoint first;    // at the trace's first step
    GArray *checkpoints; // of Checkpoint, in order
    Checkpoint slots[SLOT_COUNT];
};

static void clear_checkpoint(void *point)
{
    run_metrics_free(((Checkpoint *)point)->metrics);
    *(Checkpoint *)point = (Checkpoint){0};
}

static Checkpoint copy_checkpoint(const MetricsCache *cache, const Checkpoint *point)
{
    return (Checkpoint){.metrics = point->metrics ? run_metrics_copy(point->metrics)
                                                  : run_metrics_new(cache->header),
                        .step = point->step};
}

static const Checkpoint *checkpoint(const MetricsCache *cache, guint index)
{
    return &g_array_index(cache->checkpoints, Checkpoint, index);
}

MetricsCache *metrics_cache_new(const TraceHeader *header)
{
    MetricsCache *cache = g_new(MetricsCache, 1);
    *cache = (MetricsCache){.header = header,
                            .checkpoints = g_array_new(FALSE, FALSE, sizeof(Checkpoint))};
    g_array_set_clear_func(cache->checkpoints, clear_checkpoint);
    return cache;
}

void metrics_cache_free(MetricsCache *cache)
{
    clear_checkpoint(&cache->first);
    for (CacheSlot slot = 0; slot < SLOT_COUNT; slot++)
        clear_checkpoint(&cache->slots[slot]);
    g_array_unref(cache->checkpoints);
    g_free(cache);
}

static void take_in(void *context, const Event *event)
{
    MetricsCache *cache = context;
    if (!cache->first.metrics)
        cache->first.metrics = run_metrics_new(cache->header);
    run_metrics_add_new_pools(cache->first.metrics, cache->header);
    run_metrics_apply(cache->first.metrics, event);
    cache->first.step++;
    if (cache->checkpoints->len && checkpoint(cache, 0)->step <= cache->first.step)
        g_array_remove_index(cache->checkpoints, 0);
}

Observer metrics_cache_observer(MetricsCache *cache)
{
    return (Observer){.on_event = take_in, .context = cache};
}

// How many checkpoints are not past that step.
static guint checkpoints_until(const MetricsCache *cache, StepNumber step)
{
    guint count = cache->checkpoints->len;
    while (count > 0 && checkpoint(cache, count - 1)->step > step)
        count--;
    return count;
}

void metrics_cache_cut(MetricsCache *cache, StepNumber last)
{
    g_array_set_size(cache->checkpoints, checkpoints_until(cache, last));
    for (CacheSlot slot = 0; slot < SLOT_COUNT; slot++)
        if (cache->slots[slot].step > last)
            clear_checkpoint(&cache->slots[slot]);
}

static void keep_checkpoint(MetricsCache *cache, const Checkpoint *point)
{
    guint count = cache->checkpoints->len;
    if (count && checkpoint(cache, count - 1)->step >= point->step)
        return;
    Checkpoint copy = copy_checkpoint(cache, point);
    g_array_append_val(cache->checkpoints, copy);
}

const RunMetrics *metrics_cache_read(MetricsCache *cache, CacheSlot slot, const Trace *trace,
                                     StepNumber step)
{
    Checkpoint *point = &cache->slots[slot];
    guint usable = checkpoints_until(cache, step);
    const Checkpoint *nearest = usable ? checkpoint(cache, usable - 1) : &cache->first;
    if (!point->metrics || point->step > step || point->step < nearest->step) {
        clear_checkpoint(point);
        *point = copy_checkpoint(cache, nearest);
    }
    run_metrics_add_new_pools(point->metrics, cache->header);
    while (point->step < step) {
        run_metrics_apply(point->metrics, trace_event(trace, ++point->step));
        if (point->step % CHECKPOINT_STEPS == 0)
            keep_checkpoint(cache, point);
    }
    return point->metrics;
}
