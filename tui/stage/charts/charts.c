#include "tui/stage/charts/charts.h"

#include "tui/narration/figure_words.h"
#include "tui/text/i18n.h"

#include <math.h>

typedef struct {
    const char *label;
    Quantity quantity;
    Quantity per; // for a sum of times, the tally of the tasks that it is over
    Role role;
} CurveSpec;

static const struct {
    const char *title, *meaning;
    Figure like; // whose meaning serves, if it has none of its own
    Measure measure;
    CurveSpec curves[CURVE_COUNT];
} charts[CHART_COUNT] = {
    [CHART_THREADS] =
        {.title = NC_("chart", "Threads"),
         .meaning = N_("The shade is the **pool size**, and the colour the **active** threads, "
                       "those with a task. The gap between them is what the pool has spare for a "
                       "burst. A thread whose task only waits is active too."),
         .measure = MEASURE_AVERAGE,
         .curves = {{NC_("chart", "active"), LEVEL_RUNNING, .role = ROLE_ACCENT},
                    {NC_("chart", "pool size"), LEVEL_POOL_SIZE, .role = ROLE_DIM}}},
    [CHART_QUEUE] = {.title = NC_("chart", "Queue"),
                     .like = FIGURE_QUEUE_MEAN,
                     .measure = MEASURE_AVERAGE,
                     .curves = {{NC_("chart", "queued"), LEVEL_QUEUED, .role = ROLE_QUEUED},
                                {NC_("chart", "not started"), LEVEL_BACKLOG, .role = ROLE_DIM}}},
    [CHART_THROUGHPUT] =
        {.title = NC_("chart", "Throughput"),
         .meaning =
             N_("The colour is the tasks **done** each second, and the shade those "
                "**offered**. Where the shade shows above, the difference is being queued or "
                "rejected."),
         .measure = MEASURE_PER_SECOND,
         .curves = {{NC_("chart", "done"), TALLY_ENDED, .role = ROLE_GOOD},
                    {NC_("chart", "offered"), TALLY_OFFERED, .role = ROLE_DIM}}},
    [CHART_RESOURCE] = {.title = NC_("chart", "Resources"),
                        .like = FIGURE_BLOCKED_MEAN,
                        .measure = MEASURE_AVERAGE,
                        .curves = {{NC_("chart", "waiting"), LEVEL_AWAITING_RESOURCE,
                                    .role = ROLE_WARNING}}},
    [CHART_CPU] = {.title = NC_("chart", "Processors"),
                   .like = FIGURE_CPU_USE,
                   .measure = MEASURE_SHARE,
                   .curves = {{NC_("chart", "in use"), LEVEL_COMPUTING, .role = ROLE_KEYWORD}}},
    [CHART_LATENCY] = {.title = NC_("chart", "Latency"),
                       .like = FIGURE_LATENCY_MEAN,
                       .measure = MEASURE_MILLISECONDS,
                       .curves = {{NC_("chart", "wait"), TALLY_WAIT, TALLY_STARTED, ROLE_TYPE},
                                  {NC_("chart", "total"), TALLY_LATENCY, TALLY_ENDED, ROLE_DIM}}},
    [CHART_REJECTIONS] =
        {.title = NC_("chart", "Rejections"),
         .meaning =
             N_("The colour is the tasks **lost** each second, rejected or discarded. "
                "The shade is those **refused** by a full pool and given to its policy. With "
                "caller-runs or retry, a task is refused but not lost."),
         .measure = MEASURE_PER_SECOND,
         .curves = {{NC_("chart", "lost"), TALLY_LOST, .role = ROLE_BAD},
                    {NC_("chart", "refused"), TALLY_REFUSED, .role = ROLE_DIM}}},
};

const char *chart_title(Chart chart)
{
    return _(charts[chart].title);
}

const char *chart_meaning(Chart chart)
{
    return charts[chart].meaning ? _(charts[chart].meaning) : figure_meaning(charts[chart].like);
}

ChartSet charts_for(const Metrics *metrics)
{
    const TraceHeader *header = metrics->header;
    ChartSet set = (1U << CHART_COUNT) - 1;
    if (!header->resource_count)
        set &= ~(1U << CHART_RESOURCE);
    if (!header->cpus)
        set &= ~(1U << CHART_CPU);
    bool can_fill = metrics->pool.capacity != UNBOUNDED && metrics->pool.max != UNBOUNDED;
    if (!can_fill && metrics->series.sums[TALLY_LOST] == 0)
        set &= ~(1U << CHART_REJECTIONS);
    return set;
}

CurveLook chart_curve(Chart chart, CurveKind curve)
{
    const CurveSpec *spec = &charts[chart].curves[curve];
    return (CurveLook){.label = spec->label ? _(spec->label) : NULL,
                       .style = spec->role,
                       .measure = charts[chart].measure};
}

double chart_value(const Metrics *metrics, Chart chart, CurveKind curve, Period period)
{
    const CurveSpec *spec = &charts[chart].curves[curve];
    const Series *series = &metrics->series;
    if (!spec->label || (chart == CHART_CPU && !metrics->header->cpus))
        return NAN;
    if (charts[chart].measure == MEASURE_PER_SECOND)
        return series_rate(series, spec->quantity, period);
    if (charts[chart].measure == MEASURE_MILLISECONDS) {
        double tasks = series_sum(series, spec->per, period);
        return tasks > 0 ? series_sum(series, spec->quantity, period) / tasks / (double)MILLISECOND
                         : NAN;
    }
    double mean = series_mean(series, metrics_level(metrics, spec->quantity), period);
    // A worker of a ForkJoinPool may be inside many tasks at once.
    if (chart == CHART_THREADS && metrics->pool.executor == EXECUTOR_FORK_JOIN)
        return fmin(mean, series_mean(series, LEVEL_POOL_SIZE, period));
    return chart == CHART_CPU ? mean / metrics->header->cpus : mean;
}

double chart_latest(const Metrics *metrics, Chart chart, CurveKind curve, Period period)
{
    // Levels stay as they are after the latest step.
    if (charts[chart].measure == MEASURE_AVERAGE)
        period = (Period){.from = metrics->series.now, .to = metrics->series.now + SECOND};
    return chart_value(metrics, chart, curve, period);
}

Nanos charts_horizon(const TraceHeader *header, Nanos known)
{
    static const double OVERRUN = 1.05, GROWTH = 1.4;
    Nanos planned = header->planned_length;
    double horizon = (double)CLAMP(planned ? planned : SECOND, MILLISECOND, DURATION_LIMIT);
    while (horizon * OVERRUN < (double)known)
        horizon = plot_top(MEASURE_MILLISECONDS, horizon * GROWTH);
    return MAX((Nanos)MIN(horizon, (double)(FOREVER / 2)), known);
}
