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

typedef struct {
    int (*rows)(ProgramPane *pane, const Session *session, int width);
    void (*draw)(ProgramPane *pane, Area area, const Session *session);
} Drawer;

static const char *drawn(ProgramPane *pane, const Session *session, int width, int height,
                         Drawer drawer)
{
    static char *text;
    g_autoptr(ProgramPane) fresh = pane ? NULL : program_pane_new();
    pane = pane ? pane : fresh;
    if (height == 0)
        height = drawer.rows(pane, session, width);
    g_autoptr(Canvas) canvas = canvas_new(width, height);
    drawer.draw(pane, canvas_area(canvas), session);
    g_free(text);
    text = canvas_text(canvas);
    return text;
}

const char *program_text(ProgramPane *pane, const Session *session, int width, int height)
{
    return drawn(pane, session, width, height, (Drawer){program_pane_rows, program_pane_draw});
}

const char *console_text(ProgramPane *pane, const Session *session, int width, int height)
{
    return drawn(pane, session, width, height, (Drawer){console_rows, console_draw});
}

const char *dump_text(ProgramPane *pane, const Session *session, int width, int height)
{
    return drawn(pane, session, width, height, (Drawer){dump_rows, dump_draw});
}
