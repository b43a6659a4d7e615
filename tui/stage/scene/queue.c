#include "tui/narration/names.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { TALL_CHIP_ROWS = 3, TALL_CHIP_EXTRA = 2, ROWS_FOR_TALL_CHIPS = 4, LEAST_WIDTH = 13 };
enum { MERGED_SHOWN = 24, LEAST_NAMED_SLOTS = 2, LEAST_NAMED_IN_MACHINE = 3 };

typedef struct {
    Area lane; // between the walls
    int chip_width, pitch, slots;
    bool is_named; // and so wide that the spare columns belong at the tail
} Slots;

typedef struct {
    const char *title;
    const QueueView *tasks; // the first of them, at least
    int size, capacity;
} QueuePicture;

static Slots slots_of(const Machine *machine, int capacity)
{
    Area column = machine->queue;
    int y = machine->track_y[BRANCH_QUEUE], width = machine->chip_width, rows = 1;
    bool has_rows = y - machine->track_y[BRANCH_CORE] >= ROWS_FOR_TALL_CHIPS &&
                    machine->track_y[BRANCH_REJECT] - y >= TALL_CHIP_ROWS;
    int tall = MAX(width + TALL_CHIP_EXTRA, scene_task_name_width(machine->scene));
    int named = scene_named_chip_width(machine->scene);
    int least_named = machine->is_band ? LEAST_NAMED_SLOTS : LEAST_NAMED_IN_MACHINE;
    int least_tall = machine->scene->plan.name_width ? least_named : 4;
    // The machine is about how many tasks wait, and how many more could, so names give way to that.
    int needed = machine->is_band        ? CLAMP(machine->pool->queued, 1, LEAST_NAMED_SLOTS)
                 : capacity == UNBOUNDED ? CLAMP(machine->pool->queued, 1, least_named)
                                         : CLAMP(capacity, 1, least_named);
    if (has_rows && MIN(capacity, least_tall) * (tall + 1) < column.width) {
        width = tall;
        rows = TALL_CHIP_ROWS;
    } else if (needed * (named + 1) <= column.width + 1) {
        width = named;
    } else if (capacity > 0 && !machine->is_band) { // as wide as names on the wall can be
        width = MAX(width,
                    MIN(scene_task_name_width(machine->scene), (column.width + 1) / capacity - 1));
    }
    int slots = MIN(capacity, (column.width + 1) / (width + 1));
    int used = capacity > slots ? column.width : MAX(slots * (width + 1) + 1, LEAST_WIDTH);
    used = MIN(used, column.width);
    return (Slots){.lane = scene_area(machine->scene, column.x + (column.width - used) / 2,
                                      y - rows / 2, used, rows),
                   .chip_width = width,
                   .pitch = width + 1,
                   .slots = slots,
                   .is_named = machine->scene->plan.name_width > 0};
}

ColumnSpan queue_span(const Machine *machine, int capacity)
{
    Area lane = slots_of(machine, capacity).lane;
    return (ColumnSpan){.start = lane.x, .end = lane.x + lane.width};
}

// From the head.
static Area slot_at(const Slots *slots, int index)
{
    int spare = slots->lane.width - (slots->slots * slots->pitch - 1);
    int end =
        slots->lane.width - (slots->is_named ? MIN(spare, 1) : spare / 2) - index * slots->pitch;
    return area_part(slots->lane, end - slots->chip_width, 0, slots->chip_width,
                     slots->lane.height);
}

static bool has_walls(const Machine *machine)
{
    return machine->track_y[BRANCH_QUEUE] - machine->track_y[BRANCH_CORE] >= 2;
}

// Where names stand that the chips have no room for: under the lower wall if that row is free, or
// else on the wall if every slot is in sight. NO_Y for neither.
static int row_of_names(const Machine *machine, const Slots *slots, int capacity)
{
    int wall = slots->lane.y + 1;
    if (!slots->is_named || machine->is_band || !has_walls(machine) || slots->lane.height > 1 ||
        slots->chip_width >= scene_named_chip_width(machine->scene))
        return NO_Y;
    if (!(machine->scene->plan.parts & PART_GATES) && wall + 1 < machine->track_y[BRANCH_REJECT])
        return wall + 1;
    return capacity <= slots->slots ? wall : NO_Y;
}

static void draw_name(const Machine *machine, Area slot, int y, TaskId task)
{
    const char *name = view_task_name(machine->scene->view, task);
    if (y != NO_Y && name && text_width(name) <= slot.width)
        draw_centered(scene_area(machine->scene, slot.x, y, slot.width, 1), 0, style_of_task(task),
                      "%s", name);
}

static void draw_walls(const Machine *machine, const Slots *slots, QueuePicture queue, int names_y)
{
    Area lane = slots->lane;
    if (!has_walls(machine))
        return;
    Area top = scene_area(machine->scene, lane.x, lane.y - 1, lane.width, 1);
    Area bottom = scene_area(machine->scene, lane.x, lane.y + lane.height, lane.width, 1);
    bool is_full = queue.capacity > 0 && queue.size >= queue.capacity;
    Style style = is_full ? ROLE_WARNING : ROLE_QUEUED;
    draw_fill(top, style, "─");
    draw_fill(bottom, style, "─");
    // Bits of wall between the names would join them into one word.
    if (names_y == bottom.y && queue.size > 0)
        draw_fill(area_part(bottom, slot_at(slots, queue.size - 1).x - lane.x, 0, lane.width, 1),
                  style, " ");
    if (queue.capacity == UNBOUNDED) {
        draw_text(top, 0, 0, style, "┄┄┄");
        draw_text(bottom, 0, 0, style, "┄┄┄");
        draw_box_note(bottom, ROLE_DIM, _("no limit"));
    } else if (queue.capacity > slots->slots) {
        int filled =
            (int)(((int64_t)queue.size * lane.width + queue.capacity - 1) / queue.capacity);
        draw_fill(area_take_right(&bottom, filled), style, "━");
    } else if (is_full && names_y != bottom.y) {
        draw_centered(bottom, 0, style, " %s ", C_("queue", "full"));
    }
    Label count = label_of("%s/%s", count_text(queue.size).text, limit_text(queue.capacity).text);
    if (queue.capacity == UNBOUNDED || queue.capacity == 0)
        count = label_of("%s", count_text(queue.size).text);
    Label title = label_of(" %s %s ", queue.title, count.text);
    if (is_full && names_y == bottom.y)
        title = label_of(" %s ", C_("queue's title", "queue full"));
    if (queue.capacity == 0)
        title = label_of(" %s ", queue.title);
    if (text_width(count.text) > top.width)
        count = label_of("%s", count_text(queue.size).text);
    if (text_width(title.text) + 1 == top.width) // a wall on one side only looks like a dash
        draw_fill(top, style, " ");
    draw_centered(top, 0, style | STYLE_BOLD, "%s",
                  text_width(title.text) <= top.width ? title.text : count.text);
}

static void place(const Machine *machine, Area slot, QueuedTask task, bool is_hidden)
{
    scene_place(machine->scene, (Chip){.task = task.task,
                                       .area = slot,
                                       .ways = WAY_QUEUE,
                                       .is_hidden = is_hidden,
                                       .is_cancelled = task.cancelled});
}

// A long queue shows its head, its tail, and how many lie between.
static void draw_picture(const Machine *machine, QueuePicture queue)
{
    Slots slots = slots_of(machine, queue.capacity);
    int middle = slots.lane.height / 2, known = queue_view_size(queue.tasks);
    draw_fill(slots.lane, ROLE_TEXT, " ");
    int names_y = row_of_names(machine, &slots, queue.capacity);
    draw_walls(machine, &slots, queue, names_y);
    if (queue.capacity == 0)
        draw_centered(slots.lane, middle, ROLE_DIM, "%s", _("hand-off"));
    bool overflows = queue.size > slots.slots;
    bool shows_tail = overflows && slots.slots > 2 && known == queue.size;
    int heads = overflows ? slots.slots - 1 - shows_tail : queue.size;
    for (int i = 0; i < MIN(heads, known); i++) {
        place(machine, slot_at(&slots, i), queue_view_at(queue.tasks, i), false);
        draw_name(machine, slot_at(&slots, i), names_y, queue_view_task(queue.tasks, i));
    }
    for (int i = queue.size; i < slots.slots && queue.capacity != UNBOUNDED; i++)
        draw_fill(area_row(slot_at(&slots, i), middle), ROLE_BORDER, "░");
    if (overflows && heads >= 0) {
        Label more = label_of("+%d", queue.size - heads - shows_tail);
        Area slot = slot_at(&slots, heads);
        draw_centered(slot, middle, ROLE_QUEUED | STYLE_BOLD, "%s",
                      text_width(more.text) <= slot.width ? more.text : "···");
        if (known > 0 && known == queue.size)
            place(machine, slot_at(&slots, slots.slots - 1), queue_view_at(queue.tasks, known - 1),
                  !shows_tail);
    }
}

void queue_draw(const Machine *machine)
{
    const PoolView *pool = machine->pool;
    draw_picture(machine, (QueuePicture){.title = _("queue"),
                                         .tasks = pool_queue(pool, 0),
                                         .size = pool->queued,
                                         .capacity = pool->settings.capacity});
}

void queue_draw_merged(const Machine *machine, const char *title)
{
    const PoolView *pool = machine->pool;
    QueueView merged = {0};
    for (int i = 0; i < pool_queue_count(pool); i++)
        for (int at = 0; at < queue_view_size(pool_queue(pool, i)); at++)
            if (queue_view_size(&merged) < MERGED_SHOWN)
                queue_view_push(&merged, queue_view_task(pool_queue(pool, i), at));
            else
                break;
    draw_picture(machine, (QueuePicture){.title = title,
                                         .tasks = &merged,
                                         .size = pool->queued,
                                         .capacity = UNBOUNDED});
    queue_view_clear(&merged);
}
