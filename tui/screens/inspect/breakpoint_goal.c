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
    switch (event->site) {
    case SITE_SCRIPT_TASK:
    case SITE_ADD_NEW:
    case SITE_REJECT_POLICY:
    case SITE_TASK_START:
    case SITE_TASK_END:
        return true;
    case SITE_EXECUTE_OFFER:
    case SITE_GET_POLL:
    case SITE_GET_TAKE:
    case SITE_FJ_PUSH:
    case SITE_FJ_POP:
    case SITE_FJ_STEAL:
    case SITE_JOIN_OWN:
    case SITE_JOIN_HELP:
        return event->result == RESULT_YES || event->result == RESULT_WON;
    default:
        return event->fate;
    }
}

static bool loses_cas(const Event *event)
{
    return event->result == RESULT_LOST && event->site != SITE_IDLE_TRY_LOCK &&
           event->site != SITE_VIRTUAL_PARK && event->site != SITE_VIRTUAL_UNPARK;
}

static bool interrupts(const Event *event)
{
    switch (event->site) {
    case SITE_IDLE_INTERRUPT:
    case SITE_STOP_INTERRUPT:
    case SITE_VIRTUAL_INTERRUPT:
        return true;
    case SITE_CANCEL_INTERRUPT:
    case SITE_VIRTUAL_STOP:
        return event->result == RESULT_YES;
    default:
        return event->site == SITE_FJ_STOP && event->c;
    }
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
    if (!takes_step(line, event->site))
        return false;
    const ListingTag *tag = listing_tag(line, event->site, event->result);
    bool is_passed = g_str_has_prefix(line->code + strspn(line->code, " "), "if (") &&
                     listing_line_of(listing, event->site, event->result) > breakpoint->line;
    return ((tag && tag->is_step) || is_passed) &&
           source_pane_listing(stage_session(active.stage)) == listing;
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
    switch (breakpoint->kind) {
    case BREAK_REJECTION:
        return view->stealing ? event->fate == FATE_REJECTED : event->site == SITE_REJECT_POLICY;
    case BREAK_STATE:
        return view->ctl_step == view->step &&
               run_state_of(view->ctl) != run_state_of(view->ctl_before);
    case BREAK_WORKER_EXIT:
        return view_thread(view, event->thread)->left_step == view->step;
    case BREAK_LOST_CAS:
        return loses_cas(event);
    case BREAK_INTERRUPT:
        return interrupts(event);
    case BREAK_THROW:
        return event->site == SITE_TASK_END && event->result == RESULT_THREW;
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
    else if (session_next_time(stage_session(active.stage)) == FOREVER)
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
        condition = condition_parse(line, stage_view(stage)->scenario, problem);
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
    stage_run_to(stage, (Goal){.reached = has_arrived, .fenced = true});
    return true;
}

const Breakpoint *breakpoint_latest(void)
{
    return active.stage ? &active.breakpoint : NULL;
}
