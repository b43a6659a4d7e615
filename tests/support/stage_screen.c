#include "tests/support/stage_screen.h"

#include "engine/driver/driver.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tui/screens/play/play.h"
#include "tui/text/text.h"

enum { LONGEST_SETTLING_SECONDS = 600 };

const char seven_tasks[] = "pool core=2 max=4 keepalive=5s queue=array(2)\n"
                           "execute 7 x sleep 1s\n"
                           "wait 8s\n"
                           "shutdown\n";

static int pane_rows;

static void draw(void *self, Area area)
{
    Area pane = stage_draw(self, area, pane_rows);
    for (int y = 0; y < pane_rows; y++)
        draw_textf(pane, 0, y, ROLE_TEXT, "pane %d", y + 1);
}

static void add_actions(void *self, ActionSet *set)
{
    stage_add_actions(self, set);
}

static int frame_ms(void *self)
{
    return stage_frame_ms(self);
}

// As on a terminal, each tick is followed by a frame.
static void tick(void *self, double seconds)
{
    stage_tick(self, seconds);
    offscreen_canvas();
}

static void destroy(void *self)
{
    stage_free(self);
}

static const ScreenType screen = {
    .draw = draw, .actions = add_actions, .frame_ms = frame_ms, .tick = tick, .destroy = destroy};

Stage *stage_screen_open(const char *scenario)
{
    ui_quit();
    pane_rows = 0;
    offscreen_resize(UI_MIN_WIDTH, UI_MIN_HEIGHT);
    Stage *stage = stage_new(session_open(must_parse(scenario), false));
    stage_setup(stage)->open_what_if = play_screen_open_what_if;
    ui_push(&screen, stage);
    return stage;
}

void stage_screen_keep_rows(int rows)
{
    pane_rows = rows;
}

void stage_screen_go_to(Stage *stage, Site site, int nth)
{
    Session *session = stage_session(stage);
    session_seek(session, 0);
    while (nth > 0) {
        assert_true(session_forward(session));
        nth -= session_view(session)->last.step.site == site;
    }
    stage_jump(stage, session_view(session)->step);
}

const char *stage_screen_settled(void)
{
    offscreen_canvas();
    offscreen_pass(LONGEST_SETTLING_SECONDS);
    assert_int_equal(ui_frame_ms(), 0);
    return offscreen_text();
}

const char *stage_screen_at_end(const char *scenario)
{
    stage_jump(stage_screen_open(scenario), G_MAXINT);
    return stage_screen_settled();
}

Spot stage_screen_find(const char *text)
{
    const char *shown = offscreen_text();
    assert_contains(shown, text);
    g_autofree char *before = g_strndup(shown, strstr(shown, text) - shown);
    const char *row = before;
    Spot spot = {0};
    for (; strchr(row, '\n'); spot.y++)
        row = strchr(row, '\n') + 1;
    spot.x = text_width(row);
    spot.style = canvas_row(offscreen_canvas(), spot.y)[spot.x].style;
    return spot;
}
