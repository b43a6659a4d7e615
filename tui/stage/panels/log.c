// The latest steps, one to a row, the newest at the bottom.
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/stage/panels/notable.h"
#include "tui/stage/panels/panel.h"

enum { TIME_WIDTH = 9 };

static void draw_entry(Area row, const TraceHeader *header, const Event *event, int name_width,
                       bool newest)
{
    draw_right(area_take_left(&row, TIME_WIDTH), 0, ROLE_DIM, "%s", clock_text(event->time).text);
    draw_text(area_inset(area_take_left(&row, name_width + 2), 1, 0), 0, 0,
              style_of_thread(event->thread), header_thread_name(header, event->thread).text);
    g_autofree char *words = narrate_event(header, event);
    Style style = event->fate ? style_of_fate(event->fate) : ROLE_TEXT;
    if (!step_is_notable(event))
        style = ROLE_DIM;
    draw_text(row, 0, 0, newest ? ROLE_TITLE : style, words);
}

static void draw(Area area, const Scene *scene)
{
    Area inside = draw_box(area, ROLE_BORDER, _("Steps"));
    StepNumber last = scene->view->step;
    StepNumber shown = MIN(last - session_first(scene->session), (StepNumber)inside.height);
    int name_width = scene_name_width(scene->view);
    for (StepNumber step = last - shown + 1; step <= last; step++)
        draw_entry(area_take_top(&inside, 1), scene->view->header,
                   session_event(scene->session, step), name_width, step == last);
}

const Panel log_panel = {
    .name = "log",
    .draw = draw,
    .band = BAND_HISTORY,
    .least_width = 56,
    .weight = 1,
};
