#include "tui/narration/figure_words.h"
#include "tui/narration/names.h"
#include "tui/screens/dashboard/internal.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/popup.h"
#include "tui/widgets/prose.h"

#include <string.h>

enum {
    WIDE = 110,
    WIDE_LANE = 40,
    TALL = 30,
    HEADING_ROWS = 2,
    FULL_DIAGNOSIS_ROWS = 3,
    LEAST_FIGURE_ROWS = 3,
    OPENING_COLUMNS = 40,
};

static const char *mode_text(const Dashboard *board)
{
    if (dashboard_is_over(board))
        return _("at rest");
    if (board->lags && (!board->playing || board->goal == FOREVER))
        return _("skipping ahead");
    return board->playing ? _("playing") : _("paused");
}

static void draw_header(Area row, const Dashboard *board)
{
    row = area_inset(row, 1, 0);
    int x = draw_right(row, 0, ROLE_TEXT, " %s · %g×", clock_text(board->now).text, board->speed);
    bool moves = board->lags || dashboard_is_playing(board);
    x = draw_right(area_part(row, 0, 0, x, 1), 0, moves ? ROLE_ACCENT : ROLE_DIM, " %s ·",
                   mode_text(board));
    x = draw_right(area_part(row, 0, 0, x, 1), 0, ROLE_DIM, " JDK %d ·",
                   stage_view(board->lanes[0].stage)->header->jdk);
    draw_text(area_part(row, 0, 0, x, 1), 0, 0, ROLE_TITLE,
              board->count == 1 ? lane_title(&board->lanes[0]) : _("Side by side, on one clock"));
}

static void click_curves(void *self, Click click)
{
    Dashboard *board = self;
    board->playing = false;
    dashboard_go_to(
        board, period_part((Period){.to = dashboard_horizon(board)}, click.x, board->columns).to);
}

static Strips strips_of(Dashboard *board, int index)
{
    const Lane *lane = &board->lanes[index];
    return (Strips){
        .past = lane_metrics(lane),
        .whole = lane_whole(lane),
        .now = session_now(lane_session(lane)),
        .known = lane_known(lane),
        .horizon = dashboard_horizon(board),
        .charts = board->enlarged == CHART_COUNT ? dashboard_charts(board) : 1U << board->enlarged,
        .hides_scale = index > 0,
        .border = board->count > 1 && index == board->focus ? ROLE_ACCENT : ROLE_BORDER,
        .self = board,
        .click_title = topic_click,
        .click_curves = click_curves,
    };
}

static void draw_opening(Area area, const Lane *lane)
{
    const char *summary = lane->example ? example_caption(lane->example, i18n_language()).summary
                                        : stage_view(lane->stage)->header->summary;
    g_autofree char *escaped = prose_escape(summary);
    g_autofree char *markup =
        g_strconcat(escaped, *summary ? "\n\n" : "",
                    _("Press `Space` to play, or `End` to see the whole run."), NULL);
    draw_prose(draw_popup(area, OPENING_COLUMNS, prose_measure(markup, OPENING_COLUMNS), NULL),
               ROLE_TEXT, markup);
}

static void draw_alone(Area area, Dashboard *board)
{
    Lane *lane = &board->lanes[0];
    Area verdict = area_take_bottom(&area, area.height >= TALL ? FULL_DIAGNOSIS_ROWS : 1);
    diagnosis_draw(area_inset(verdict, 1, 0), board, 0);
    if (board->enlarged == CHART_COUNT)
        readouts_draw(area_take_right(&area, READOUT_COLUMNS + (area.width >= WIDE ? 3 : 0)), lane);
    Strips strips = strips_of(board, 0);
    strips_measure(&strips, area.width, strips.highest);
    strips_draw(area, &strips);
    board->columns = strips_columns(&strips, area.width);
    if (stage_view(lane->stage)->step == 0 && !board->playing && !lane_is_stopped(lane))
        draw_opening(area, lane);
}

static void click_lane(void *self, Click click)
{
    Dashboard *board = self;
    board->focus = click.id;
    lane_seek_advice(dashboard_lane(board));
}

// Names of runs tend to begin alike, so one that is too long loses the words that it shares.
static const char *distinct_part(const Dashboard *board, int index, int width)
{
    const char *name = lane_title(&board->lanes[index]), *part = name;
    for (int other = 0; other < board->count; other++) {
        const char *beside = lane_title(&board->lanes[other]);
        for (int i = 0; other != index && name[i] && name[i] == beside[i]; i++)
            if (name + i > part && strchr("-_ /.", name[i]) && text_width(part) >= width)
                part = name + i + 1;
    }
    return part;
}

static void draw_lane_heading(Area area, Dashboard *board, int index, const Metrics *metrics)
{
    bool is_picked = index == board->focus;
    int width = area.width - (index ? 0 : PLOT_GUTTER - 1); // so that all lanes are worded alike
    const char *name = distinct_part(board, index, width - 1);
    SettingsForm form = width >= WIDE_LANE ? SETTINGS_IN_A_ROW : SETTINGS_BRIEF;
    g_autofree char *settings = readout_settings(&metrics->pool, form);
    while (text_width(settings) >= area.width && form < SETTINGS_WITHOUT_QUEUE) {
        g_free(settings);
        settings = readout_settings(&metrics->pool, ++form);
    }
    draw_textf(area, 0, 0, is_picked ? ROLE_ACCENT | STYLE_BOLD : ROLE_TITLE, "%s%s%s",
               is_picked ? "▶" : " ", name == lane_title(&board->lanes[index]) ? "" : "…", name);
    draw_text(area, 1, 1, ROLE_DIM, settings);
    area_on_click(area, click_lane, board, index);
}

// Every lane shows the same rows.
static void draw_lane_figures(Area area, const Figures *all, int count, int index)
{
    area.width = MIN(area.width, READOUT_COLUMNS);
    for (int key = 0; key < KEY_FIGURE_COUNT; key++) {
        bool applies = false;
        for (int i = 0; i < count; i++)
            applies |= figure_applies(&all[i], key_figures[key]);
        if (applies)
            readout_draw(area_take_top(&area, 1), &all[index], key_figures[key]);
    }
}

static void draw_side_by_side(Area area, Dashboard *board)
{
    int count = board->count, width = (area.width - (PLOT_GUTTER - 1)) / count;
    Strips strips[DASHBOARD_LANES];
    Figures figures[DASHBOARD_LANES];
    double highest[CHART_COUNT] = {0};
    for (int i = 0; i < count; i++) {
        strips[i] = strips_of(board, i);
        figures[i] = figures_of(strips[i].past);
        strips_measure(&strips[i], width + (i ? 0 : PLOT_GUTTER - 1), highest);
    }
    int figure_rows = area.height >= TALL ? 2 * LEAST_FIGURE_ROWS : LEAST_FIGURE_ROWS;
    bool needs_key = strips_need_key(strips, count, width);
    if (needs_key)
        strips_draw_key(area_inset(area_row(area, HEADING_ROWS), 1, 0), strips, count);
    for (int i = 0; i < count; i++) {
        Area column = area_take_left(&area, width + (i ? 0 : PLOT_GUTTER - 1));
        draw_lane_heading(area_take_top(&column, HEADING_ROWS), board, i, strips[i].past);
        area_take_top(&column, needs_key);
        diagnosis_draw(area_inset(area_take_bottom(&column, 1), 1, 0), board, i);
        draw_lane_figures(area_inset(area_take_bottom(&column, figure_rows), 1, 0), figures, count,
                          i);
        memcpy(strips[i].highest, highest, sizeof highest);
        strips_draw(column, &strips[i]);
        board->columns = strips_columns(&strips[i], column.width);
    }
}

void dashboard_draw(void *self, Area area)
{
    Dashboard *board = self;
    draw_header(area_take_top(&area, 1), board);
    if (board->count == 1)
        draw_alone(area, board);
    else
        draw_side_by_side(area, board);
}
