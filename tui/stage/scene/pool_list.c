// More pools than there are rows for bands: one row for each, with its workers counted. The pools
// in a cycle of waits are joined by a loop on the left.
#include "tui/narration/names.h"
#include "tui/stage/scene/bands.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { LOOP_WIDTH = 3, QUEUE_WIDTH = 12, WORKERS_PERCENT = 30, DONE_WIDTH = 8, LEAST_NOTE = 14 };
enum { MOST_WORKERS_WIDTH = 36 };

static void draw_workers(const Scene *scene, Area area, const PoolView *pool)
{
    int counts[CELL_KINDS] = {0}, needed = 0;
    crowd_count(scene->view, pool, counts);
    for (CellKind kind = 0; kind < CELL_EMPTY; kind++)
        needed += counts[kind] ? text_width(crowd_words(kind, counts[kind]).text) + 3 : 0;
    for (int kind = 0, x = 0; kind < CELL_EMPTY; kind++) {
        if (!counts[kind])
            continue;
        x = crowd_draw_mark(area, x, 0, kind);
        x = 1 + (needed <= area.width
                     ? draw_text(area, x + 1, 0, ROLE_TEXT, crowd_words(kind, counts[kind]).text)
                     : draw_fitting(area, x, 0, ROLE_TEXT, number_text(counts[kind]).text, ""));
    }
}

// The pool that it waits for, in a cycle if there is one; or -1.
static int awaited_pool(const Scene *scene, const WaitGraph *waits, int from)
{
    int found = -1;
    for (int to = 0; to < scene->view->header->pool_count; to++)
        if (waits->between[from][to].count && (found < 0 || waits->between[from][to].is_in_cycle))
            found = to;
    return found;
}

static void draw_note(const Scene *scene, Area area, const PoolView *pool, const WaitGraph *waits)
{
    int to = awaited_pool(scene, waits, pool->id);
    RunState state = run_state_of(pool->ctl);
    if (state != STATE_RUNNING)
        area_take_left(
            &area,
            draw_text(area, 0, 0, style_of_state(state) | STYLE_BOLD, run_state_name(state)) + 1);
    if (to >= 0) {
        const char *name = pool_label(&scene->view->pools[to].settings);
        Label words = label_of(_("waits for %s"), name);
        bool is_in_cycle = waits->between[pool->id][to].is_in_cycle;
        draw_fitting(area, 0, 0, is_in_cycle ? ROLE_BAD | STYLE_BOLD : ROLE_WARNING,
                     is_in_cycle ? label_of(_("deadlock: %s"), words.text).text : words.text,
                     words.text, label_of("→ %s", name).text);
        return;
    }
    for (int fate = FATE_FAILED; fate < FATE_COUNT; fate++) {
        ShortText count = count_text(pool->fate_counts[fate]);
        if (pool->fate_counts[fate])
            area_take_left(&area,
                           1 + draw_fitting(area, 0, 0, style_of_fate(fate),
                                            label_of("%s %s", name_of_fate(fate), count.text).text,
                                            label_of("%s%s", glyph_of_fate(fate), count.text).text,
                                            ""));
    }
}

static void draw_row(const Scene *scene, Area row, const PoolView *pool, const WaitGraph *waits)
{
    int name_width = MIN(pools_name_width(scene->view->header) + 2, row.width / 3);
    draw_textf(area_take_left(&row, name_width), 0, 0,
               pool == scene->pool ? ROLE_ACCENT | STYLE_BOLD | STYLE_REVERSE : ROLE_TITLE, " %s ",
               pool_label(&pool->settings));
    area_take_left(&row, 1);
    if (!view_has_made(scene->view, pool)) {
        draw_text(row, 0, 0, ROLE_DIM, _("not made yet"));
        return;
    }
    ShortText queued = count_text(pool->queued);
    draw_fitting(area_take_left(&row, QUEUE_WIDTH), 0, 0,
                 pool->queued ? ROLE_QUEUED | STYLE_BOLD : ROLE_DIM,
                 label_of("%s %s", _("queue"), queued.text).text, queued.text);
    draw_workers(scene,
                 area_take_left(&row, MIN(row.width * WORKERS_PERCENT / 100, MOST_WORKERS_WIDTH)),
                 pool);
    int64_t done = pool->fate_counts[FATE_COMPLETED];
    if (row.width >= DONE_WIDTH + LEAST_NOTE)
        draw_fitting(area_take_left(&row, DONE_WIDTH + 1), 1, 0, done ? ROLE_GOOD : ROLE_DIM,
                     label_of("✓ %s", count_text(done).text).text, "✓");
    draw_note(scene, area_inset(row, 1, 0), pool, waits);
}

static void draw_loop(const Scene *scene, Area area, const WaitGraph *waits, int first)
{
    int top = NO_Y;
    for (int y = 0; y < area.height && first + y < scene->view->header->pool_count; y++) {
        int to = awaited_pool(scene, waits, first + y);
        if (to < 0 || !waits->between[first + y][to].is_in_cycle)
            continue;
        top = top == NO_Y ? area.y + y : top;
        int right = area.x + LOOP_WIDTH - 1;
        track_draw(scene,
                   PATH({right, top}, {area.x, top}, {area.x, area.y + y}, {right, area.y + y}),
                   ROLE_BAD, STROKE_HEAVY);
    }
}

// With too few rows even for that, it shows the page that has the pool in focus.
void pool_list_draw(const Scene *scene, Area area, const WaitGraph *waits)
{
    int count = scene->view->header->pool_count, first = 0;
    if (area.height == 0)
        return;
    if (count > area.height && area.height > 1) {
        Area last = area_take_bottom(&area, 1);
        first = MIN(scene->pool->id / area.height * area.height, count - area.height);
        draw_textf(last, LOOP_WIDTH + 1, 0, ROLE_DIM, _("pools %d to %d of %d"), first + 1,
                   first + area.height, count);
    }
    area.height = MIN(area.height, count);
    draw_loop(scene, area, waits, first);
    area_take_left(&area, LOOP_WIDTH);
    for (int y = 0; y < area.height; y++)
        draw_row(scene, area_row(area, y), &scene->view->pools[first + y], waits);
}
