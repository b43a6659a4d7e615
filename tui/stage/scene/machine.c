#include "tui/stage/scene/machine.h"

#include "tui/stage/scene/chip.h"

enum { POOL_LEAST_WIDTH = 21, POOL_PERCENT = 55, TREE_PERCENT = 36 };

// The columns of each part, for scenes from so wide on.
typedef struct {
    int from;
    int gates, junction; // execute() with its three questions, or as one box
    int stub, gutter, outcomes;
    int widest_chip; // that the tracks make room for
} Columns;

static const Columns widths[] = {
    {.from = 160,
     .gates = 34,
     .junction = 19,
     .stub = 12,
     .gutter = 18,
     .outcomes = 26,
     .widest_chip = 6},
    {.from = 110,
     .gates = 26,
     .junction = 15,
     .stub = 7,
     .gutter = 12,
     .outcomes = 17,
     .widest_chip = 6},
    {.from = 0,
     .gates = 18,
     .junction = 13,
     .stub = 5,
     .gutter = 6,
     .outcomes = 13,
     .widest_chip = 4},
};

static const Columns *columns_for(int width)
{
    const Columns *columns = widths;
    while (width < columns->from)
        columns++;
    return columns;
}

static bool has_gates(const Machine *machine)
{
    return machine->scene->plan.parts & PART_GATES;
}

int machine_rows(const Scene *scene, int form)
{
    static const int rows[] = {7, 10, 15};
    return callers_rows(scene) + rows[form] - (form == 0 && !(scene->plan.parts & PART_GATES));
}

// Three gates, each with the rows that lead on from it, and then the policy.
static void place_gates(Machine *machine, int x, int width)
{
    Area road = machine->road;
    int pitch = MAX((road.height - 1) / BRANCH_REJECT, 1);
    // Where rows are short, neighbouring boxes share an edge.
    bool shares_edges = pitch == BOX_ROWS - 1 && road.height > BRANCH_REJECT * pitch + 1;
    int height = pitch >= BOX_ROWS || shares_edges ? BOX_ROWS : 1;
    int lead = MAX(road.height - 1 - BRANCH_REJECT * pitch - shares_edges, 0);
    for (Branch branch = 0; branch < BRANCH_REJECT; branch++) {
        int y = road.y + lead + (int)branch * pitch;
        machine->gates[branch] = scene_area(machine->scene, x, y, width, height);
        machine->track_y[branch] = y + height / 2;
    }
    machine->track_y[BRANCH_REJECT] = road.y + road.height - 1;
    // Without the gates there are only two tracks, which spread out.
    if (!has_gates(machine) && road.height > BOX_ROWS + 2) {
        machine->track_y[BRANCH_CORE] = road.y + MAX(road.height / 5, 1);
        machine->track_y[BRANCH_QUEUE] = road.y + road.height - 1 - MAX(road.height * 3 / 10, 2);
    }
}

static void place_columns(Machine *machine, Area *area)
{
    const Columns *columns = columns_for(area->width);
    const Scene *scene = machine->scene;
    bool is_fork_join = as_fork_join(machine->pool), gated = has_gates(machine);
    int half = machine->clearance;
    int margin = as_thread_pool(machine->pool) ? 2 * half + 1 : 0;
    int gates = gated ? columns->gates + columns->stub : columns->junction + half;
    int gutter = MAX(columns->gutter, 2 * half + 2) + (gated ? 0 : 2);

    if (is_fork_join && scene->plan.parts & PART_QUEUE)
        machine->outcomes = area_take_right(area, area->width * TREE_PERCENT / 100);
    else if (scene->plan.parts & PART_OUTCOMES)
        machine->outcomes = area_take_right(area, columns->outcomes);
    int shared = area->width - gutter - (as_thread_pool(machine->pool) ? margin + gates : 0);
    int percent = as_thread_pool(machine->pool) ? POOL_PERCENT : POOL_PERCENT * 4 / 5;
    bool is_beside_lanes = scene->picked || scene_shows(scene, PART_LANES);
    int width = is_beside_lanes ? area->width / 4 : shared * percent / 100;
    machine->frame = area_take_right(area, MAX(width, POOL_LEAST_WIDTH));
    machine->return_x = area->x + half;
    machine->road_x = area->x + margin + 1 + half;
    machine->gutter_x = machine->frame.x - half - 1;
    int queue_x =
        as_thread_pool(machine->pool) ? area->x + margin + gates : machine->road_x + half + 2;
    machine->queue =
        scene_area(scene, queue_x, area->y, machine->frame.x - gutter - queue_x, area->height);
}

static void place(Machine *machine, Area area)
{
    const Columns *columns = columns_for(area.width);
    bool is_large = area.height >= machine_rows(machine->scene, 2);
    place_columns(machine, &area);
    callers_place(machine, &area, is_large);
    machine->road = area;
    place_gates(machine, machine->road_x - machine->clearance - 1,
                has_gates(machine) ? columns->gates : columns->junction);
    // A ForkJoinPool's submissions wait above its deques.
    pool_place_seats(machine, as_fork_join(machine->pool) ? area.y - machine->frame.y + 1 : 0);
}

static void draw_way_in(Machine *machine)
{
    if (as_thread_pool(machine->pool))
        road_draw(machine);
    else if (as_fork_join(machine->pool))
        deques_draw(machine);
    else
        carriers_draw(machine);
    callers_draw(machine);
}

Area machine_draw(const Scene *scene, Area area)
{
    const PoolView *pool = scene->pool;
    Machine machine = {
        .scene = scene, .pool = pool, .chip_width = scene_chip_width(scene), .has_floor = true};
    machine.clearance = MIN(machine.chip_width, columns_for(area.width)->widest_chip) / 2;
    place(&machine, area);
    if (scene->inset == INSET_NONE)
        draw_way_in(&machine);
    pool_draw(&machine);
    if (scene->inset == INSET_NONE && is_interrupting(&machine))
        interrupts_draw(&machine);
    if (!as_fork_join(pool) || !(scene->plan.parts & PART_QUEUE))
        outcomes_draw(&machine);
    else if (scene_shows(scene, PART_QUEUE))
        tree_draw(&machine, machine.outcomes);
    return area_take_left(&area, machine.frame.x - area.x - 1);
}
