#include "lessons/conditions/reach.h"

#include "engine/driver/driver.h"

static bool is_at_limit(const Watch *watch)
{
    return session_view(watch_session(watch))->step >= REACH_STEP_LIMIT ||
           watch_is_exhausted(watch);
}

static bool reach_time(Watch *watch, double time)
{
    Session *session = watch_session(watch);
    if (time < (double)session_now(session) || time >= (double)FOREVER)
        return false;
    while (session_next_time(session) <= (Nanos)time)
        if (is_at_limit(watch) || !session_forward(session))
            return false;
    session_pass_time(session, (Nanos)time);
    return true;
}

static bool reach_leg(Watch *watch, const Leg *leg, bool may_hold_already)
{
    if (leg->condition->kind == CONDITION_NUMBER)
        return reach_time(watch, leg->condition->number);
    bool held = watch_holds(watch, leg->condition);
    int left = leg->times - (held && may_hold_already && !leg->condition->momentary);
    while (left > 0 && !is_at_limit(watch) && session_forward(watch_session(watch))) {
        bool holds = watch_holds(watch, leg->condition);
        left -= holds && (!held || leg->condition->momentary);
        held = holds;
    }
    return left == 0;
}

bool watch_reach_leg(Watch *watch, const Moment *moment, guint index, Problem *problem)
{
    const Leg *leg = &g_array_index(moment, Leg, index);
    const Condition *condition = leg->condition;
    if (reach_leg(watch, leg, index > 0))
        return true;
    const Problem *fault = session_problem(watch_session(watch));
    if (fault) {
        *problem = *fault;
        return false;
    }
    if (watch_is_exhausted(watch))
        return PROBLEM(problem, condition->place, WATCH_EXHAUSTED);
    if (is_at_limit(watch))
        return PROBLEM(problem, condition->place,
                       N_("\"%s\" is not reached within the limit of 1,000,000 steps"),
                       condition->text);
    g_autofree char *found = watch_explain(watch, condition);
    return PROBLEM(problem, condition->place,
                   N_("\"%s\" does not come about after the stop before; the run ends with %s"),
                   condition->text, found);
}

bool watch_reach(Watch *watch, const Moment *moment, Problem *problem)
{
    for (guint i = 0; i < moment->len; i++)
        if (!watch_reach_leg(watch, moment, i, problem))
            return false;
    return true;
}
