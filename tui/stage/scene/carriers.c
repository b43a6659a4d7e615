// Virtual threads go round: ready, mounted on a carrier, parked, and ready again.
#include "tui/narration/names.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/machine.h"
#include "tui/stage/scene/waits.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { PARKED_WIDTH = 8, READY_ROWS = 3 };

static Label wait_of(const Machine *machine, const Parked *parked)
{
    if (parked->waits == WAIT_RESOURCE)
        return label_of("%s", header_resource(machine->scene->view->header, parked->what).name);
    if (parked->waits == WAIT_FUTURE)
        return label_of("→ #%d", parked->what);
    TimedWait wait = {.since = parked->since, .deadline = parked->deadline};
    return label_of("%s", time_left_text(machine->scene, wait).text);
}

// To the scale of the most that there have been.
static void draw_parked_crowd(Area area, const VirtualView *virtual)
{
    Area note = area.height > 1 ? area_take_bottom(&area, 1) : (Area){0};
    int room = MAX(area.width * area.height, 1), each = (virtual->most_parked + room - 1) / room;
    for (int cell = 0; cell * each < virtual->parked_count; cell++)
        area_put(area, cell % area.width, cell / area.width, ROLE_QUEUED, U'▪');
    if (each > 1)
        draw_fitting(note, 0, 0, ROLE_DIM, label_of(_("a mark is %d"), each).text, "");
}

static void draw_parked(const Machine *machine, Area box)
{
    const VirtualView *virtual = as_virtual(machine->pool);
    bool is_lit = is_in_focus(machine, FACT_PARKED) && !machine->scene->focus->park.is_pinned;
    Area area = area_inset(draw_frame(box, is_lit ? ROLE_TITLE : ROLE_DIM, FRAME_PLAIN), 1, 0);
    Label title = label_of(_(" parked %s "), count_text(virtual->parked_count).text);
    int x = draw_text(box, 1, 0, ROLE_QUEUED | STYLE_BOLD, title.text);
    draw_fitting(area_inset(box, 1, 0), x, 0, ROLE_DIM, _(" no carrier needed "), "");
    int pitch = machine->chip_width + PARKED_WIDTH;
    if (virtual->most_parked > area.width / pitch * area.height)
        pitch = machine->chip_width + 1;
    int columns = area.width / pitch;
    if (virtual->parked_count > MIN(columns * area.height, virtual->parked_kept)) {
        if (area.width > 0)
            draw_parked_crowd(area, virtual);
        return;
    }
    for (int i = 0; i < virtual->parked_kept; i++) {
        Area cell = area_part(area, i / area.height * pitch, i % area.height, pitch, 1);
        track_lay(machine->scene, PATH({machine->road_x, cell.y}, {machine->gutter_x, cell.y}),
                  WAY_OUT);
        scene_place(machine->scene, (Chip){.task = virtual->parked[i].task,
                                           .area = area_take_left(&cell, machine->chip_width),
                                           .ways = WAY_OUT,
                                           .holder = FATE_COUNT});
        draw_fitting(cell, 1, 0, ROLE_DIM, wait_of(machine, &virtual->parked[i]).text, "");
    }
}

static void light_focus(const Machine *machine, Point ready_head, Area box)
{
    const Scene *scene = machine->scene;
    Style style = style_of_task(scene->focus->task);
    int x = machine->road_x, gutter = machine->gutter_x, y = seat_y(machine, scene->focus->thread);
    int parked_y = centre_of(box).y;
    if (is_in_focus(machine, FACT_MOUNTED)) {
        light_way_to_seat(machine, ready_head, scene->focus->thread, style);
    } else if (is_in_focus(machine, FACT_PARKED) && !scene->focus->park.is_pinned && y != NO_Y) {
        Point end = {box.x + box.width, parked_y};
        track_draw(scene, PATH({machine->frame.x - 1, y}, {gutter, y}, {gutter, parked_y}, end),
                   style, STROKE_HEAVY);
        scene_text(scene, end, style | STYLE_BOLD, "◀");
    } else if (is_in_focus(machine, FACT_UNPARKED) && !scene->focus->park.is_pinned) {
        track_draw(scene,
                   PATH({box.x, parked_y}, {x, parked_y}, {x, ready_head.y}, {box.x, ready_head.y}),
                   style, STROKE_HEAVY);
    }
}

void carriers_draw(Machine *machine)
{
    const Scene *scene = machine->scene;
    Area road = machine->road, frame = machine->frame;
    int x = machine->road_x, gutter = machine->gutter_x, spare = road.height / 8;
    int y = road.y + READY_ROWS / 2 + spare;
    machine->track_y[BRANCH_QUEUE] = y;
    machine->track_y[BRANCH_CORE] = y - 2;
    int top = y + READY_ROWS - 1 + spare;
    Area box =
        scene_area(scene, machine->queue.x, top, machine->queue.width, road.y + road.height - top);
    int parked_y = centre_of(box).y;

    callers_draw_tracks(machine);
    track_add(scene, PATH({x, road.y}, {x, y}, {frame.x - 1, y}), WAY_QUEUE);
    scene_text(scene, (Point){frame.x - 1, y}, ROLE_BORDER, "▶");
    track_lay(scene, PATH({gutter, frame.y}, {gutter, frame.y + frame.height - 1}),
              WAY_QUEUE | WAY_OUT);
    if (scene_shows(scene, PART_QUEUE)) {
        track_add(scene, PATH({frame.x - 1, parked_y}, {x, parked_y}, {x, y}), 0);
        scene_text(scene, (Point){box.x + box.width, parked_y}, ROLE_BORDER, "◀");
    }
    light_focus(machine, (Point){queue_span(machine, UNBOUNDED).end, y}, box);
    const Caller *caller = caller_of(machine, scene->view->last.thread);
    if (caller) {
        Entrance entrance = {.task = scene->view->tasks_created,
                             .from = caller_hand(machine, caller),
                             .ways = WAY_QUEUE};
        g_array_append_val(scene->placements->entrances, entrance);
    }
    queue_draw_merged(machine, _("ready"));
    if (scene_shows(scene, PART_QUEUE))
        draw_parked(machine, box);
}
