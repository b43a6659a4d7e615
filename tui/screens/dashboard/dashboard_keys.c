#include "engine/driver/driver.h"
#include "tui/screens/dashboard/internal.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/form.h"
#include "tui/screens/sandbox/statement.h"
#include "tui/screens/sandbox/target.h"
#include "tui/stage/playback.h"
#include "tui/widgets/ui.h"

#include <string.h>

// A key moves the clock by one of so many parts of the time axis.
enum { SMALL_PARTS = 60, LARGE_PARTS = 10 };

// For so long a fork may hold up the screen, so that keys typed ahead reach its form.
static const Nanos fork_wait = 100 * MILLISECOND;

static const char *play_label(void *self)
{
    return dashboard_is_playing(self) ? NC_("lab", "pause") : NC_("lab", "play");
}

static void toggle(void *self)
{
    Dashboard *board = self;
    board->playing = !dashboard_is_playing(board);
    dashboard_go_to(board, dashboard_is_over(board) ? 0 : board->now);
}

static void move(void *self, int parts)
{
    Dashboard *board = self;
    board->playing = false;
    Nanos from = board->goal == FOREVER ? board->now : board->goal;
    Nanos horizon = dashboard_horizon(board);
    dashboard_go_to(board, nanos_add(parts < 0 ? MIN(from, horizon) : from, horizon / parts));
}

static void go_to_edge(void *self, int is_end)
{
    ((Dashboard *)self)->playing = false;
    dashboard_go_to(self, is_end ? FOREVER : 0);
}

static void change_speed(void *self, int notches)
{
    Dashboard *board = self;
    board->speed = playback_notch(board->speed, notches);
}

static void show_steps(void *self)
{
    Dashboard *board = self;
    board->playing = false;
    if (board->count == 1 && !board->lanes[0].owns_stage)
        ui_pop();
    else
        step_view_open(dashboard_lane(board));
}

static const UiAction time_actions[] = {
    {.keys = {' '},
     .current_label = play_label,
     .help = N_("Play or pause the charts"),
     .footer = FOOTER_ALWAYS,
     .run = toggle},
    {.keys = {KEY_LEFT, 'p', KEY_WHEEL_UP},
     .label = NC_("lab", "time"),
     .help = N_("Go a little back in time"),
     .footer = FOOTER_LOW,
     .run_with = move,
     .argument = -SMALL_PARTS},
    {.keys = {KEY_RIGHT, 'n', KEY_WHEEL_DOWN},
     .label = NC_("lab", "time"),
     .help = N_("Go a little on in time"),
     .footer = FOOTER_LOW,
     .run_with = move,
     .argument = SMALL_PARTS},
    {.keys = {KEY_PAGE_UP},
     .help = N_("Go back by a tenth of the chart"),
     .run_with = move,
     .argument = -LARGE_PARTS},
    {.keys = {KEY_PAGE_DOWN},
     .help = N_("Go on by a tenth of the chart"),
     .run_with = move,
     .argument = LARGE_PARTS},
    {.keys = {KEY_HOME}, .help = N_("Go to the start"), .run_with = go_to_edge},
    {.keys = {KEY_END}, .help = N_("Run to the end"), .run_with = go_to_edge, .argument = true},
    {.keys = {'+', '='}, .help = N_("Play faster"), .run_with = change_speed, .argument = 1},
    {.keys = {'-', '_'}, .help = N_("Play slower"), .run_with = change_speed, .argument = -1},
    {.keys = {KEY_ENTER, 'd'},
     .label = NC_("lab", "steps"),
     .help = N_("Open this moment step by step"),
     .footer = FOOTER_NORMAL,
     .run = show_steps},
};

static bool has_scenario(void *self)
{
    return session_scenario(lane_session(dashboard_lane(self)));
}

static bool has_parameters(void *self)
{
    return has_scenario(self) && as_thread_pool(target_pool(dashboard_lane(self)->stage));
}

static void open_form(void *self)
{
    if (!((Dashboard *)self)->form_is_due)
        form_open(dashboard_lane(self)->stage);
}

static void open_statement(void *self)
{
    if (!((Dashboard *)self)->form_is_due)
        statement_prompt_open(dashboard_lane(self)->stage);
}

// Any sooner, the form would show and change the settings of an earlier moment.
void dashboard_open_due_form(Dashboard *board)
{
    if (!board->form_is_due || board->lags)
        return;
    board->form_is_due = false;
    if (!ui_top()->overlay)
        (has_parameters(board) ? open_form : open_statement)(board);
}

bool dashboard_can_add_lane(void *self)
{
    Dashboard *board = self;
    return board->count < DASHBOARD_LANES && has_scenario(board) &&
           !stage_setup(dashboard_lane(board)->stage)->fenced;
}

// At the end there is nothing left for a setting to change, so the fork is made at the start.
static void fork_run(void *self)
{
    Dashboard *board = self;
    g_autofree char *name = g_strdup_printf(_("what if %d"), board->forks + 1);
    Lane fork = lane_fork(dashboard_lane(board), name);
    if (!fork.stage) {
        ui_toast(ROLE_WARNING, "%s", _("This run has too many changes to be forked."));
        return;
    }
    Nanos time = dashboard_is_over(board) ? 0 : board->now;
    board->forks++;
    board->focus = board->count++;
    *dashboard_lane(board) = fork;
    board->playing = true;
    board->form_is_due = true;
    Nanos deadline = nanos_now() + fork_wait;
    do
        dashboard_go_to(board, time);
    while (board->lags && nanos_now() < deadline);
    dashboard_open_due_form(board);
}

static bool has_several(void *self)
{
    return ((Dashboard *)self)->count > 1;
}

static void pick_lane(void *self, int direction)
{
    Dashboard *board = self;
    board->form_is_due = board->remedy_is_due = false;
    board->focus = (board->focus + board->count + direction) % board->count;
    lane_seek_advice(dashboard_lane(board));
}

static bool can_drop(void *self)
{
    return has_several(self) && dashboard_lane(self)->owns_stage;
}

static void drop_lane(void *self)
{
    Dashboard *board = self;
    Lane *lane = dashboard_lane(board);
    board->form_is_due = board->remedy_is_due = false;
    lane_clear(lane);
    memmove(lane, lane + 1, (size_t)(--board->count - board->focus) * sizeof *lane);
    board->focus = MAX(board->focus - 1, 0);
    dashboard_go_to(board, board->now);
}

static const UiAction run_actions[] = {
    {.keys = {'o'},
     .label = NC_("lab", "change"),
     .help = N_("Change the pool's seven parameters"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_parameters,
     .run = open_form},
    {.keys = {':'},
     .help = N_("Type any statement of the scenario language"),
     .enabled = has_scenario,
     .run = open_statement},
    {.keys = {'f'},
     .label = NC_("lab", "fork"),
     .help = N_("Fork the run, to try another setting beside it"),
     .footer = FOOTER_NORMAL,
     .enabled = dashboard_can_add_lane,
     .run = fork_run},
    {.keys = {KEY_TAB},
     .label = NC_("lab", "next run"),
     .help = N_("Pick the run that the keys act on"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_several,
     .run_with = pick_lane,
     .argument = 1},
    {.keys = {KEY_BACK_TAB}, .enabled = has_several, .run_with = pick_lane, .argument = -1},
    {.keys = {'F'}, .help = N_("Close the picked run"), .enabled = can_drop, .run = drop_lane},
};

static void ask(void *self G_GNUC_UNUSED)
{
    topics_open();
}

static void enlarge_next(void *self)
{
    Dashboard *board = self;
    ChartSet stops = dashboard_charts(board) | 1U << CHART_COUNT;
    do
        board->enlarged = (board->enlarged + 1) % (CHART_COUNT + 1);
    while (!(stops & 1U << board->enlarged));
}

static const UiAction reading_actions[] = {
    {.keys = {'w'},
     .label = NC_("lab", "explain"),
     .help = N_("Ask what a chart or a figure means"),
     .footer = FOOTER_HIGH,
     .run = ask},
    {.keys = {'z'},
     .label = NC_("lab", "enlarge"),
     .help = N_("Enlarge one chart after another"),
     .footer = FOOTER_LOW,
     .run = enlarge_next},
};

void dashboard_add_actions(void *self, ActionSet *set)
{
    static const ActionTable tables[] = {{.group = N_("Time"), ACTIONS(time_actions)},
                                         {.group = N_("The pool"), ACTIONS(run_actions)},
                                         {.group = N_("The lab"), ACTIONS(reading_actions)}};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        actions_add(set, &tables[i], self);
    actions_add(set, &controls_pool_actions, dashboard_lane(self)->stage);
    actions_add(set, &advice_actions, self);
    if (has_scenario(self))
        actions_add(set, &controls_file_actions, dashboard_lane(self)->stage);
}

static void open_dashboard(void *self)
{
    dashboard_open(self);
}

static const UiAction stage_actions[] = {
    {.keys = {'d'},
     .label = NC_("lab", "charts"),
     .help = N_("Open the dashboard: charts and a diagnosis"),
     .footer = FOOTER_LOW,
     .run = open_dashboard},
};

const ActionTable dashboard_actions = {.group = N_("The lab"), ACTIONS(stage_actions)};
