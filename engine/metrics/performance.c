#include "engine/metrics/performance.h"

static const double NEARLY_ALL = 0.9;    // of the permits, in use
static const double MUCH_WAITING = 0.05; // of the tasks' time

static Flaw flaw_of(const Metrics *metrics, int64_t lost, bool is_stuck)
{
    const double *sums = metrics->series.sums;
    if (metrics->ending == ENDING_OUT_OF_HEAP || metrics->ending == ENDING_OUT_OF_THREADS)
        return FLAW_OUT_OF_MEMORY;
    if (is_stuck && sums[TALLY_STARTED] > sums[TALLY_ENDED])
        return FLAW_DEADLOCK;
    return lost > 0 ? FLAW_LOSES_TASKS : FLAW_NONE;
}

// A spike can use up what is idle for most of the run, and then it shows in the waits.
static Bottleneck bottleneck_of(const Metrics *metrics)
{
    Bottleneck tightest = {0};
    double in_tasks = series_total(&metrics->series, LEVEL_RUNNING);
    for (int resource = 0; resource <= RESOURCE_CPUS; resource++) {
        double utilisation = metrics_utilisation(metrics, resource);
        bool sets_pace = utilisation >= NEARLY_ALL ||
                         ratio(metrics_time_awaited(metrics, resource), in_tasks) >= MUCH_WAITING;
        if (sets_pace && utilisation > tightest.utilisation)
            tightest = (Bottleneck){.resource = resource,
                                    .permits = header_resource(metrics->header, resource).permits,
                                    .utilisation = utilisation,
                                    .only_at_peaks = utilisation < NEARLY_ALL};
    }
    return tightest;
}

// At the horizon a task may simply be under way, or not yet due.
static bool is_merely_cut_off(const Metrics *metrics, const Diagnosis *diagnosis)
{
    bool has_deadlock = false;
    for (int i = 0; i < diagnosis->count; i++)
        has_deadlock |= diagnosis->findings[i].evidence.is_deadlock;
    return metrics->ending == ENDING_HORIZON && !has_deadlock;
}

Performance performance_of(const Metrics *metrics)
{
    const Series *series = &metrics->series;
    double started = series->sums[TALLY_STARTED];
    double held_up = ratio(series_total(series, LEVEL_AWAITING_CPU) +
                               series_total(series, LEVEL_AWAITING_RESOURCE),
                           started);
    Diagnosis diagnosis = diagnose(metrics, true);
    bool is_cut_off = is_merely_cut_off(metrics, &diagnosis);
    bool is_stuck = !metrics->ending || (metrics->ending == ENDING_HORIZON && !is_cut_off);
    int64_t unfinished = is_cut_off ? 0 : metrics_unfinished(metrics);
    int64_t lost = (int64_t)series->sums[TALLY_LOST] + metrics->drained + unfinished;
    return (Performance){.figures = figures_of(metrics),
                         .findings = diagnosis.kinds,
                         .flaw = flaw_of(metrics, lost, is_stuck),
                         .lost = lost,
                         .stuck = metrics->ending == ENDING_JVM_EXIT ? 0 : unfinished,
                         .task = task_profile_of(metrics),
                         .held_up = held_up,
                         .delay = held_up + ratio(series->sums[TALLY_WAIT], started),
                         .bottleneck = bottleneck_of(metrics)};
}

const char *flaw_name(Flaw flaw)
{
    static const char *const names[] = {[FLAW_NONE] = NULL,
                                        [FLAW_LOSES_TASKS] = "loses-tasks",
                                        [FLAW_DEADLOCK] = "deadlock",
                                        [FLAW_OUT_OF_MEMORY] = "out-of-memory"};
    return names[flaw];
}
