// A ForkJoinPool's way in. Each worker has a deque beside its seat, with the newest task nearest.
// A thief takes the oldest, from the far end, by the track on the left.
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

static Area lane_at(const Machine *machine, int y)
{
    int x = machine->queue.x;
    return scene_area(machine->scene, x, y, machine->gutter_x - x, 1);
}

static void place(const Machine *machine, Area *lane, QueuedTask task)
{
    scene_place(machine->scene, (Chip){.task = task.task,
                                       .area = area_take_left(lane, machine->chip_width),
                                       .ways = WAY_QUEUE,
                                       .is_cancelled = task.cancelled});
    area_take_left(lane, 1);
}

// A long one shows its ends, and counts the rest.
static void draw_tasks(const Machine *machine, Area *lane, const QueueView *deque)
{
    int size = queue_view_size(deque), slots = (lane->width + 1) / (machine->chip_width + 1);
    int oldest = size <= slots ? size : MAX((slots - 1) / 2, 1);
    for (int i = 0; i < MIN(oldest, slots); i++)
        place(machine, lane, queue_view_at(deque, i));
    if (size <= slots || slots < 2)
        return;
    int newest = slots - 1 - oldest;
    Area gap = area_take_left(lane, machine->chip_width + 1);
    draw_fitting(gap, 0, 0, ROLE_QUEUED | STYLE_BOLD, label_of("+%d", size - oldest - newest).text,
                 "···");
    for (int i = size - newest; i < size; i++)
        place(machine, lane, queue_view_at(deque, i));
}

static void draw_submissions(const Machine *machine)
{
    Area lane = lane_at(machine, machine->road.y);
    draw_right(lane, 0, ROLE_DIM, " %s ", _("handed in"));
    lane.width -= text_width(_("handed in")) + 2;
    for (int i = 0; i < MIN(SUBMISSION_QUEUES, pool_queue_count(machine->pool)); i++)
        draw_tasks(machine, &lane, pool_queue(machine->pool, i));
}

static void light_focus(const Machine *machine)
{
    const Scene *scene = machine->scene;
    const Event *focus = scene->focus;
    int y = seat_y(machine, focus->thread), x = machine->road_x, wall = machine->frame.x - 1;
    Style style = style_of_task(focus->task);
    if (y == NO_Y)
        return;
    if (event_is_steal(focus)) {
        int from = focus->other ? seat_y(machine, focus->other) : machine->road.y;
        if (from != NO_Y)
            track_draw(scene, PATH({machine->queue.x - 1, from}, {x, from}, {x, y}, {wall, y}),
                       style, STROKE_HEAVY);
        scene_text(scene, (Point){wall, y}, style | STYLE_BOLD, "▶");
        if (focus->other)
            draw_centered(lane_at(machine, y), 0, ROLE_TITLE, _(" #%u is stolen "), focus->task);
    } else if (focus->kind == FACT_DEQUEUED || focus->kind == FACT_QUEUED) {
        track_draw(scene, PATH({machine->gutter_x, y}, {wall, y}), style, STROKE_HEAVY);
        bool forks = focus->kind == FACT_QUEUED;
        scene_text(scene, (Point){forks ? machine->gutter_x : wall, y}, style | STYLE_BOLD,
                   forks ? "◀" : "▶");
    }
}

static void add_entrance(const Machine *machine)
{
    const Event *focus = machine->scene->focus;
    const Caller *caller = caller_of(machine, focus->thread);
    Entrance entrance = {.task = focus->task,
                         .from = caller ? caller_hand(machine, caller)
                                        : (Point){machine->frame.x, seat_y(machine, focus->thread)},
                         .ways = WAY_QUEUE};
    if (is_in_focus(machine, FACT_QUEUED))
        g_array_append_val(machine->scene->placements->entrances, entrance);
}

void deques_draw(const Machine *machine)
{
    const Scene *scene = machine->scene;
    const Seating *seating = &machine->seating;
    int x = machine->road_x, top = machine->road.y;
    callers_draw_tracks(machine);
    track_add(scene, PATH({x, top}, {machine->gutter_x - 2, top}), WAY_QUEUE);
    for (int i = 0; i < seating->count; i++) {
        int y = centre_of(seating->seats[i].area).y;
        track_add(scene, PATH({x, top}, {x, y}, {machine->frame.x - 1, y}), WAY_QUEUE);
    }
    scene_text(scene, (Point){x, top}, ROLE_BORDER, seating->count ? "├" : "╰");
    light_focus(machine);
    add_entrance(machine);
    draw_submissions(machine);
    if (seating->count == 0) {
        draw_centered(machine->road, machine->road.height / 2, ROLE_QUEUED,
                      _("%d tasks in the deques"), machine->pool->queued);
        return;
    }
    Area heading = lane_at(machine, centre_of(seating->seats[0].area).y - 1);
    if (heading.y > top) {
        int end =
            draw_fitting(heading, 0, 0, ROLE_DIM, _("each worker's deque: oldest"), _("oldest"));
        if (end + text_width(_("newest")) + 1 < heading.width)
            draw_right(heading, 0, ROLE_DIM, "%s", _("newest"));
    }
    for (int i = 0; i < MIN(seating->workers, seating->count); i++) {
        Area lane = lane_at(machine, centre_of(seating->seats[i].area).y);
        draw_tasks(machine, &lane, pool_queue(machine->pool, seating->seats[i].worker->deque));
    }
}
