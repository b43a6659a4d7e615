// A periodic task in the timeline: its runs, and under them when each was due and how late it was.
#include "tui/stage/panes/timeline.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

typedef struct {
    const Scene *scene;
    Window window;
    Area runs, dues; // the same row, if there is only one
} SeriesLane;

int series_lane_count(const View *view)
{
    int count = 0;
    for (int i = 0; i < view->header->pool_count; i++)
        count += view->pools[i].schedule ? view->pools[i].schedule->series_count : 0;
    return count;
}

static Area cells_between(const SeriesLane *lane, Area row, Nanos from, Nanos to)
{
    int first = MAX(column_at(lane->window, from), 0), last = column_at(lane->window, to);
    return area_part(row, first, 0, last < 0 ? 0 : MAX(last - first, 1), 1);
}

static void draw_run(const SeriesLane *lane, const ScheduledRun *run)
{
    Area cells = cells_between(lane, lane->runs, run->start, MIN(run->end, lane->scene->now));
    Style style = style_of_task(run->task) | STYLE_REVERSE;
    draw_fill(cells, style, " ");
    ShortText number = number_text(run->due.run);
    draw_fitting(cells, 0, 0, style, label_of("▏%s", number.text).text, number.text, "▏");
    if (run->threw && cells.width > 0)
        draw_fitting(lane->runs, cells.x + cells.width - lane->runs.x, 0, ROLE_BAD | STYLE_BOLD,
                     _("! threw, and never ran again"), _("! threw"), "!");
}

static void draw_due(const SeriesLane *lane, Nanos due, Nanos start, bool is_mark)
{
    int x = column_at(lane->window, due);
    bool is_late = start - due >= MILLISECOND, has_row = lane->dues.y != lane->runs.y;
    if (!is_mark && is_late)
        draw_fill(cells_between(lane, lane->dues, due, start), ROLE_BAD, "━");
    else if (is_mark && x >= 0 && (has_row || is_late))
        draw_text(lane->dues, x, 0, is_late ? ROLE_BAD | STYLE_BOLD : ROLE_TEXT, "▲");
}

// Those of the runs that are kept, and then those that have come but not begun.
static void draw_dues(const SeriesLane *lane, const PoolView *pool, const TaskSeries *series,
                      bool is_mark)
{
    const ScheduledRun *run;
    for (int age = 0; (run = pool_run(pool, age)); age++)
        if (run->task == series->task)
            draw_due(lane, run->due.at, run->start, is_mark);
    bool keeps_rate = series->due.repeat == REPEAT_AT_RATE;
    if (series->fate || (series->runner && !keeps_rate))
        return;
    Nanos due = nanos_add(series->due.at, series->runner ? series->period : 0);
    for (int i = 0; due <= lane->scene->now && i < (keeps_rate ? lane->dues.width : 1); i++) {
        draw_due(lane, due, lane->scene->now, is_mark);
        due = nanos_add(due, series->period);
    }
}

static void draw_series(const Scene *scene, Area rows, int name_width, const PoolView *pool,
                        const TaskSeries *series, Window window)
{
    Area names = area_inset(area_take_left(&rows, name_width), 1, 0);
    area_take_right(&rows, 1);
    SeriesLane lane = {scene, window, area_row(rows, 0), area_row(rows, rows.height - 1)};
    draw_fitting(names, 0, 0, style_of_task(series->task) | STYLE_BOLD,
                 task_label(scene, series->task).text, label_of("#%u", series->task).text);
    if (rows.height > 1)
        draw_fitting(names, 0, 1, ROLE_DIM, _("▲due ━late"), _("▲ due"));
    draw_dues(&lane, pool, series, false);
    for (int age = VIEW_RUNS; age-- > 0;)
        if (pool_run(pool, age) && pool_run(pool, age)->task == series->task)
            draw_run(&lane, pool_run(pool, age));
    draw_dues(&lane, pool, series, true);
}

void series_lanes_draw(const Scene *scene, Area *area, int name_width, int spared, Window window)
{
    const View *view = scene->view;
    int pitch = 2 * series_lane_count(view) <= area->height ? 2 : 1;
    for (const PoolView *pool = view->pools; pool < view->pools + view->header->pool_count; pool++)
        for (int i = 0; pool->schedule && i < pool->schedule->series_count; i++)
            if (pitch > 1 || area->height > spared)
                draw_series(scene, area_take_top(area, pitch), name_width, pool,
                            &pool->schedule->series[i], window);
}
