#include "tests/unit/program/panes.h"

#include "tests/unit/narration/tour.h"

Session *played_to(const char *scenario, StepNumber step)
{
    Session *session = tour_session(scenario);
    session_seek(session, step);
    return session;
}

Session *played_to_end(const char *scenario)
{
    return played_to(scenario, G_MAXUINT32);
}

static const char *drawn(ProgramPane *pane, const Session *session, int width, int height,
                         bool is_console)
{
    static char *text;
    g_autoptr(ProgramPane) fresh = pane ? NULL : program_pane_new();
    pane = pane ? pane : fresh;
    if (height == 0)
        height = (is_console ? console_rows : program_pane_rows)(pane, session, width);
    g_autoptr(Canvas) canvas = canvas_new(width, height);
    (is_console ? console_draw : program_pane_draw)(pane, canvas_area(canvas), session);
    g_free(text);
    text = canvas_text(canvas);
    return text;
}

const char *program_text(ProgramPane *pane, const Session *session, int width, int height)
{
    return drawn(pane, session, width, height, false);
}

const char *console_text(ProgramPane *pane, const Session *session, int width, int height)
{
    return drawn(pane, session, width, height, true);
}
