#include "tui/stage/scene/motion.h"

#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/marks.h"

#include <math.h>

static const double shortest_trip = 0.12, longest_trip = 1.0; // seconds
static const double cells_per_second = 70;

typedef struct {
    TaskId task;
    Point to;
    Ways ways;
    uint32_t holder;
    GArray *cells; // of Point; NULL once it has arrived
    double progress;
} Flight;

static void land(void *flight)
{
    g_clear_pointer(&((Flight *)flight)->cells, g_array_unref);
}

static GArray *flights_new(guint room)
{
    GArray *flights = g_array_sized_new(FALSE, FALSE, sizeof(Flight), room);
    g_array_set_clear_func(flights, land);
    return flights;
}

void motion_init(Motion *motion)
{
    *motion = (Motion){.flights = flights_new(0), .cut = true};
}

void motion_clear(Motion *motion)
{
    g_array_unref(motion->flights);
}

double motion_ease(double progress)
{
    return progress * progress * (3 - 2 * progress);
}

static Point position_of(const Flight *flight)
{
    if (!flight->cells)
        return flight->to;
    long cell = lround(motion_ease(flight->progress) * (flight->cells->len - 1));
    return g_array_index(flight->cells, Point, cell);
}

void motion_pass(Motion *motion, double seconds)
{
    for (guint i = 0; i < motion->flights->len; i++) {
        Flight *flight = &g_array_index(motion->flights, Flight, i);
        if (!flight->cells)
            continue;
        double trip = MIN(shortest_trip + flight->cells->len / cells_per_second, longest_trip);
        flight->progress += seconds / trip;
        if (flight->progress >= 1)
            land(flight);
    }
}

static Flight *find_flight(const Motion *motion, TaskId task)
{
    for (guint i = 0; i < motion->flights->len; i++)
        if (g_array_index(motion->flights, Flight, i).task == task)
            return &g_array_index(motion->flights, Flight, i);
    return NULL;
}

static const Entrance *find_entrance(const Placements *placements, TaskId task)
{
    for (guint i = 0; i < placements->entrances->len; i++)
        if (g_array_index(placements->entrances, Entrance, i).task == task)
            return &g_array_index(placements->entrances, Entrance, i);
    return NULL;
}

static GArray *find_way(const Scene *scene, Point from, Point to, Ways ways)
{
    return tracks_find(scene->placements->tracks, scene->area, from, to, ways);
}

// Down the road to the policy, and only then back.
static GArray *find_round_trip(const Scene *scene, Point from, Point turn, Point to)
{
    GArray *cells = find_way(scene, from, turn, WAY_REFUSED);
    g_autoptr(GArray) back = find_way(scene, turn, to, WAY_BACK);
    if (cells && back)
        g_array_append_vals(cells, back->data, back->len);
    return cells;
}

static Flight plan_flight(const Motion *motion, const Scene *scene, const Chip *chip)
{
    Flight flight = {.task = chip->task, .to = centre_of(chip->area), .holder = chip->holder};
    Flight *before = motion->cut ? NULL : find_flight(motion, chip->task);
    bool has_drifted = before && chip->drifts && chip->holder == before->holder;
    if (has_drifted || (before && before->to.x == flight.to.x && before->to.y == flight.to.y)) {
        before->to = flight.to;
        flight = *before;
        before->cells = NULL;
        return flight;
    }
    const Entrance *entrance = find_entrance(scene->placements, chip->task);
    bool is_new = !motion->cut && entrance && chip->task > motion->newest;
    if (before ? chip->holder && chip->holder == before->holder : !is_new)
        return flight;
    // The way that its caller chose is the only one by which it can have come in.
    flight.ways = entrance && chip->ways & WAYS_IN ? entrance->ways : chip->ways;
    if (before && before->cells)
        flight.ways |= before->ways;
    Point from = before ? position_of(before) : entrance->from;
    flight.cells = entrance && chip->ways == WAY_BACK
                       ? find_round_trip(scene, from, entrance->turn, flight.to)
                       : find_way(scene, from, flight.to, flight.ways);
    return flight;
}

static void draw_in_flight(const Scene *scene, Chip chip, Point at)
{
    int width = scene_chip_width(scene);
    chip.area = scene_area(scene, at.x - width / 2, at.y, width, 1);
    chip.name = NULL;
    chip_draw(&chip);
}

void motion_draw(Motion *motion, const Scene *scene)
{
    const GArray *chips = scene->placements->chips;
    GArray *flights = flights_new(chips->len);
    for (guint i = 0; i < chips->len; i++) {
        const Chip *chip = &g_array_index(chips, Chip, i);
        Flight flight = plan_flight(motion, scene, chip);
        g_array_append_val(flights, flight);
        if (!flight.cells && !chip->is_hidden)
            chip_draw(chip);
    }
    motion_clear(motion);
    *motion = (Motion){.flights = flights, .newest = scene->view->tasks_created};

    // Those on their way pass in front of those at rest.
    for (guint i = 0; i < chips->len; i++) {
        const Flight *flight = &g_array_index(flights, Flight, i);
        if (flight->cells) {
            draw_in_flight(scene, g_array_index(chips, Chip, i), position_of(flight));
            motion->moving = true;
        }
    }
}
