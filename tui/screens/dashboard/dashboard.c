#include "engine/driver/driver.h"
#include "tui/screens/dashboard/internal.h"
#include "tui/stage/playback.h"
#include "tui/widgets/ui.h"

// Charts move by a column at a time, so few frames are needed.
enum { CHART_FRAME_MS = 66 };

static const Nanos work_slice = 12 * MILLISECOND;
static const Nanos usual_play_time = 20 * SECOND; // how long a run takes to play

// An idle minute would squeeze a load into a few columns, so only an enlarged chart shows it.
Nanos dashboard_horizon(const Dashboard *board)
{
    Nanos horizon = 0;
    for (const Lane *lane = board->lanes; lane < board->lanes + board->count; lane++) {
        Nanos shown = board->enlarged == CHART_COUNT ? lane_worked_until(lane) : lane_known(lane);
        horizon = MAX(horizon, charts_horizon(session_header(lane_session(lane)), shown));
    }
    return horizon;
}

ChartSet dashboard_charts(const Dashboard *board)
{
    ChartSet charts = 0;
    for (int i = 0; i < board->count; i++)
        charts |= charts_for(lane_whole(&board->lanes[i]));
    return charts;
}

// Far enough that it is no mere gap between two arrivals.
static bool has_left_the_charts(const Dashboard *board)
{
    Nanos horizon = dashboard_horizon(board);
    return board->now - horizon > horizon / 4;
}

bool dashboard_is_over(const Dashboard *board)
{
    for (int i = 0; i < board->count; i++)
        if (!lane_is_stopped(&board->lanes[i]))
            return false;
    return true;
}

// The clock waits for the slowest lane, and stops where the last one ends.
static void work(Dashboard *board)
{
    Nanos slowest = board->goal, furthest = 0;
    board->lags = false;
    for (Lane *lane = board->lanes; lane < board->lanes + board->count; lane++) {
        bool is_there = lane_approach(lane, board->goal, nanos_now() + work_slice / board->count);
        Nanos reached = session_now(lane_session(lane));
        board->lags |= !is_there;
        slowest = is_there ? slowest : MIN(slowest, reached);
        furthest = MAX(furthest, reached);
    }
    board->now = CLAMP(slowest, MIN(board->now, board->goal), board->goal);
    if (dashboard_is_over(board))
        board->goal = board->now = MIN(board->now, furthest);
    board->session = lane_session(&board->lanes[0]);
    lane_seek_advice(dashboard_lane(board));
}

void dashboard_go_to(Dashboard *board, Nanos time)
{
    board->goal = MAX(time, 0);
    work(board);
}

// The form and the prompt act through the stage, which then expects to be played.
static bool was_acted_on(const Dashboard *board)
{
    for (int i = 0; i < board->count; i++)
        if (stage_is_moving(board->lanes[i].stage) ||
            (stage_view(board->lanes[i].stage)->step == 0 && board->now > 0 &&
             !lane_is_stopped(&board->lanes[i])))
            return true;
    return false;
}

bool dashboard_is_playing(const Dashboard *board)
{
    return board->playing && !dashboard_is_over(board);
}

// A form or a page covers the charts, so the clock waits for it.
static bool clock_runs(const Dashboard *board)
{
    return dashboard_is_playing(board) && !ui_top()->overlay && !board->form_is_due;
}

static int frame_ms(void *self)
{
    Dashboard *board = self;
    if (board->lags || board->form_is_due || board->remedy_is_due || was_acted_on(board) ||
        lane_is_experimenting(dashboard_lane(board)))
        return 1;
    return clock_runs(board) ? CHART_FRAME_MS : 0;
}

static void tick(void *self, double seconds)
{
    Dashboard *board = self;
    if (!frame_ms(board))
        return;
    if (board->count == 1 && board->session != lane_session(&board->lanes[0]))
        board->goal = board->now = session_now(lane_session(&board->lanes[0]));
    if (was_acted_on(board))
        board->goal = MAX(board->goal, 1);
    if (clock_runs(board) && has_left_the_charts(board))
        board->goal = FOREVER;
    if (clock_runs(board) && board->goal != FOREVER)
        board->goal =
            MAX(board->goal, nanos_add(board->now, (Nanos)(seconds * board->speed * SECOND)));
    work(board);
    dashboard_open_due_form(board);
    if (!board->lags)
        dashboard_advise(board, work_slice);
}

// A lane's step view may have moved it.
static void covered(void *self, bool is_covered)
{
    Dashboard *board = self;
    const Session *session = lane_session(dashboard_lane(board));
    board->form_is_due = board->remedy_is_due = false;
    if (!is_covered)
        dashboard_go_to(board, MAX(session_now(session), session_view(session)->step > 0));
}

static bool may_close(void *self)
{
    if (!((Dashboard *)self)->closes_host)
        return true;
    ui_pop();
    ui_back();
    return false;
}

static void destroy(void *self)
{
    Dashboard *board = self;
    for (int i = 0; i < board->count; i++)
        lane_clear(&board->lanes[i]);
    g_free(board);
}

static const ScreenType dashboard_screen = {
    .about =
        N_("The pool under load. The charts share one time axis, so a cause and its effect "
           "stand in one column, and ▲ marks where a setting changed.\n\nChange the pool while "
           "it plays, or fork the run to try a setting beside it on the same arrivals. Any "
           "moment opens step by step."),
    .draw = dashboard_draw,
    .actions = dashboard_add_actions,
    .frame_ms = frame_ms,
    .tick = tick,
    .covered = covered,
    .may_close = may_close,
    .destroy = destroy,
};

static void show(Dashboard setup)
{
    Dashboard *board = g_memdup2(&setup, sizeof setup);
    board->session = lane_session(&board->lanes[0]);
    board->goal = board->now = session_now(board->session);
    board->enlarged = CHART_COUNT;
    board->speed =
        playback_notch(MAX((double)dashboard_horizon(board) / (double)usual_play_time, 1), 0);
    stage_pause(board->lanes[0].stage);
    lane_seek_advice(&board->lanes[0]);
    ui_push(&dashboard_screen, board);
}

void dashboard_open(Stage *stage)
{
    const char *title = stage_setup(stage)->title;
    show((Dashboard){.lanes = {lane_on(stage, title ? title : "", NULL)},
                     .count = 1,
                     .playing = stage_is_moving(stage)});
}

void dashboard_open_in_front(Stage *stage, const char *title, const Example *example)
{
    show((Dashboard){.lanes = {lane_on(stage, title, example)}, .count = 1, .closes_host = true});
}

void dashboard_compare(Scenario *const *scenarios, const char *const *names, int count)
{
    Dashboard board = {.count = count, .playing = true};
    for (int i = 0; i < count; i++)
        board.lanes[i] = lane_new(scenarios[i], names[i]);
    show(board);
}
