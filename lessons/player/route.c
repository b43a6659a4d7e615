#include "lessons/player/route.h"

#include "engine/driver/driver.h"
#include "engine/explore/explore.h"

// Together well under a tenth of a second.
enum { STEPWISE_STATES = 12000, PRUNED_STATES = 4000, WATCH_BYTES = 16 << 10 };

typedef struct {
    Watch *watch;
    const Condition *goal;
} Seeker;

static void *copy_seeker(const void *original)
{
    Seeker *seeker = g_memdup2(original, sizeof *seeker);
    seeker->watch = watch_fork(seeker->watch);
    return seeker;
}

static void free_seeker(void *seeker)
{
    watch_free(((Seeker *)seeker)->watch);
    g_free(seeker);
}

static bool follow(void *context, const Event *event)
{
    const Seeker *seeker = context;
    watch_follow(seeker->watch, event);
    return watch_holds(seeker->watch, seeker->goal);
}

static uint64_t memory_of(const void *seeker)
{
    return watch_memory(((const Seeker *)seeker)->watch);
}

// The moves open with the `past` steps that lead to the cursor.
static Route route_along(const MoveLog *moves, StepNumber past)
{
    Route route = {.status = ROUTE_FOUND};
    for (guint i = 0; i < moves->moves->len; i++) {
        const RepeatedMove *stretch = move_log_at(moves, i);
        StepNumber behind = MIN(past, stretch->steps), ahead = stretch->steps - behind;
        past -= behind;
        if (route.steps == 0) {
            route.fires_timer = stretch->move.kind == MOVE_TIMER;
            route.thread = stretch->move.thread;
            route.first_steps = ahead;
        }
        route.steps += ahead;
    }
    return route;
}

static Route search(Session *session, const Seeker *start, Pruning pruning, uint64_t states)
{
    ExploreOptions options = {.from = session_moves(session),
                              .from_steps = session_view(session)->step,
                              .pruning = pruning,
                              .goal = {.watcher = start,
                                       .copy = copy_seeker,
                                       .free = free_seeker,
                                       .apply = follow,
                                       .memory = memory_of,
                                       .weight = WATCH_BYTES}};
    g_autoptr(Explorer) explorer = explorer_new(session_scenario(session), options);
    ExploreStatus status = explorer_work(explorer, states).status;
    if (status == EXPLORE_FOUND) {
        g_autoptr(MoveLog) moves = explorer_found(explorer);
        return route_along(moves, session_view(session)->step);
    }
    // A pruned search passes over moments that a goal may be about.
    bool is_proof = status == EXPLORE_COMPLETE && pruning != PRUNE_FULLY;
    return (Route){.status = is_proof ? ROUTE_IMPOSSIBLE : ROUTE_UNKNOWN};
}

Route route_find(Session *session, const Condition *goal)
{
    if (!explorer_accepts(session_scenario(session), &(Problem){0}))
        return (Route){0};
    g_autoptr(Watch) watch = watch_new(session);
    if (watch_holds(watch, goal))
        return (Route){.status = ROUTE_FOUND};
    Seeker start = {.watch = watch, .goal = goal};
    Route route = search(session, &start, PRUNE_GENTLY, STEPWISE_STATES);
    return route.status ? route : search(session, &start, PRUNE_FULLY, PRUNED_STATES);
}
