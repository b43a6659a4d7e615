#include "engine/session/metrics_cache.h"

enum { CHECKPOINT_STEPS = 1 << 16 };

typedef struct {
    Metrics *metrics; // NULL until it is needed
    StepNumber step;
} Reading;

struct Meter {
    const Scenario *scenario;
    Reading first;       // at the history's first step
    GArray *checkpoints; // of Reading, in order
    Reading needles[NEEDLE_COUNT];
};

static void clear_reading(void *reading)
{
    metrics_free(((Reading *)reading)->metrics);
    *(Reading *)reading = (Reading){0};
}

static Reading copy_reading(const Meter *meter, const Reading *reading)
{
    return (Reading){.metrics = reading->metrics ? metrics_copy(reading->metrics)
                                                 : metrics_new(meter->scenario),
                     .step = reading->step};
}

static const Reading *checkpoint(const Meter *meter, guint index)
{
    return &g_array_index(meter->checkpoints, Reading, index);
}

Meter *meter_new(const Scenario *scenario)
{
    Meter *meter = g_new(Meter, 1);
    *meter =
        (Meter){.scenario = scenario, .checkpoints = g_array_new(FALSE, FALSE, sizeof(Reading))};
    g_array_set_clear_func(meter->checkpoints, clear_reading);
    return meter;
}

void meter_free(Meter *meter)
{
    clear_reading(&meter->first);
    for (Needle needle = 0; needle < NEEDLE_COUNT; needle++)
        clear_reading(&meter->needles[needle]);
    g_array_unref(meter->checkpoints);
    g_free(meter);
}

static void inherit(void *context, const Event *event)
{
    Meter *meter = context;
    if (!meter->first.metrics)
        meter->first.metrics = metrics_new(meter->scenario);
    metrics_apply(meter->first.metrics, event);
    meter->first.step++;
    if (meter->checkpoints->len && checkpoint(meter, 0)->step <= meter->first.step)
        g_array_remove_index(meter->checkpoints, 0);
}

Observer meter_heir(Meter *meter)
{
    return (Observer){.on_event = inherit, .context = meter};
}

// How many checkpoints are not past that step.
static guint checkpoints_until(const Meter *meter, StepNumber step)
{
    guint count = meter->checkpoints->len;
    while (count > 0 && checkpoint(meter, count - 1)->step > step)
        count--;
    return count;
}

void meter_cut(Meter *meter, StepNumber last)
{
    g_array_set_size(meter->checkpoints, checkpoints_until(meter, last));
    for (Needle needle = 0; needle < NEEDLE_COUNT; needle++)
        if (meter->needles[needle].step > last)
            clear_reading(&meter->needles[needle]);
}

static void keep_checkpoint(Meter *meter, const Reading *reading)
{
    guint count = meter->checkpoints->len;
    if (count && checkpoint(meter, count - 1)->step >= reading->step)
        return;
    Reading copy = copy_reading(meter, reading);
    g_array_append_val(meter->checkpoints, copy);
}

const Metrics *meter_read(Meter *meter, Needle needle, const History *history, StepNumber step)
{
    Reading *reading = &meter->needles[needle];
    guint usable = checkpoints_until(meter, step);
    const Reading *nearest = usable ? checkpoint(meter, usable - 1) : &meter->first;
    if (!reading->metrics || reading->step > step || reading->step < nearest->step) {
        clear_reading(reading);
        *reading = copy_reading(meter, nearest);
    }
    while (reading->step < step) {
        metrics_apply(reading->metrics, history_event(history, ++reading->step));
        if (reading->step % CHECKPOINT_STEPS == 0)
            keep_checkpoint(meter, reading);
    }
    return reading->metrics;
}
