// What became of the tasks: how many met each fate, the latest ones, and why the last was refused.
#include "tui/narration/names.h"
#include "tui/stage/panels/big_text.h"
#include "tui/stage/panels/panel.h"
#include "tui/text/text.h"
#include "tui/widgets/prose.h"

// The pool's refusals, whatever the policy then did, stand in for FATE_REJECTED.
static int64_t count_of(const View *view, Fate fate)
{
    return fate == FATE_REJECTED ? view_first_pool(view)->rejection_count
                                 : view_first_pool(view)->fate_counts[fate];
}

// Rejections are always shown, apart from these.
static bool is_listed(const View *view, Fate fate)
{
    return fate == FATE_COMPLETED || (fate != FATE_REJECTED && count_of(view, fate) > 0);
}

static Style count_style(const View *view, Fate fate)
{
    bool fresh =
        view->last.fate == fate || (fate == FATE_REJECTED && view->last.kind == FACT_REFUSED);
    if (fresh)
        return ROLE_CHANGED;
    return count_of(view, fate) > 0 ? style_of_fate(fate) | STYLE_BOLD : ROLE_DIM;
}

static char *tally_text(const View *view, Fate fate)
{
    return g_strdup_printf("%s %s %s", glyph_of_fate(fate), name_of_fate(fate),
                           count_text(count_of(view, fate)).text);
}

// A refused task bounces off the pool, and never travels through it.
static bool was_refused(const View *view, const Outcome *outcome)
{
    if (outcome->fate == FATE_REJECTED)
        return true;
    return outcome->fate == FATE_DISCARDED &&
           view_first_pool(view)->settings.policy.kind != POLICY_DISCARD_OLDEST;
}

static int place_outcome(Area area, int x, const Scene *scene, const Outcome *outcome)
{
    Chip chip = {.task = outcome->task, .style = style_of_fate(outcome->fate)};
    return scene_place_task(scene, area, x, 0, chip);
}

static void place_latest(Area row, const Scene *scene, Fate fate)
{
    int x = 0;
    const Outcome *outcome;
    for (int age = 0; (outcome = pool_outcome(view_first_pool(scene->view), age)); age++) {
        if (x + scene_chip_width(scene) > row.width)
            return;
        if (outcome->fate == fate && !was_refused(scene->view, outcome))
            x = place_outcome(row, x, scene, outcome) + 1;
    }
}

static int draw_refused_task(Area area, int x, const Scene *scene, const Call *call)
{
    int end = draw_textf(area, x, 0, ROLE_BAD | STYLE_BOLD, "#%u", call->task);
    scene_offer(scene, area_part(area, x, 0, end - x, 1),
                (Selection){.kind = SELECTED_TASK, .task = call->task});
    return end;
}

// Stored tasks have no fate yet, but a reader looks for them here.
static char *stored_text(const View *view)
{
    return g_strdup_printf(_("stored %s"), count_text(pool_stored(view_first_pool(view))).text);
}

// One row has room for one task, and it stands beside the count that it belongs to.
static Fate newest_fate(const View *view)
{
    const Outcome *outcome;
    for (int age = 0; (outcome = pool_outcome(view_first_pool(view), age)); age++)
        if (!was_refused(view, outcome))
            return outcome->fate;
    return FATE_COMPLETED;
}

static void draw_one_row(Area row, const Scene *scene)
{
    const View *view = scene->view;
    row = area_inset(row, 1, 0);
    Fate newest = newest_fate(view);
    for (int fate = FATE_COMPLETED; fate < FATE_COUNT; fate++) {
        if (!is_listed(view, fate))
            continue;
        if (fate == (int)newest)
            place_latest(area_take_right(&row, scene_chip_width(scene)), scene, newest);
        g_autofree char *tally = tally_text(view, fate);
        draw_text(area_take_right(&row, text_width(tally) + 2), 1, 0, count_style(view, fate),
                  tally);
    }
    if (pool_stored(view_first_pool(view)) > 0) {
        g_autofree char *stored = stored_text(view);
        draw_text(area_take_right(&row, text_width(stored) + 2), 1, 0, ROLE_WARNING, stored);
    }
    g_autofree char *tally = tally_text(view, FATE_REJECTED);
    int x = draw_text(row, 0, 0, count_style(view, FATE_REJECTED), tally);
    const Call *latest = pool_rejection(view_first_pool(view), 0);
    if (!latest)
        return;
    x = draw_refused_task(row, x + 2, scene, latest) + 1;
    const char *reason = name_of_refusal(latest->reason);
    if (x + text_width(reason) <= row.width)
        x = draw_text(row, x, 0, ROLE_TEXT, reason);
    if (!pool_steals(view_first_pool(view)) &&
        x + text_width(policy_class(latest->policy)) + 3 <= row.width)
        draw_textf(row, x, 0, ROLE_DIM, " → %s", policy_class(latest->policy));
}

static void draw_refusals(Area *area, const Scene *scene)
{
    const Call *latest = pool_rejection(view_first_pool(scene->view), 0);
    Area row = area_take_top(area, 1);
    int x = 0;
    const Call *call;
    for (int age = 0; (call = pool_rejection(view_first_pool(scene->view), age)); age++) {
        if (x + scene_chip_width(scene) <= row.width)
            x = draw_refused_task(row, x, scene, call) + 1;
    }
    int rows = draw_prose(*area, ROLE_TEXT, name_of_refusal(latest->reason));
    area_take_top(area, rows);
    if (!pool_steals(view_first_pool(scene->view)))
        draw_text(area_take_top(area, 1), 0, 0, ROLE_DIM, policy_class(latest->policy));
}

static void draw_tally(Area row, const View *view, Fate fate)
{
    Style style = count_style(view, fate);
    int count_left = draw_right(row, 0, style, "%s", count_text(count_of(view, fate)).text);
    draw_textf(area_take_left(&row, count_left - 1), 0, 0,
               style == ROLE_CHANGED ? style_of_fate(fate) | STYLE_BOLD : style, "%s %s",
               glyph_of_fate(fate), name_of_fate(fate));
}

static void draw_boxed(Area area, const Scene *scene)
{
    enum { WIDEST = 44, INDENT = 2 };
    const View *view = scene->view;
    Area inside = area_inset(draw_box(area, ROLE_BORDER, _("Outcomes")), 1, 0);
    const Outcome *latest = pool_outcome(view_first_pool(view), 0);
    if (latest) {
        g_autofree char *label =
            g_strdup_printf("%s %s #", glyph_of_fate(latest->fate), name_of_fate(latest->fate));
        draw_headline(&inside, scene,
                      (Headline){.label = label,
                                 .style = style_of_fate(latest->fate),
                                 .rows_kept = FLOW_MIN_ROWS},
                      "%u", latest->task);
    }
    inside = area_centered(inside, MIN(inside.width, WIDEST), inside.height);

    int tallies_left = 1 + (pool_stored(view_first_pool(view)) > 0);
    for (int fate = FATE_COMPLETED; fate < FATE_COUNT; fate++)
        tallies_left += is_listed(view, fate);
    for (int fate = FATE_COMPLETED; fate < FATE_COUNT; fate++) {
        if (!is_listed(view, fate))
            continue;
        draw_tally(area_take_top(&inside, 1), view, fate);
        bool has_chips = fate != FATE_DISCARDED ||
                         view_first_pool(view)->settings.policy.kind == POLICY_DISCARD_OLDEST;
        if (inside.height > --tallies_left && has_chips)
            place_latest(area_part(area_take_top(&inside, 1), INDENT, 0, inside.width, 1), scene,
                         fate);
    }
    if (pool_stored(view_first_pool(view)) > 0) {
        g_autofree char *stored = stored_text(view);
        draw_text(area_take_top(&inside, 1), 0, 0, ROLE_WARNING, stored);
    }
    draw_tally(area_take_top(&inside, 1), view, FATE_REJECTED);
    area_take_left(&inside, INDENT);
    if (pool_rejection(view_first_pool(view), 0))
        draw_refusals(&inside, scene);
}

static void draw(Area area, const Scene *scene)
{
    if (area.height == 1)
        draw_one_row(area, scene);
    else
        draw_boxed(area, scene);
}

// The queue shows better that its head was dropped, and the tree how each part ended.
static bool spotlights(const View *view, const Event *event)
{
    return event->fate && event->kind != FACT_DEQUEUED &&
           view_first_pool(view)->settings.executor != EXECUTOR_FORK_JOIN;
}

const Panel outcomes_panel = {
    .name = "outcomes",
    .draw = draw,
    .band = BAND_TALLY,
    .least_width = 22,
    .weight = 2,
    .spotlights = spotlights,
};
