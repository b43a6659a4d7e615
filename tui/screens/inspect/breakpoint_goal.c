#include "tui/screens/inspect/breakpoint_goal.h"

#include "lessons/conditions/watch.h"
#include "tui/widgets/ui.h"

#include <string.h>

// Only one stage runs at a time, and a stage that is given another session pauses.
static struct {
    Breakpoint breakpoint;
    Stage *stage;
    Condition *condition;
    Watch *watch;
    bool held;
} active;

static bool moves_task(const Event *event)
{
    switch (event->kind) {
    case FACT_OFFERED:
    case FACT_FIRED:
    case FACT_WORKER_MADE:
    case FACT_QUEUED:
    case FACT_DEQUEUED:
    case FACT_REFUSED:
    case FACT_STARTED:
    case FACT_ENDED:
        return true;
    default:
        return event->fate;
    }
}

// A busy Worker's lock is lost too, but that is no race.
static bool loses_cas(const Event *event)
{
    return event->step.result == RESULT_LOST && event->kind != FACT_WORKER_LOCK &&
           event->kind != FACT_NONE;
}

static bool interrupts(const Event *event)
{
    return event->kind == FACT_INTERRUPTED && thread_role(event->other) != THREAD_SERVICE;
}

static bool takes_step(const ListingLine *line, Site site)
{
    for (const ListingTag *tag = line->tags; tag->site; tag++)
        if (tag->site == site && tag->is_step)
            return true;
    return false;
}

// A step with several tests is marked at the one that decided it, having passed those above.
static bool is_on_line(const Breakpoint *breakpoint, const Event *event)
{
    const Listing *listing = breakpoint->listing;
    const ListingLine *line = &listing->lines[breakpoint->line];
    if (!takes_step(line, event->step.site))
        return false;
    const ListingTag *tag = listing_tag(line, event->step.site, listing_result(event));
    bool is_passed =
        g_str_has_prefix(line->code + strspn(line->code, " "), "if (") &&
        listing_line_of(listing, event->step.site, listing_result(event)) > breakpoint->line;
    // For a scheduled pool, the pane goes on into the queue's method that getTask() has called.
    bool is_caller = site_method(event->step.site) == METHOD_GET_TASK && !*listing->variant;
    return ((tag && tag->is_step) || is_passed) &&
           (is_caller || source_pane_listing(stage_session(active.stage)) == listing);
}

static bool has_come_true(void)
{
    bool held_before = active.held;
    active.held = watch_holds(active.watch, active.condition);
    return active.held && (!held_before || active.condition->momentary);
}

static bool is_hit(const Breakpoint *breakpoint, const View *view)
{
    const Event *event = &view->last;
    const PoolView *pool = &view->pools[event->pool];
    switch (breakpoint->kind) {
    case BREAK_REJECTION:
        return as_thread_pool(pool) ? event->kind == FACT_REFUSED : event->fate == FATE_REJECTED;
    case BREAK_STATE:
        return pool->ctl_step == view->step &&
               run_state_of(pool->ctl) != run_state_of(pool->ctl_before);
    case BREAK_WORKER_EXIT:
        return view_thread(view, event->thread)->left_step == view->step;
    case BREAK_LOST_CAS:
        return loses_cas(event);
    case BREAK_INTERRUPT:
        return interrupts(event);
    case BREAK_THROW:
        return event->kind == FACT_ENDED && event->run.outcome == RESULT_THREW;
    case BREAK_TASK:
        return event->task == breakpoint->task && moves_task(event);
    case BREAK_LINE:
        return is_on_line(breakpoint, event);
    default:
        return has_come_true();
    }
}

static void say_if_out_of_reach(void)
{
    if (stage_is_fenced_in(active.stage))
        ui_toast(ROLE_WARNING, "%s", _("Not before this stop. Go on with the lesson first."));
    else if (session_next_time(stage_session(active.stage)) == FOREVER &&
             !session_may_grow(stage_session(active.stage)))
        ui_toast(ROLE_WARNING, "%s", _("The run ended before that happened."));
}

static bool has_arrived(void *context G_GNUC_UNUSED, const View *view)
{
    if (is_hit(&active.breakpoint, view))
        return true;
    say_if_out_of_reach();
    return false;
}

bool breakpoint_run_to(Stage *stage, const Breakpoint *breakpoint, Problem *problem)
{
    Condition *condition = NULL;
    if (breakpoint->kind == BREAK_CONDITION) {
        Excerpt line = {.text = (char *)breakpoint->condition, .place = {1, 1}};
        if (session_first(stage_session(stage)) > 0)
            return PROBLEM(problem, line.place,
                           N_("a condition needs the whole history, and the start of this run has "
                              "been let go"));
        condition = condition_parse(line, stage_view(stage)->header, problem);
        if (!condition)
            return false;
    }
    watch_free(active.watch);
    condition_free(active.condition);
    active.breakpoint = *breakpoint;
    active.stage = stage;
    active.condition = condition;
    active.watch = condition ? watch_new(stage_session(stage)) : NULL;
    if (condition)
        watch_lift_limit(active.watch);
    active.held = condition && watch_holds(active.watch, condition);
    say_if_out_of_reach();
    stage_run_to(stage, (Goal){.reached = has_arrived, .fenced = true, .is_awaited = true});
    return true;
}

const Breakpoint *breakpoint_latest(void)
{
    return active.stage ? &active.breakpoint : NULL;
}
