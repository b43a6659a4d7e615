#include "tests/unit/program/panes.h"

#include "engine/driver/driver.h"
#include "lessons/conditions/reach.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

Session *not_yet_played(const char *scenario)
{
    return session_open(must_parse(scenario), false);
}

Session *played_to_end(const char *scenario)
{
    Session *session = not_yet_played(scenario);
    session_seek(session, G_MAXUINT32);
    return session;
}

Session *played_to(const char *scenario, const char *moment)
{
    Session *session = not_yet_played(scenario);
    g_autoptr(Moment) wanted =
        moment_parse((Excerpt){.text = (char *)moment}, session_header(session), &(Problem){0});
    assert_non_null(wanted);
    g_autoptr(Watch) watch = watch_new(session);
    assert_true(watch_reach(watch, wanted, &(Problem){0}));
    return session;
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
