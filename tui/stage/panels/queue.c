// The work queue: a slot for each task, with the head at the right, or a gauge with its two ends.
#include "tui/narration/names.h"
#include "tui/stage/panels/big_text.h"
#include "tui/stage/panels/panel.h"
#include "tui/stage/panels/waits.h"
#include "tui/text/text.h"

#include <math.h>

enum { ARROW_WIDTH = 1, SHOWN_WAITERS = 6 };

static const char *class_of(const PoolSpec *pool)
{
    if (pool->queue == QUEUE_SYNC)
        return "SynchronousQueue";
    return pool->queue == QUEUE_ARRAY ? "ArrayBlockingQueue" : "LinkedBlockingQueue";
}

static bool just_refused(const View *view)
{
    return event_asks(&view->last, GATE_QUEUE) && view->last.gate.verdict == RESULT_FULL;
}

static Area draw_frame(Area area, const View *view)
{
    const PoolSpec *pool = &view_first_pool(view)->settings;
    ShortText size = count_text(view_first_pool(view)->queued);
    g_autofree char *title =
        g_strdup_printf(_("Queue %s/%s"), size.text,
                        pool->capacity == UNBOUNDED ? "∞" : count_text(pool->capacity).text);
    bool fits = text_width(title) + FRAME_COLUMNS <= area.width;
    Area inside = draw_box(area, just_refused(view) ? ROLE_BAD : ROLE_BORDER,
                           fits ? title : C_("panel", "Queue"));
    static const char *const kinds[] = {
        [QUEUE_LINKED] = "linked", [QUEUE_ARRAY] = "array", [QUEUE_SYNC] = "sync"};
    const char *kind = pool->grows_first ? "eager" : kinds[pool->queue];
    bool in_full = !pool->grows_first && text_width(class_of(pool)) + FRAME_COLUMNS <= area.width;
    draw_box_note(area, ROLE_DIM, in_full ? class_of(pool) : kind);
    return inside;
}

static void place_queued(Area area, int x, int y, const Scene *scene, int index)
{
    QueuedTask queued = queue_view_at(pool_queue(view_first_pool(scene->view), 0), index);
    if (queued.cancelled) {
        // It has an outcome already, and the chip has gone there.
        draw_centered(area_part(area, x, y, scene_chip_width(scene), 1), 0, ROLE_STRUCK, "×%u",
                      (unsigned)queued.task);
        return;
    }
    scene_place_task(scene, area, x, y, (Chip){.task = queued.task, .style = ROLE_QUEUED});
}

static void draw_empty_slot(Area slot)
{
    draw_text(slot, 0, 0, ROLE_BORDER, "[");
    draw_text(slot, slot.width - 1, 0, ROLE_BORDER, "]");
}

// Row after row from the right, so that the head is next to the workers.
static void draw_slots(Area area, const Scene *scene, int slots, int across)
{
    int width = scene_chip_width(scene);
    int rows = (slots + across - 1) / across;
    int pitch = area.height >= 2 * rows ? 2 : 1;
    across = MIN(across, slots);
    area = area_centered(area, across * (width + 1) + 1 + 2 * ARROW_WIDTH, (rows - 1) * pitch + 1);
    int right = area.width - ARROW_WIDTH - (area.width > across * (width + 1) + ARROW_WIDTH);
    int x = 0;
    for (int i = 0; i < slots; i++) {
        x = right - (i % across + 1) * (width + 1) + 1;
        int y = i / across * pitch;
        if (i == slots - 1 && slots < view_first_pool(scene->view)->settings.capacity)
            draw_fill(area_part(area, x, y, width, 1), ROLE_BORDER, "·");
        else
            draw_empty_slot(area_part(area, x, y, width, 1));
        if (i < view_first_pool(scene->view)->queued)
            place_queued(area, x, y, scene, i);
    }
    draw_text(area, area.width - 1, 0, ROLE_DIM, "→");
    draw_text(area, MAX(x - 2, 0), area.height - 1, ROLE_DIM, "→");
}

// An unbounded queue is measured by powers of ten, so that it grows visibly and is never full.
static double gauge_level(int size, int capacity)
{
    return capacity == UNBOUNDED ? log(size) / log(capacity) : (double)size / capacity;
}

static void draw_gauge(Area area, const Scene *scene)
{
    enum { GAUGE_ROWS = 4 };
    const View *view = scene->view;
    int size = view_first_pool(view)->queued;
    int capacity = view_first_pool(view)->settings.capacity;
    area = area_centered(area, area.width, GAUGE_ROWS);
    int x = area.width - ARROW_WIDTH - scene_chip_width(scene);
    draw_text(area, area.width - 1, 0, ROLE_DIM, "→");
    place_queued(area, x, 0, scene, 0);
    draw_thin_bar(area_part(area, 1, 2, area.width - 2, 1),
                  size >= capacity ? ROLE_BAD : ROLE_QUEUED, gauge_level(size, capacity));
    draw_centered(area, 1, ROLE_TITLE, "%s", count_text(size).text);
    draw_text(area, 0, area.height - 1, ROLE_DIM, "→");
    place_queued(area, ARROW_WIDTH, area.height - 1, scene, size - 1);
}

static void draw_waiters(Area row, const View *view)
{
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread->waits == WAIT_QUEUE && !thread->ended && ++count <= SHOWN_WAITERS)
            g_string_append_printf(names, " w%u", thread_number(thread->id));
    }
    if (count == 0)
        return;
    g_string_prepend(names, _("idle:"));
    if (count > SHOWN_WAITERS || text_width(names->str) > row.width)
        g_string_printf(names, _("%d idle"), count);
    draw_centered(row, 0, ROLE_DIM, "%s", names->str);
}

static void draw_hand_off(Area area)
{
    area = area_centered(area, area.width, 3);
    draw_centered(area, 0, ROLE_DIM, "%s", _("no slots"));
    draw_centered(area, 1, ROLE_QUEUED, "→ ┄┄┄┄ →");
    draw_centered(area, 2, ROLE_DIM, "%s", _("hand-off"));
}

static void draw(Area area, const Scene *scene)
{
    const View *view = scene->view;
    int size = view_first_pool(view)->queued;
    int capacity = view_first_pool(view)->settings.capacity;
    Area inside = draw_frame(area, view);
    Headline headline = {.label = C_("panel", "Queue"),
                         .style = ROLE_QUEUED,
                         .rows_kept = FLOW_MIN_ROWS - FRAME_ROWS};
    if (capacity == UNBOUNDED)
        draw_headline(&inside, scene, headline, "%d", size);
    else
        draw_headline(&inside, scene, headline, "%d/%d", size, capacity);
    if (scene->placements)
        scene->placements->wall = area_part(inside, 0, inside.height / 2, inside.width, 1);

    int across = (inside.width - 2 * ARROW_WIDTH + 1) / (scene_chip_width(scene) + 1);
    int room = across * (inside.height - 1);
    if (size > room) {
        draw_gauge(inside, scene);
        return;
    }
    draw_waiters(area_take_bottom(&inside, 1), view);
    if (capacity == 0)
        draw_hand_off(inside);
    else if (room > 0)
        draw_slots(inside, scene, MIN(capacity, room), across);
}

static bool spotlights(const View *view G_GNUC_UNUSED, const Event *event)
{
    return event->kind == FACT_QUEUED || event->kind == FACT_PURGED ||
           event->kind == FACT_DRAINED ||
           (event->kind == FACT_DEQUEUED && event->queue.how == DEQUEUE_DISPLACED);
}

const Panel queue_panel = {
    .name = "queue",
    .draw = draw,
    .only_for = EXECUTOR_BIT(EXECUTOR_THREAD_POOL),
    .band = BAND_FLOW,
    .least_width = 14,
    .weight = 4,
    .spotlights = spotlights,
};
