#include "lessons/player/turns.h"

#include "engine/driver/driver.h"

// A thread that never waits is followed no further.
enum { LONGEST_TURN = 200 };

GHashTable *turns_landmarks(const Solution *solution)
{
    GHashTable *sites = g_hash_table_new(NULL, NULL);
    const Session *session = solution->session;
    for (StepNumber step = MAX(solution->start.step, session_first(session)) + 1;
         step < solution->solved.step; step++) {
        const Event *event = session_event(session, step);
        if (event->thread != session_event(session, step + 1)->thread)
            g_hash_table_add(sites, GINT_TO_POINTER(event->step.site));
    }
    return sites;
}

// The thread has read something that it will act on, or done something that others will find.
static bool is_turning_point(const Event *event)
{
    switch (event->kind) {
    case FACT_ASKED:
        if (event->gate.which == GATE_CORE)
            return event->gate.verdict != RESULT_YES; // or else addWorker() asks again
        return event->gate.which >= GATE_ADD_CORE && event->gate.verdict == RESULT_YES;
    case FACT_STATE:
        return run_state_of(event->ctl) != STATE_TIDYING;
    case NOTE_QUEUE:
        return site_method(event->step.site) == METHOD_GET_TASK;
    case FACT_QUEUED:
    case FACT_DEQUEUED:
    case FACT_STARTED:
    case FACT_INTERRUPTED:
    case FACT_WORKER_STARTED:
    case FACT_STATS:
    case NOTE_LOST_CAS:
        return true;
    default:
        return event->fate || event_changes_ctl(event);
    }
}

static Run *copy_run(const Session *session)
{
    Run *run = run_new(session_scenario(session), (RunOptions){.interactive = true});
    move_log_free(
        move_log_replay(session_moves(session), session_view(session)->step, run, (Observer){0}));
    return run;
}

// Stopping after it is no different from stopping before.
static bool makes_no_difference(const Event *event, const TurnOffer *before)
{
    return site_is(event->step.site, STEP_LOCAL) ||
           (before->point.kind == FACT_STARTED && event->waits > WAIT_TURN);
}

static void offer_turns(TurnMenu *menu, const Session *session, GHashTable *landmarks,
                        ThreadId thread, int room)
{
    g_autoptr(Run) run = copy_run(session);
    TurnOffer *offers = menu->offers + menu->count;
    int count = 0;
    bool is_closed = true; // the latest offer ends at a point of its own
    Event event;
    for (StepNumber steps = 1;
         steps <= LONGEST_TURN && runtime_ready_thread(run_runtime(run), thread) &&
         run_move(run, &(Move){.kind = MOVE_THREAD, .thread = thread}, &event);
         steps++) {
        bool is_last = !runtime_ready_thread(run_runtime(run), thread);
        bool is_point =
            is_turning_point(&event) ||
            (!is_last && g_hash_table_contains(landmarks, GINT_TO_POINTER(event.step.site)));
        if (count && is_closed && !is_point && makes_no_difference(&event, &offers[count - 1])) {
            if (is_last)
                offers[count - 1].turn.steps = steps;
            continue;
        }
        count += is_closed && count < room;
        offers[count - 1] = (TurnOffer){.turn = {thread, steps}, .point = event};
        is_closed = is_point;
    }
    menu->count += count;
}

TurnMenu turns_at_cursor(const Session *session, GHashTable *landmarks)
{
    const View *view = session_view(session);
    ThreadId ready[TURN_THREAD_LIMIT];
    int count = 0;
    for (int i = 0; i < view_thread_count(view) && count < TURN_THREAD_LIMIT; i++)
        if (thread_may_step(view_thread_at(view, i)))
            ready[count++] = view_thread_at(view, i)->id;

    TurnMenu menu = {0};
    for (int i = 0; i < count; i++)
        offer_turns(&menu, session, landmarks, ready[i],
                    MIN((TURN_LIMIT - menu.count) / (count - i), TURNS_PER_THREAD));
    g_autoptr(Run) run = copy_run(session);
    menu.has_timer = run_move(run, &(Move){.kind = MOVE_TIMER}, &menu.timer);
    return menu;
}

int turns_best(const TurnMenu *menu, const RouteMap *map, const Session *session)
{
    Route cheapest = route_find(map, session);
    StepNumber fewest = G_MAXUINT32;
    int best = -1;
    for (int i = 0; i < menu->count && !cheapest.fires_timer; i++) {
        Route route = route_find_after(map, session, menu->offers[i].turn);
        if (route.status == ROUTE_FOUND && route.switches == cheapest.switches &&
            route.steps <= fewest) {
            fewest = route.steps;
            best = i;
        }
    }
    return best;
}
