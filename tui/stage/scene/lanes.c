#include "tui/stage/scene/lanes.h"

#include "tui/narration/beats.h"
#include "tui/narration/belief.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/lane_steps.h"
#include "tui/stage/scene/marks.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum {
    MARGIN = 2,
    TRUTH_WIDTH = 19,
    WIDE_TRUTH_WIDTH = 24,
    WIDE_FROM = 100,
    LANE_LEAST_WIDTH = 15
};
enum { FOOT_ROWS = 2, BELIEF_WIDTH = 28, WORDS_WIDTH = 36, SPACED_FROM_ROWS = 22 };

typedef struct {
    const Scene *scene;
    Area area, truth; // both without the names and the foot
    Lanes lanes;
    int width; // of each
} Chart;

static Area lane_column(const Chart *chart, Area rows, int lane)
{
    int x = MARGIN + lane * chart->width;
    int end = lane + 1 == chart->lanes.count ? chart->truth.x - rows.x : x + chart->width;
    return area_part(rows, x, 0, end - x - 1, rows.height);
}

static void draw_names(const Chart *chart, Area row, ClickHandler *clicked, void *self)
{
    const Scene *scene = chart->scene;
    for (int i = 0; i < chart->lanes.count; i++) {
        const ThreadView *thread = chart->lanes.lanes[i].thread;
        Area cell = lane_column(chart, row, i);
        Label name = label_of(" %s ", name_of_thread(scene->view->header, thread->id).text);
        int end = draw_text(cell, 0, 0, style_of_thread(thread->id) | STYLE_REVERSE | STYLE_BOLD,
                            name.text);
        area_on_click(cell, clicked, self, (int)thread->id);
        if (thread->id == scene->picked)
            draw_fitting(cell, end + 1, 0, ROLE_KEY, _("◀ picked"), "◀");
    }
    draw_text(row, chart->truth.x - row.x, 0, ROLE_TITLE, _("what is true"));
}

static Label workers_text(Ctl ctl)
{
    return label_of(P_("%d worker", "%d workers", worker_count_of(ctl)), worker_count_of(ctl));
}

// False if the step changed nothing that the threads share.
static bool draw_change(const Chart *chart, Area cell, const Event *event)
{
    const Scene *scene = chart->scene;
    if (event->kind == FACT_STATE) {
        RunState state = run_state_of(event->ctl);
        draw_text(cell, 0, 0, style_of_state(state) | STYLE_BOLD, run_state_name(state));
    } else if (event_changes_ctl(event)) {
        draw_text(cell, 0, 0, ROLE_ACCENT | STYLE_BOLD, workers_text(event->ctl).text);
    } else if (event->fate) {
        draw_fitting(cell, draw_task(scene, cell, 0, 0, event->task) + 1, 0,
                     style_of_fate(event->fate), name_of_fate(event->fate),
                     glyph_of_fate(event->fate));
    } else if (event->kind == FACT_QUEUED || event->kind == FACT_DEQUEUED) {
        draw_fitting(cell, draw_task(scene, cell, 0, 0, event->task) + 1, 0, ROLE_QUEUED,
                     event->kind == FACT_QUEUED ? _("is queued") : _("taken out"), "");
    } else if (event->kind == FACT_INTERRUPTED && event->other) {
        draw_textf(cell, 0, 0, ROLE_WARNING, "↯ %s",
                   name_of_thread(scene->view->header, event->other).text);
    } else {
        return false;
    }
    return true;
}

static Label words_of(const Chart *chart, const LaneStep *step, const Event *event)
{
    const Belief *belief = &chart->lanes.lanes[step->lane].belief;
    bool is_relied_on = belief->read_at == step->step && step->step != chart->scene->focus_step;
    g_autofree char *words =
        is_relied_on ? belief_text(*belief) : narrate_event_in(chart->scene->view, event);
    return label_of(is_relied_on ? _("reads: %s") : "%s", words);
}

// The words run on over the lanes to their right, or else stand on the left.
static void draw_step(const Chart *chart, int y, const LaneStep *step)
{
    const Scene *scene = chart->scene;
    const Event *event = session_event(scene->session, step->step);
    const Belief *belief = &chart->lanes.lanes[step->lane].belief;
    Area row = area_row(chart->area, y);
    bool changes = draw_change(chart, area_row(chart->truth, y), event);
    if (changes)
        row.width = chart->truth.x - row.x - 2;
    bool is_latest = step->step == scene->focus_step;
    int dot = MARGIN + step->lane * chart->width + 1;
    Style style = style_of_thread(event->thread);
    bool is_loss = step->step == scene->lost_at;
    if (is_latest)
        draw_text(row, 0, 0, ROLE_TITLE, "▶");
    draw_text(row, dot, 0, is_loss ? ROLE_BAD | STYLE_BOLD : style, is_loss ? "✗" : "●");

    Label words = words_of(chart, step, event);
    int width = text_width(words.text);
    bool goes_left = dot + 2 + width > row.width && dot - 1 - width >= MARGIN;
    int x = draw_text(row, goes_left ? dot - 1 - width : dot + 2, 0,
                      is_loss          ? ROLE_BAD | STYLE_BOLD | STYLE_REVERSE
                      : is_latest      ? ROLE_TITLE
                      : step->is_minor ? ROLE_DIM
                                       : ROLE_TEXT,
                      words.text);
    x = MAX(x, dot + 1);
    if (belief->is_stale && belief->read_at == step->step)
        x = draw_fitting(row, x + 1, 0, ROLE_CHANGED, label_of(" %s ", _("stale")).text, "");
    if (changes && x + 2 < row.width) {
        draw_repeat(row, x + 1, 0, is_latest ? style : ROLE_BORDER, is_latest ? "━" : "─",
                    row.width);
        draw_text(chart->area, row.width, y, is_latest ? style : ROLE_BORDER, "▶");
    }
}

static void draw_belief(Area row, const Belief *belief)
{
    g_autofree char *text = belief_text(*belief);
    if (!belief->is_stale) {
        draw_fitting(row, 0, 0, ROLE_TEXT, label_of(_("believes %s"), text).text, text);
        return;
    }
    Label value = label_of(" %s ", text);
    int width = text_width(value.text), stale = text_width(_("stale")) + 1, x = 0;
    if (text_width(_("believes")) + 1 + width + stale <= row.width)
        x = draw_text(row, 0, 0, ROLE_TEXT, _("believes")) + 1;
    x = draw_text(row, x, 0, ROLE_CHANGED, width + stale <= row.width ? value.text : text);
    draw_fitting(row, x + 1, 0, ROLE_WARNING | STYLE_BOLD, _("stale"), "!");
}

static void draw_foot(const Chart *chart, Area foot, const Lane *lane)
{
    const Scene *scene = chart->scene;
    const ThreadView *thread = lane->thread;
    Area held = area_take_top(&foot, 1);
    TaskId task = thread->task                                               ? thread->task
                  : thread->call.taken == BRANCH_UNDECIDED && !thread->ended ? thread->call.task
                                                                             : 0;
    if (lane->belief.kind)
        draw_belief(held, &lane->belief);
    else if (task)
        draw_task(scene, held, draw_text(held, 0, 0, ROLE_DIM, _("holds")) + 1, 0, task);
    if (thread_may_step(thread)) {
        Style style = thread->id == scene->picked ? ROLE_KEY : ROLE_DIM;
        const ThreadPoolView *pool = as_thread_pool(&scene->view->pools[thread->last.pool]);
        bool reenters =
            site_is(thread->next, STEP_LOCKS) && pool && pool->main_lock_owner == thread->id;
        const char *next = reenters ? _("mainLock again") : narrate_next(thread->next);
        draw_fitting(foot, 0, 0, style, label_of(_("next: %s"), next).text, next, _("can step"));
        return;
    }
    const char *why = !thread->started ? _("not started") : _("has ended");
    Label wait = label_of(_("waits for %s"), name_of_wait(thread->waits));
    if (thread->ended || !thread->started)
        draw_text(foot, 0, 0, ROLE_DIM, why);
    else
        draw_fitting(foot, 0, 0, ROLE_WARNING, wait.text, C_("task", "waits"));
}

static void draw_present(const Scene *scene, Area area)
{
    const PoolView *pool = scene->pool;
    RunState state = run_state_of(pool->ctl);
    int x = draw_text(area, 0, 0, style_of_state(state) | STYLE_BOLD, run_state_name(state));
    draw_fitting(area, x, 0, ROLE_ACCENT | STYLE_BOLD,
                 label_of(", %s", workers_text(pool->ctl).text).text,
                 label_of(", %d", worker_count_of(pool->ctl)).text);
    if (pool->queued == 0) {
        draw_text(area, 0, 1, ROLE_QUEUED, _("queue empty"));
        return;
    }
    x = draw_text(area, 0, 1, ROLE_QUEUED, _("queue"));
    int room = (area.width - x) / (scene_chip_width(scene) + 1);
    if (pool->queued > room || !as_thread_pool(pool))
        draw_textf(area, x + 1, 1, ROLE_QUEUED, "%d", pool->queued);
    else
        for (int i = 0; i < pool->queued; i++)
            x = draw_task(scene, area, x + 1, 1, queue_view_task(pool_queue(pool, 0), i));
}

void lanes_draw(const Scene *scene, Area area, ClickHandler *clicked, void *self)
{
    Area names = area_take_top(&area, 1), foot = area_take_bottom(&area, FOOT_ROWS);
    Area rule = area_take_bottom(&area, area.height > 2 * FOOT_ROWS + 2);
    int truth_width = area.width >= WIDE_FROM ? WIDE_TRUTH_WIDTH : TRUTH_WIDTH;
    int room = area.width - truth_width - MARGIN, pitch = area.height >= SPACED_FROM_ROWS ? 2 : 1;
    Chart chart = {.scene = scene, .area = area};
    chart.truth = area_part(area, area.width - truth_width, 0, truth_width, area.height);
    lanes_choose(&chart.lanes, scene, room / LANE_LEAST_WIDTH, area.height / pitch);
    // The last lane has no neighbour to write over, so it gets the most.
    int even = room / MAX(chart.lanes.count, 1);
    chart.width =
        CLAMP((room - WORDS_WIDTH) / MAX(chart.lanes.count - 1, 1), MIN(even, BELIEF_WIDTH), even);

    Label now = label_of("%s", C_("lanes", "now"));
    if (scene->view->header->pool_count > 1)
        now = label_of(_("%s, now"), pool_label(&scene->pool->settings));
    draw_names(&chart, names, clicked, self);
    draw_fill(area_inset(rule, 1, 0), ROLE_BORDER, "─");
    draw_right(area_inset(rule, 1, 0), 0, ROLE_DIM, " %s ", now.text);
    for (int i = 0; i < chart.lanes.count; i++) {
        const Lane *lane = &chart.lanes.lanes[i];
        Area column = lane_column(&chart, area, i);
        draw_fill(area_part(column, 1, 0, 1, column.height), style_of_thread(lane->thread->id),
                  "╎");
        draw_foot(&chart, lane_column(&chart, foot, i), lane);
    }
    for (int i = 0; i < chart.lanes.step_count; i++)
        draw_step(&chart, i * pitch, &chart.lanes.steps[i]);
    draw_present(scene, area_take_right(&foot, truth_width));
}
