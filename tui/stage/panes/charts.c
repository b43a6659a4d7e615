// The lab's charts beside the scene, or in its place.
#include "tui/stage/charts/strips.h"
#include "tui/stage/panes/panes.h"

void charts_pane_draw(const Scene *scene, Area area)
{
    const Metrics *metrics = session_metrics(scene->session)->pools[0];
    Nanos now = session_now(scene->session);
    unsigned named = scene->shown >> CHART_SHIFT;
    Strips strips = {.past = metrics,
                     .whole = metrics,
                     .now = now,
                     .known = now,
                     .horizon = charts_horizon(metrics->header, now),
                     .charts = named ? named : charts_for(metrics),
                     .border = ROLE_BORDER};
    strips_measure(&strips, area.width, strips.highest);
    strips_draw(area, &strips);
}
