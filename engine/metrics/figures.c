#include "engine/metrics/figures.h"

#include <math.h>

static const struct {
    const char *name;
    Measure measure;
} figure_table[FIGURE_COUNT] = {
    [FIGURE_OFFERED] = {"offered", MEASURE_COUNT},
    [FIGURE_FINISHED] = {"finished", MEASURE_COUNT},
    [FIGURE_REJECTED_SHARE] = {"rejected_share", MEASURE_SHARE},
    [FIGURE_CALLER_SHARE] = {"caller_share", MEASURE_SHARE},
    [FIGURE_THROUGHPUT] = {"throughput_per_s", MEASURE_PER_SECOND},
    [FIGURE_WAIT_MEAN] = {"wait_mean_ms", MEASURE_MILLISECONDS},
    [FIGURE_WAIT_P50] = {"wait_p50_ms", MEASURE_MILLISECONDS},
    [FIGURE_WAIT_P95] = {"wait_p95_ms", MEASURE_MILLISECONDS},
    [FIGURE_WAIT_P99] = {"wait_p99_ms", MEASURE_MILLISECONDS},
    [FIGURE_LATENCY_MEAN] = {"latency_mean_ms", MEASURE_MILLISECONDS},
    [FIGURE_LATENCY_P50] = {"latency_p50_ms", MEASURE_MILLISECONDS},
    [FIGURE_LATENCY_P95] = {"latency_p95_ms", MEASURE_MILLISECONDS},
    [FIGURE_LATENCY_P99] = {"latency_p99_ms", MEASURE_MILLISECONDS},
    [FIGURE_LARGEST_POOL] = {"largest_pool_size", MEASURE_COUNT},
    [FIGURE_ACTIVE_MEAN] = {"active_mean", MEASURE_AVERAGE},
    [FIGURE_QUEUE_MEAN] = {"queue_mean", MEASURE_AVERAGE},
    [FIGURE_QUEUE_PEAK] = {"queue_peak", MEASURE_COUNT},
    [FIGURE_CPU_USE] = {"cpu_utilisation", MEASURE_SHARE},
    [FIGURE_BLOCKED_MEAN] = {"resource_waiters_mean", MEASURE_AVERAGE},
    [FIGURE_BLOCKED_PEAK] = {"resource_waiters_peak", MEASURE_COUNT},
    [FIGURE_DURATION] = {"duration_ms", MEASURE_MILLISECONDS},
};

const char *figure_name(Figure figure)
{
    return figure_table[figure].name;
}

Measure figure_measure(Figure figure)
{
    return figure_table[figure].measure;
}

// The mean, or one of the three percentiles that follow it in the list of figures.
static double spread(const Histogram *histogram, double sum, double count, Figure after_mean)
{
    static const int percents[] = {50, 95, 99};
    double nanos = after_mean ? (double)histogram_percentile(histogram, (int64_t)count,
                                                             percents[after_mean - 1])
                              : ratio(sum, count);
    return nanos / (double)MILLISECOND;
}

static double busy_time(const Metrics *metrics)
{
    Period period = metrics_busy_period(metrics);
    return (double)(period.to - period.from);
}

static double mean_level(const Metrics *metrics, Quantity level)
{
    return ratio(series_total(&metrics->series, level), busy_time(metrics));
}

// A worker of a ForkJoinPool may be inside many tasks at once.
static double mean_active(const Metrics *metrics)
{
    double running = mean_level(metrics, LEVEL_RUNNING);
    return metrics->pool.executor == EXECUTOR_FORK_JOIN ? fmin(running, metrics->largest_pool_size)
                                                        : running;
}

double figure_value(const Metrics *metrics, Figure figure)
{
    const Series *series = &metrics->series;
    const TraceHeader *header = metrics->header;
    const double *sums = series->sums;
    switch (figure) {
    case FIGURE_OFFERED:
        return sums[TALLY_OFFERED];
    case FIGURE_FINISHED:
        return sums[TALLY_ENDED];
    case FIGURE_REJECTED_SHARE:
        return ratio(sums[TALLY_LOST], sums[TALLY_OFFERED]);
    case FIGURE_CALLER_SHARE:
        return ratio((double)metrics->ran_on_caller, sums[TALLY_OFFERED]);
    case FIGURE_THROUGHPUT:
        return ratio(sums[TALLY_ENDED] * (double)SECOND,
                     (double)(metrics->last_end - metrics->first_offer));
    case FIGURE_WAIT_MEAN ... FIGURE_WAIT_P99:
        return spread(&metrics->waits, sums[TALLY_WAIT], sums[TALLY_STARTED],
                      figure - FIGURE_WAIT_MEAN);
    case FIGURE_LATENCY_MEAN ... FIGURE_LATENCY_P99:
        return spread(&metrics->latencies, sums[TALLY_LATENCY], sums[TALLY_ENDED],
                      figure - FIGURE_LATENCY_MEAN);
    case FIGURE_LARGEST_POOL:
        return metrics->largest_pool_size;
    case FIGURE_ACTIVE_MEAN:
        return mean_active(metrics);
    case FIGURE_QUEUE_MEAN:
        return mean_level(metrics, metrics_level(metrics, LEVEL_QUEUED));
    case FIGURE_QUEUE_PEAK:
        return series_peak(series, metrics_level(metrics, LEVEL_QUEUED));
    case FIGURE_CPU_USE:
        return header->cpus
                   ? ratio(series_total(series, LEVEL_COMPUTING), busy_time(metrics) * header->cpus)
                   : NAN;
    case FIGURE_BLOCKED_MEAN:
        return header->resource_count ? mean_level(metrics, LEVEL_AWAITING_RESOURCE) : NAN;
    case FIGURE_BLOCKED_PEAK:
        return header->resource_count ? (double)series_peak(series, LEVEL_AWAITING_RESOURCE) : NAN;
    case FIGURE_DURATION:
        return busy_time(metrics) / (double)MILLISECOND;
    case FIGURE_COUNT:
        break;
    }
    return NAN;
}

Figures figures_of(const Metrics *metrics)
{
    Figures figures;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        figures.of[figure] = figure_value(metrics, figure);
    return figures;
}

double round_up_nicely(double value)
{
    double unit = pow(10, floor(log10(value)));
    double leading = value / unit;
    return unit * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

TaskProfile task_profile_of(const Metrics *metrics)
{
    const Series *series = &metrics->series;
    double started = series->sums[TALLY_STARTED], ended = series->sums[TALLY_ENDED];
    // On average, a task that is still running is half done.
    double tasks = (started + ended) / 2;
    double on_pool = tasks - (double)metrics->ran_on_caller;
    double computing = series_total(series, LEVEL_COMPUTING);
    double held_up = series_total(series, LEVEL_AWAITING_CPU) +
                     series_total(series, LEVEL_AWAITING_RESOURCE) +
                     series_total(series, LEVEL_AWAITING_TASK);
    double sleeps =
        ratio(series_total(series, LEVEL_RUNNING), on_pool) - ratio(computing + held_up, tasks);
    TaskProfile task = {
        .computes = ratio(computing, tasks), .sleeps = MAX(sleeps, 0), .resource = -1};
    double tightest = 0;
    for (int i = 0; i < metrics->header->resource_count; i++) {
        double holds = ratio(metrics_time_held(metrics, i), tasks);
        double per_permit = ratio(holds, metrics->header->resources[i].permits);
        if (per_permit > tightest) {
            tightest = per_permit;
            task.resource = i;
            task.holds = holds;
        }
    }
    return task;
}

double threads_to_fill(int cpus, TaskProfile task)
{
    return cpus && task.computes > 0 ? cpus * (1 + task.sleeps / task.computes) : NAN;
}

double threads_to_use_up(int permits, TaskProfile task)
{
    return task.holds > 0 ? permits * task_length(task) / task.holds : NAN;
}
