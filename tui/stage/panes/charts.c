// The lab's charts beside the scene, or in its place.
#include "tui/narration/names.h"
#include "tui/stage/charts/strips.h"
#include "tui/stage/panes/panes.h"

enum { LEAST_FRAME_COLUMNS = 38 };

static void draw_pool(const Scene *scene, PoolId pool, Area area)
{
    const Metrics *metrics = session_metrics(scene->session)->pools[pool];
    const TraceHeader *header = scene->view->header;
    if (header->pool_count > 1)
        draw_text(area_take_top(&area, 1), 1, 0, ROLE_TITLE, pool_label(&header->pools[pool]));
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

// The pool in question, and its neighbours if they fit, so that the charts seldom change places.
void charts_pane_draw(const Scene *scene, Area area)
{
    int pools = scene->view->header->pool_count;
    int frames = CLAMP(area.width / LEAST_FRAME_COLUMNS, 1, pools);
    int first = MIN(scene->pool->id / frames * frames, pools - frames);
    for (int i = 0; i < frames; i++)
        draw_pool(scene, (PoolId)(first + i), area_take_left(&area, area.width / (frames - i)));
}
