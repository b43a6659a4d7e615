#include "lessons/player/route.h"

#include "engine/driver/driver.h"
#include "engine/explore/explore.h"
#include "lessons/conditions/outlook.h"

enum { STEPWISE_STATES = 50000, PRUNED_STATES = 4000, WATCH_BYTES = 16 << 10 };

// States are numbered as they are found.
enum { NOWHERE = -2, THE_GOAL = -1, THE_START = 0 };

// A cost is a number of steps, in which a switch outweighs any number of real ones.
enum { SWITCH = 1 << 20 };
#define NO_WAY (INT64_MAX / 2)

typedef struct {
    int to;
    ThreadId thread;
    bool is_timer;
    StepNumber steps;
    int64_t cost, distance; // to the goal, with this edge: counting switches, and steps alone
} Edge;

// The edges that leave a state stand together.
typedef struct {
    guint first, count;
} Exits;

struct RouteMap {
    StepNumber start;
    GArray *exits; // for each state
    GArray *edges;
    bool is_stepwise; // every edge is one step, so that a learner can be followed
    bool is_whole;
};

typedef struct {
    RouteMap *map;
    GHashTable *numbers; // from a state's name to its number
    const Condition *goal;
    Watch *watch;
    int state;
    Edge edge; // that it is on
} Search;

static Edge *edge_at(const RouteMap *map, guint index)
{
    return &g_array_index(map->edges, Edge, index);
}

static Exits *exits_of(const RouteMap *map, int state)
{
    return &g_array_index(map->exits, Exits, state);
}

static void *copy_search(const void *original)
{
    Search *search = g_memdup2(original, sizeof *search);
    search->watch = watch_fork(search->watch);
    search->edge = (Edge){.cost = NO_WAY, .distance = NO_WAY};
    return search;
}

static void free_search(void *search)
{
    watch_free(((Search *)search)->watch);
    g_free(search);
}

static bool follow(void *context, const Event *event)
{
    Search *search = context;
    search->edge.thread = event->thread;
    search->edge.is_timer = event->kind == FACT_TIMER;
    search->edge.steps++;
    watch_follow(search->watch, event);
    return watch_holds(search->watch, search->goal);
}

static uint64_t memory_of(void *context)
{
    const Search *search = context;
    return watch_memory(search->watch, search->goal);
}

static int number_of(const Search *search, uint64_t name)
{
    GArray *exits = search->map->exits;
    void *number;
    if (g_hash_table_lookup_extended(search->numbers, &name, NULL, &number))
        return GPOINTER_TO_INT(number);
    g_hash_table_insert(search->numbers, g_memdup2(&name, sizeof name),
                        GINT_TO_POINTER(exits->len));
    return (int)g_array_set_size(exits, exits->len + 1)->len - 1;
}

static bool arrive(void *context, uint64_t name)
{
    Search *search = context;
    RouteMap *map = search->map;
    search->edge.to = name ? number_of(search, name) : THE_GOAL;
    if (search->edge.steps) {
        Exits *exits = exits_of(map, search->state);
        exits->first = map->edges->len - exits->count++;
        g_array_append_val(map->edges, search->edge);
    }
    search->state = search->edge.to;
    return !outlook_obstacle(search->watch, search->goal);
}

// Where a way has got to, and who stepped last: 0 if nobody has, so that anyone may go first.
typedef struct {
    int state;
    ThreadId thread;
} Spot;

static int64_t switch_cost(Spot from, const Edge *edge)
{
    return from.thread && from.thread != edge->thread ? SWITCH : 0;
}

typedef struct {
    const Edge *edge; // that the cheapest way takes; NULL at the goal, or if there is no way
    int64_t cost, distance;
} BestWay;

static BestWay best_way_from(const RouteMap *map, Spot spot)
{
    if (spot.state == THE_GOAL)
        return (BestWay){0};
    BestWay best = {.cost = NO_WAY, .distance = NO_WAY};
    Exits exits = spot.state == NOWHERE ? (Exits){0} : *exits_of(map, spot.state);
    for (guint i = 0; i < exits.count; i++) {
        const Edge *edge = edge_at(map, exits.first + i);
        best.distance = MIN(best.distance, edge->distance);
        if (edge->cost + switch_cost(spot, edge) < best.cost) {
            best.cost = edge->cost + switch_cost(spot, edge);
            best.edge = edge;
        }
    }
    return best;
}

static Spot end_of(const Edge *edge)
{
    return (Spot){.state = edge->to, .thread = edge->thread};
}

// Nearly every edge leads to a later state, so a few passes from the back settle all costs.
static void settle_costs(RouteMap *map)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = map->edges->len; i-- > 0;) {
            Edge *edge = edge_at(map, i);
            BestWay onward = best_way_from(map, end_of(edge));
            int64_t cost = onward.cost + edge->steps, distance = onward.distance + edge->steps;
            changed |= cost < edge->cost || distance < edge->distance;
            edge->cost = MIN(edge->cost, cost);
            edge->distance = MIN(edge->distance, distance);
        }
    }
}

static void map_routes(RouteMap *map, Session *session, const Condition *goal, Pruning pruning)
{
    g_autoptr(Watch) watch = watch_new(session);
    watch_holds(watch, goal);
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Search start = {.map = map, .numbers = numbers, .goal = goal, .watch = watch};
    g_array_set_size(map->exits, 0);
    g_array_set_size(map->edges, 0);
    ExploreOptions options = {.from = session_moves(session),
                              .from_steps = map->start,
                              .pruning = pruning,
                              .goal = {.watcher = &start,
                                       .copy = copy_search,
                                       .free = free_search,
                                       .apply = follow,
                                       .memory = memory_of,
                                       .arrive = arrive,
                                       .weight = WATCH_BYTES}};
    g_autoptr(Explorer) explorer = explorer_new(session_scenario(session), options);
    // A pruned search passes over moments that a goal may be about.
    map->is_stepwise = pruning != PRUNE_FULLY;
    ExploreStatus status =
        explorer_work(explorer, map->is_stepwise ? STEPWISE_STATES : PRUNED_STATES).status;
    map->is_whole = map->is_stepwise && status == EXPLORE_COMPLETE;
    settle_costs(map);
}

RouteMap *route_map_new(Session *session, const Condition *goal)
{
    RouteMap *map = g_new(RouteMap, 1);
    *map = (RouteMap){.start = session_view(session)->step,
                      .exits = g_array_new(FALSE, TRUE, sizeof(Exits)),
                      .edges = g_array_new(FALSE, FALSE, sizeof(Edge))};
    if (!explorer_accepts(session_scenario(session), &(Problem){0}))
        return map;
    map_routes(map, session, goal, PRUNE_GENTLY);
    if (route_find(map, session).status == ROUTE_UNKNOWN)
        map_routes(map, session, goal, PRUNE_FULLY);
    return map;
}

void route_map_free(RouteMap *map)
{
    if (!map)
        return;
    g_array_unref(map->exits);
    g_array_unref(map->edges);
    g_free(map);
}

static Spot start_of(const RouteMap *map)
{
    return (Spot){.state = map->exits->len ? THE_START : NOWHERE};
}

static Spot step_from(const RouteMap *map, Spot spot, ThreadId thread, bool is_timer)
{
    if (spot.state == THE_GOAL)
        return spot;
    Exits exits =
        spot.state == NOWHERE || !map->is_stepwise ? (Exits){0} : *exits_of(map, spot.state);
    // Nothing was mapped beyond a state from which the goal is plainly out of reach.
    if (map->is_whole && exits.count == 0)
        return spot;
    for (guint i = 0; i < exits.count; i++) {
        const Edge *edge = edge_at(map, exits.first + i);
        if (edge->thread == thread && edge->is_timer == is_timer)
            return end_of(edge);
    }
    return (Spot){.state = NOWHERE};
}

static Spot follow_step(const RouteMap *map, Spot spot, const Event *event)
{
    return event ? step_from(map, spot, event->thread, event->kind == FACT_TIMER)
                 : (Spot){.state = NOWHERE};
}

static Spot spot_of_cursor(const RouteMap *map, const Session *session)
{
    Spot spot = start_of(map);
    for (StepNumber step = map->start; step < session_view(session)->step && spot.state >= 0;)
        spot = follow_step(map, spot, session_event(session, ++step));
    return spot;
}

static Route route_from(const RouteMap *map, Spot spot)
{
    BestWay best = best_way_from(map, spot);
    if (best.cost >= NO_WAY)
        return (Route){map->is_whole && spot.state != NOWHERE ? ROUTE_IMPOSSIBLE : ROUTE_UNKNOWN};
    return (Route){.status = ROUTE_FOUND,
                   .switches = (int)(best.cost / SWITCH),
                   .steps = (StepNumber)(best.cost % SWITCH),
                   .fewest_steps = (StepNumber)best.distance};
}

Route route_find(const RouteMap *map, const Session *session)
{
    Spot spot = spot_of_cursor(map, session);
    Route route = route_from(map, spot);
    const Edge *edge = best_way_from(map, spot).edge;
    if (edge) {
        route.fires_timer = edge->is_timer;
        route.first.thread = edge->thread;
    }
    for (; edge && !edge->is_timer && edge->thread == route.first.thread;
         edge = best_way_from(map, end_of(edge)).edge)
        route.first.steps += edge->steps;
    return route;
}

Route route_find_after(const RouteMap *map, const Session *session, Turn turn)
{
    Spot spot = spot_of_cursor(map, session);
    bool switches = spot.thread && spot.thread != turn.thread;
    StepNumber taken = 0;
    for (; taken < turn.steps && spot.state >= 0; taken++)
        spot = step_from(map, spot, turn.thread, false);
    Route route = route_from(map, spot);
    route.switches += switches;
    route.steps += taken;
    route.fewest_steps += taken;
    return route;
}

StepNumber route_lost_at(const RouteMap *map, const Session *session)
{
    Spot spot = start_of(map);
    for (StepNumber step = map->start; step < session_view(session)->step && spot.state >= 0;) {
        spot = follow_step(map, spot, session_event(session, ++step));
        if (route_from(map, spot).status == ROUTE_IMPOSSIBLE)
            return step;
    }
    return 0;
}

int switches_between(const Session *session, StepNumber from, StepNumber to)
{
    int switches = 0;
    for (StepNumber step = MAX(from, session_first(session)) + 1; step < to; step++)
        switches +=
            session_event(session, step)->thread != session_event(session, step + 1)->thread;
    return switches;
}
