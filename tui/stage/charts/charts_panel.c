// The lab's charts as a panel of the stage.
#include "tui/stage/charts/strips.h"
#include "tui/stage/panels/panel.h"

static const char *const chart_names[CHART_COUNT + 1] = {
    [CHART_THREADS] = "threads-chart",       [CHART_QUEUE] = "queue-chart",
    [CHART_THROUGHPUT] = "throughput-chart", [CHART_RESOURCE] = "resources-chart",
    [CHART_CPU] = "processors-chart",        [CHART_LATENCY] = "latency-chart",
    [CHART_REJECTIONS] = "rejections-chart",
};

static void draw(Area area, const Scene *scene)
{
    const Metrics *metrics = session_metrics(scene->session);
    Nanos now = session_now(scene->session);
    Strips strips = {.past = metrics,
                     .whole = metrics,
                     .now = now,
                     .known = now,
                     .horizon = charts_horizon(metrics->header, now),
                     .charts = scene->parts ? scene->parts : charts_for(metrics),
                     .border = ROLE_BORDER};
    strips_measure(&strips, area.width, strips.highest);
    strips_draw(area, &strips);
}

const Panel charts_panel = {
    .name = "charts",
    .draw = draw,
    .only_by_name = true,
    .parts = chart_names,
    .band = BAND_CHARTS,
    .least_width = 40,
    .weight = 1,
};
