// The fold's way in, and its part for the pool as a whole: ctl, the settings, the queue, outcomes.
#include "engine/view/fold.h"

static void fold_queue(View *view, const Event *event)
{
    if (event->result != RESULT_YES && event->result != RESULT_WON)
        return;
    switch (event->site) {
    case SITE_EXECUTE_OFFER:
    case SITE_REJECT_FORCE:
        if (event->other)
            view_meet_thread(view, event->other)->task = event->task;
        else
            deque_view_push(&view->queue, event->task);
        break;
    case SITE_GET_POLL:
    case SITE_GET_TAKE:
    case SITE_REJECT_OLDEST:
    case SITE_REMOVE:
    case SITE_PURGE_DROP: // one that was cancelled before it was queued has no mark
        deque_view_remove(&view->queue, event->task);
        break;
    case SITE_STOP_DRAIN:
        deque_view_clear(&view->queue);
        break;
    case SITE_PURGE_SCAN:
        deque_view_purge(&view->queue);
        break;
    case SITE_CANCEL_CAS:
        deque_view_cancel(&view->queue, event->task);
        break;
    default:
        break;
    }
}

void view_change_ctl(View *view, Ctl ctl)
{
    RunState state = run_state_of(ctl);
    if (state != run_state_of(view->ctl) && state >= STATE_RUNNING)
        view->state_entered[state - STATE_RUNNING] = view->step;
    view->ctl_before = view->ctl;
    view->ctl = ctl;
    view->ctl_step = view->step;
}

static void change_setting(View *view, Setting setting, int64_t value)
{
    if (setting == SETTING_CORE)
        view->core = (int)value;
    else if (setting == SETTING_MAX)
        view->max = (int)value;
    else if (setting == SETTING_KEEP_ALIVE)
        view->keep_alive = value;
    else if (setting == SETTING_CORE_TIMEOUT)
        view->core_times_out = value;
    else if (setting == SETTING_FACTORY)
        view->factory = scenario_statement(view->scenario, view->last.statement);
    else
        view->policy = (PolicyKind)value;
}

static void note_outcome(View *view, const Event *event)
{
    view->fate_counts[event->fate]++;
    view->outcomes[view->outcome_count++ % VIEW_RECENT] = (Outcome){.task = event->task,
                                                                    .fate = event->fate,
                                                                    .thread = event->thread,
                                                                    .step = view->step,
                                                                    .time = event->time};
}

static void fold_pool(View *view, const Event *event)
{
    if (site_is(event->site, SITE_SETS_CTL) && event->result != RESULT_LOST)
        view_change_ctl(view, event->ctl);
    if (site_is(event->site, SITE_LOCKS) && event->result == RESULT_YES)
        view->main_lock_owner = event->thread;
    if (site_is(event->site, SITE_UNLOCKS) && event->a == 0)
        view->main_lock_owner = 0;
    if (event->fate)
        note_outcome(view, event);
    switch (event->site) {
    case SITE_SCRIPT_TASK:
        view->tasks_created = event->task;
        break;
    case SITE_ADD_JOIN:
    case SITE_UNDO_COUNT:
    case SITE_EXIT_REMOVE:
        view->set_size = event->a;
        view->largest = MAX(view->largest, event->a);
        break;
    case SITE_SET_STORE:
        change_setting(view, (Setting)event->a, event->value);
        break;
    case SITE_REJECT_STORE:
    case SITE_RETRY_TAKE:
    case SITE_RETRY_KEEP:
    case SITE_RETRY_DRAIN:
        view->stored = event->a;
        break;
    case SITE_TASK_ACQUIRE:
    case SITE_TASK_RELEASE:
        view->resources[event->a] = (ResourceView){.in_use = event->b, .waiting = event->c};
        break;
    case SITE_JVM_EXIT:
        view->jvm_exiting = true;
        break;
    case SITE_JVM_HALT:
        view->ending = (Ending)event->a;
        break;
    default:
        break;
    }
}

void view_apply(View *view, const Event *event)
{
    view->step++;
    view->last = *event;
    fold_pool(view, event);
    fold_queue(view, event);
    ThreadView *thread = view_begin_thread_step(view, event);
    if (view->stealing) {
        view_fold_stealing(view, thread, event);
        view_fold_refusal(view, event);
    } else {
        view_fold_call(view, thread, event);
    }
    view_end_thread_step(view, thread, event);
}
