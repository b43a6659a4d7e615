// The latest steps, one to a row, the newest at the bottom.
#include "tui/narration/beats.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/stage/panes/panes.h"
#include "tui/stage/scene/marks.h"
#include "tui/text/i18n.h"

enum { TIME_WIDTH = 9 };

static void draw_entry(Area row, const Session *session, StepNumber step, int name_width)
{
    const TraceHeader *header = session_header(session);
    const Event *event = session_event(session, step);
    draw_right(area_take_left(&row, TIME_WIDTH), 0, ROLE_DIM, "%s", clock_text(event->time).text);
    draw_text(area_inset(area_take_left(&row, name_width + 2), 1, 0), 0, 0,
              style_of_thread(event->thread), name_of_thread(header, event->thread).text);
    g_autofree char *words = narrate_event_in(session_view(session), event);
    Style style = event->fate ? style_of_fate(event->fate) : ROLE_TEXT;
    if (!beat_ends_at(session, step, DETAIL_STORY))
        style = ROLE_DIM;
    draw_text(row, 0, 0, step == session_view(session)->step ? ROLE_TITLE : style, words);
}

void log_pane_draw(const Scene *scene, Area area)
{
    Area inside = draw_box(area, ROLE_BORDER, _("Steps"));
    StepNumber last = scene->view->step;
    StepNumber shown = MIN(last - session_first(scene->session), (StepNumber)inside.height);
    int name_width = scene_name_width(scene->view);
    for (StepNumber step = last - shown + 1; step <= last; step++)
        draw_entry(area_take_top(&inside, 1), scene->session, step, name_width);
}
