#include "engine/jvm/follower.h"

Follower follower_start(const Scenario *scenario)
{
    return (Follower){.scenario = scenario, .random = random_seeded(scenario->seed)};
}

static const Cue *current_cue(const Follower *follower)
{
    const Schedule *schedule = follower->scenario->schedule;
    if (!schedule || follower->cue >= schedule->cues->len)
        return NULL;
    return &g_array_index(schedule->cues, Cue, follower->cue);
}

bool follower_is_done(const Follower *follower)
{
    return !current_cue(follower);
}

bool follower_has_fixed_cues(const Follower *follower)
{
    const Cue *cue = current_cue(follower);
    return cue && cue->kind != CUE_RANDOM;
}

void follower_abandon(Follower *follower)
{
    *follower = (Follower){.scenario = follower->scenario, .cue = G_MAXUINT};
}

static void finish_cue(Follower *follower)
{
    follower->cue++;
    follower->seen = 0;
}

static Move random_move(Follower *follower, const Runtime *runtime)
{
    uint32_t ready = 0;
    for (const Thread *thread = NULL; (thread = runtime_next_ready(runtime, thread));)
        ready++;
    Random random = follower->random;
    uint32_t pick = random_below(&random, ready + (runtime_timer_thread(runtime) != NULL));
    if (pick == ready)
        return (Move){.kind = MOVE_TIMER};
    const Thread *thread = runtime_next_ready(runtime, NULL);
    while (pick-- > 0)
        thread = runtime_next_ready(runtime, thread);
    Move move = {.kind = MOVE_THREAD, .thread = thread->id};
    if (thread->site == SITE_ADD_JOIN)
        move.place = (int)random_below(&random, thread_number(thread->id) + ready + 1);
    return move;
}

Move follower_next(Follower *follower, const Run *run)
{
    const Runtime *runtime = run_runtime(run);
    const Cue *cue;
    for (; (cue = current_cue(follower)) && cue->kind == CUE_PLACE; finish_cue(follower))
        follower->place = cue->count;
    Move move = {.kind = MOVE_DEFAULT, .place = follower->place};
    if (!cue || cue->kind == CUE_AUTO_UNTIL)
        return move;
    if (cue->kind == CUE_RANDOM)
        return random_move(follower, runtime);
    if (cue->kind == CUE_TIMER)
        return (Move){.kind = MOVE_TIMER};
    if (cue->kind != CUE_DO)
        return (Move){.kind = MOVE_THREAD, .thread = cue->thread, .place = follower->place};
    if (runtime_next_time(runtime) < cue->at)
        return move;
    return (Move){.kind = MOVE_ACT, .statement = cue->statement, .at = cue->at};
}

static bool is_fulfilled(Follower *follower, const Cue *cue, Move move, const Event *event)
{
    switch (cue->kind) {
    case CUE_THREAD_UNTIL:
    case CUE_AUTO_UNTIL:
        follower->seen += cue_awaits(cue, event);
        return follower->seen == cue->count;
    case CUE_THREAD_RUNS:
        return cue_awaits(cue, event);
    case CUE_RANDOM:
        follower->random.state += 2; // past the draws that random_move() looked at
        return false;
    default:
        return move.kind != MOVE_DEFAULT;
    }
}

static bool explain_failure(Follower *follower, const Cue *cue)
{
    ThreadName name = scenario_thread_name(follower->scenario, cue->thread);
    if (cue->kind == CUE_TIMER)
        return PROBLEM(&follower->problem, cue->place,
                       N_("the schedule fires a timer here, but none is set"));
    if (cue->kind == CUE_DO)
        return PROBLEM(&follower->problem, cue->place,
                       N_("the JVM has stopped; go back a step first"));
    if (cue->kind == CUE_AUTO_UNTIL)
        return PROBLEM(&follower->problem, cue->place, N_("the run ends before %s reaches %s"),
                       name.text, site_name(cue->site));
    return PROBLEM(&follower->problem, cue->place,
                   N_("the schedule needs a step from %s here, but it is blocked or not alive"),
                   name.text);
}

bool follower_step(Follower *follower, Run *run, Move *move, Event *event)
{
    *move = follower_next(follower, run);
    const Cue *cue = current_cue(follower);
    if (!run_move(run, *move, event))
        return cue && cue->kind != CUE_RANDOM && explain_failure(follower, cue);
    if (event->site == SITE_ADD_JOIN)
        follower->place = 0;
    else
        move->place = 0;
    if (cue && is_fulfilled(follower, cue, *move, event))
        finish_cue(follower);
    return true;
}

bool run_play(Run *run, const Scenario *scenario, Observer observer, Problem *problem)
{
    Follower follower = follower_start(scenario);
    bool step_by_step = observer.every_step && !run_is_live(run);
    Move move;
    Event event;
    while ((step_by_step || !follower_is_done(&follower) || follower.place) &&
           follower_step(&follower, run, &move, &event))
        if (observer.on_event)
            observer.on_event(observer.context, &event);
    if (!follower.problem.message)
        run_to_end(run, observer);

    const Problem *found = run_problem(run);
    if (!found && !follower.problem.message)
        return true;
    *problem = found ? *found : follower.problem;
    return false;
}
