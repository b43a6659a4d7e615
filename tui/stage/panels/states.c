// The five run states, and the path that the pool has taken through them.
#include "tui/stage/panels/panel.h"
#include "tui/text/text.h"

#include <string.h>

enum { DIAGRAM_WIDTH = 52, LEGEND_WIDTH = 54 };

static bool has_been(const View *view, RunState state)
{
    return state == STATE_RUNNING ||
           view_first_pool(view)->state_entered[state - STATE_RUNNING] > 0;
}

static Style edge_style(bool taken, RunState to)
{
    return taken ? style_of_state(to) | STYLE_BOLD : ROLE_BORDER;
}

static int draw_state(Area area, int x, int y, const Scene *scene, RunState state)
{
    const View *view = scene->view;
    bool current = run_state_of(view_first_pool(view)->ctl) == state;
    Style style = has_been(view, state) ? style_of_state(state) : ROLE_DIM;
    if (current)
        style |= STYLE_BOLD | STYLE_REVERSE;
    if (view->step > 0 && view_first_pool(view)->state_entered[state - STATE_RUNNING] == view->step)
        style = ROLE_CHANGED;
    int end = draw_textf(area, x, y, style, current ? "[%s]" : " %s ", run_state_name(state));
    scene_offer(scene, area_part(area, x, y, end - x, 1),
                (Selection){.kind = SELECTED_STATE, .state = state});
    return end;
}

// Returns the column after it.
static int draw_main_line(Area area, int y, const Scene *scene)
{
    const View *view = scene->view;
    bool ended_gently = has_been(view, STATE_TIDYING) && !has_been(view, STATE_STOP);
    int x = draw_state(area, 1, y, scene, STATE_RUNNING);
    x = draw_text(area, x, y, edge_style(has_been(view, STATE_SHUTDOWN), STATE_SHUTDOWN), "──→");
    x = draw_state(area, x, y, scene, STATE_SHUTDOWN);
    x = draw_text(area, x, y, edge_style(ended_gently, STATE_TIDYING), "──→");
    x = draw_state(area, x, y, scene, STATE_TIDYING);
    x = draw_text(area, x, y, edge_style(has_been(view, STATE_TERMINATED), STATE_TERMINATED),
                  "──→");
    return draw_state(area, x, y, scene, STATE_TERMINATED);
}

static void draw_stop_branch(Area area, int y, const Scene *scene)
{
    const View *view = scene->view;
    bool stopped = has_been(view, STATE_STOP);
    bool directly = stopped && !has_been(view, STATE_SHUTDOWN);
    int x =
        draw_text(area, (int)strlen(" [RUN"), y, edge_style(directly, STATE_STOP), "╰───────────");
    x = draw_text(area, x, y, edge_style(stopped, STATE_STOP), "┴─→");
    x = draw_state(area, x, y, scene, STATE_STOP);
    x = draw_text(area, x, y, edge_style(stopped && has_been(view, STATE_TIDYING), STATE_TIDYING),
                  "────╯");
    draw_text(area, x + 2, y, stopped ? ROLE_STOP : ROLE_DIM, "shutdownNow()");
}

static const char *meaning_of(RunState state)
{
    switch (state) {
    case STATE_RUNNING:
        return _("takes new tasks, runs queued ones");
    case STATE_SHUTDOWN:
        return _("no new tasks, runs queued ones");
    case STATE_STOP:
        return _("no new tasks, interrupts all");
    case STATE_TIDYING:
        return _("no workers left, runs terminated()");
    case STATE_TERMINATED:
        return _("finished for good");
    }
    return "";
}

// Each state's bits, name and meaning.
static void draw_legend(Area area, RunState current)
{
    enum { MEANING_COLUMN = 19 };
    for (RunState state = STATE_RUNNING; state <= STATE_TERMINATED; state++) {
        Area row = area_take_top(&area, 1);
        Style style = state == current ? style_of_state(state) | STYLE_BOLD : ROLE_DIM;
        unsigned bits = (uint32_t)ctl_of(state, 0) >> COUNT_BITS;
        draw_textf(row, 0, 0, style, "%s %u%u%u %s", state == current ? "▶" : " ", bits >> 2,
                   bits >> 1 & 1, bits & 1, run_state_name(state));
        draw_text(row, MEANING_COLUMN, 0, style, meaning_of(state));
    }
}

static void draw_boxed(Area area, const Scene *scene)
{
    enum { DIAGRAM_ROWS = 3 };
    RunState state = run_state_of(view_first_pool(scene->view)->ctl);
    Area inside = draw_box(area, ROLE_BORDER, _("Life cycle"));
    if (inside.height > DIAGRAM_ROWS + RUN_STATE_COUNT) {
        inside = area_centered(inside, LEGEND_WIDTH, DIAGRAM_ROWS + RUN_STATE_COUNT + 2);
        draw_legend(area_take_bottom(&inside, RUN_STATE_COUNT), state);
    } else {
        draw_box_note(area, style_of_state(state), meaning_of(state));
    }
    Area diagram = area_centered(inside, DIAGRAM_WIDTH, DIAGRAM_ROWS);
    draw_text(diagram, (int)strlen(" [RUNNI"), 0,
              has_been(scene->view, STATE_SHUTDOWN) ? ROLE_SHUTDOWN : ROLE_DIM, "shutdown()");
    draw_main_line(diagram, 1, scene);
    draw_stop_branch(diagram, 2, scene);
}

static void draw(Area area, const Scene *scene)
{
    if (area.height >= BOXED_HEAD_ROWS) {
        draw_boxed(area, scene);
        return;
    }
    int x = draw_main_line(area, 0, scene);
    if (area.height > 1) {
        draw_stop_branch(area, 1, scene);
    } else if (area.width - x >= text_width(" ↳[STOP]")) {
        x = draw_text(area, x + 1, 0, edge_style(has_been(scene->view, STATE_STOP), STATE_STOP),
                      "↳");
        draw_state(area, x, 0, scene, STATE_STOP);
    }
}

// It stands in for ctl where a lesson has not shown that.
static bool spotlights(const View *view G_GNUC_UNUSED, const Event *event)
{
    return event_changes_ctl(event);
}

const Panel states_panel = {
    .name = "states",
    .draw = draw,
    .only_for = EXECUTOR_BIT(EXECUTOR_THREAD_POOL),
    .band = BAND_SUBHEAD,
    .least_width = LEGEND_WIDTH,
    .spotlights = spotlights,
};
