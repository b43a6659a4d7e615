// Why a task was refused, ran where it did, ended as it did, or has not got that far.
#include "engine/why/inquiry.h"

// The steps that settle something. Locks, retried CASes and checks that passed are left out.
static bool is_turning_point(const Event *event)
{
    bool yes = event->result == RESULT_YES;
    switch (event->site) {
    case SITE_EXECUTE_CORE:
    case SITE_EXECUTE_OFFER:
    case SITE_ADD_NEW:
    case SITE_REJECT_FORCE:
    case SITE_REJECT_STORE:
    case SITE_TASK_START:
    case SITE_TASK_END:
    case SITE_WORKER_UNCAUGHT:
        return true;
    case SITE_ADD_CHECK:
        return !yes || event->b == LIMIT_MAX;
    case SITE_EXECUTE_RECHECK:
    case SITE_ADD_JOIN:
    case SITE_ADD_START:
    case SITE_FUTURE_CLAIM:
        return !yes;
    case SITE_GET_POLL:
    case SITE_GET_TAKE:
    case SITE_REMOVE:
    case SITE_RETRY_TAKE:
        return yes;
    case SITE_REJECT_STATE:
        return event->a == POLICY_CALLER_RUNS;
    case SITE_CANCEL_CAS:
        return event->result == RESULT_WON;
    case SITE_FUTURE_PUBLISH:
        return event->a == FUTURE_EXCEPTIONAL;
    default:
        return event->fate || is_stealing_turning_point(event);
    }
}

static bool is_obstacle(const Event *event)
{
    if (event->site == SITE_EXECUTE_RECHECK)
        return event->result == RESULT_CLOSED;
    return site_method(event->site) == METHOD_ADD_WORKER && event->result != RESULT_YES &&
           is_turning_point(event);
}

static Journey retrace(Inquiry *inquiry, TaskId task)
{
    Journey journey = {0};
    StepNumber first = session_first(inquiry->session);
    for (StepNumber step = inquiry->view->step; step > first; step--) {
        const Event *event = session_event(inquiry->session, step);
        if (event->task != task)
            continue;
        if (!journey.at[event->site])
            journey.at[event->site] = step;
        if (event->fate)
            journey.fate = step;
        if (!journey.obstacle && is_obstacle(event))
            journey.obstacle = step;
        if (is_turning_point(event)) {
            journey.latest = MAX(journey.latest, step);
            inquiry_cite(inquiry, step);
            if (event->result == RESULT_CLOSED)
                inquiry_cite_state(inquiry, event->ctl);
        }
        if (event->site == SITE_SCRIPT_TASK)
            break;
    }
    return journey;
}

static Cause why_refused(const Inquiry *inquiry, const Journey *journey)
{
    StepNumber last = journey->obstacle;
    const PoolSpec *pool = &inquiry->view->scenario->pool;
    Cause cause = {.facts = *inquiry_event(inquiry, last)};
    cause.facts.b = pool->capacity;
    cause.facts.c = inquiry_event(inquiry, journey->at[SITE_REJECT_POLICY])->a;
    if (!last)
        cause.kind = CAUSE_FORGOTTEN;
    else if (cause.facts.result == RESULT_CLOSED)
        cause.kind = CAUSE_CLOSED;
    else if (cause.facts.result == RESULT_FULL)
        cause.kind = pool->queue == QUEUE_SYNC ? CAUSE_NO_TAKER : CAUSE_SATURATED;
    else
        cause.kind = CAUSE_NO_THREAD;
    return cause;
}

static Cause why_displaced(Inquiry *inquiry, StepNumber drop)
{
    inquiry_cite(inquiry, inquiry_find_own(inquiry, drop, (Clue){.sites = {SITE_EXECUTE_OFFER}}));
    inquiry_cite(inquiry, inquiry_find_own(inquiry, drop, (Clue){.sites = {SITE_ADD_CHECK}}));
    return (Cause){.kind = CAUSE_DISPLACED, .facts = *inquiry_event(inquiry, drop)};
}

static Cause why_ran_there(const Inquiry *inquiry, const Journey *journey)
{
    Cause cause = {.facts = *inquiry_event(inquiry, journey->at[SITE_TASK_START])};
    if (!journey->at[SITE_EXECUTE_CORE])
        cause.kind = CAUSE_FORGOTTEN;
    else if (cause.facts.a)
        cause.kind = CAUSE_RAN_ON_CALLER;
    else if (journey->at[SITE_GET_POLL] || journey->at[SITE_GET_TAKE])
        cause.kind = CAUSE_RAN_QUEUED;
    else
        cause.kind = CAUSE_RAN_FIRST;
    return cause;
}

// A body throws by itself, or because a child that it joined came to nothing.
static Cause why_failed(Inquiry *inquiry, const Event *end)
{
    const Event *before = inquiry_event(inquiry, end->previous);
    bool got_result = before->site == SITE_FUTURE_GET && before->a == FUTURE_NORMAL;
    if (!before->task || before->task == end->task || got_result)
        return (Cause){.kind = CAUSE_THREW, .facts = *end};
    inquiry_cite(inquiry, end->previous);
    return (Cause){.kind = CAUSE_CHILD_FAILED, .facts.b = (int32_t)before->task};
}

static Cause why_interrupted(Inquiry *inquiry, const Event *end)
{
    const Event *interrupt = inquiry_cite_interrupt(inquiry, end->thread, end->previous);
    Cause cause = {.kind = interrupt->site ? CAUSE_INTERRUPTED : CAUSE_FORGOTTEN,
                   .facts = {.thread = end->thread, .a = INTERRUPT_STOP}};
    if (interrupt->site == SITE_CANCEL_INTERRUPT) {
        cause.facts.a = INTERRUPT_CANCEL;
    } else if (interrupt->site == SITE_IDLE_INTERRUPT) {
        cause.facts.a = interrupt->a;
        inquiry_note_guards(inquiry, guard_bit(GUARD_TRYLOCK_BEFORE_INTERRUPT) |
                                         guard_bit(GUARD_LOCK_NOT_REENTRANT) |
                                         guard_bit(GUARD_LOCK_STARTS_NEGATIVE) |
                                         guard_bit(GUARD_CLEAR_STALE_INTERRUPT));
    } else {
        inquiry_cite_state(inquiry, ctl_of(STATE_STOP, 0));
    }
    return cause;
}

static Cause why_fate(Inquiry *inquiry, const Journey *journey)
{
    const Event *event = inquiry_event(inquiry, journey->fate);
    inquiry->question.kind = QUESTION_FATE;
    inquiry->question.fate = event->fate;
    switch (event->fate) {
    case FATE_COMPLETED:
        return why_ran_there(inquiry, journey);
    case FATE_FAILED:
        return why_failed(inquiry, event);
    case FATE_INTERRUPTED:
        return why_interrupted(inquiry, event);
    case FATE_DRAINED:
        inquiry_cite_state(inquiry, inquiry->view->ctl);
        return (Cause){.kind = CAUSE_DRAINED, .facts = *event};
    case FATE_CANCELLED:
        return (Cause){.kind = CAUSE_CANCELLED, .facts = *event};
    case FATE_REMOVED:
        return (Cause){.kind = CAUSE_REMOVED, .facts = *event};
    default:
        return event->site == SITE_REJECT_OLDEST ? why_displaced(inquiry, journey->fate)
                                                 : why_refused(inquiry, journey);
    }
}

static bool was_queued(const Inquiry *inquiry, const Journey *journey)
{
    StepNumber offer = MAX(journey->at[SITE_EXECUTE_OFFER], journey->at[SITE_REJECT_FORCE]);
    StepNumber removal = journey->at[SITE_REMOVE];
    return offer && inquiry_event(inquiry, offer)->result == RESULT_YES &&
           !(removal > offer && inquiry_event(inquiry, removal)->result == RESULT_YES);
}

static Cause why_unfinished(Inquiry *inquiry, const Journey *journey, TaskId task)
{
    const ThreadView *runner = inquiry_runner(inquiry->view, task);
    int place = deque_view_find(&inquiry->view->queue, task);
    bool runs = runner && runner->task_running;
    inquiry->question.kind = runs ? QUESTION_RUNS : QUESTION_WAITS;
    if (place >= 0) {
        inquiry_note(inquiry, (Cause){.kind = place ? CAUSE_AHEAD : CAUSE_AT_HEAD,
                                      .facts = {.task = task, .a = place}});
        return why_queue_waits(inquiry);
    }
    if (runner) {
        inquiry_note_thread(inquiry, runner);
        return (Cause){.kind = runs ? CAUSE_STILL_RUNS : CAUSE_IN_HAND, .facts.thread = runner->id};
    }
    StepNumber kept = MAX(journey->at[SITE_REJECT_STORE], journey->at[SITE_RETRY_KEEP]);
    if (kept && kept >= journey->latest)
        return (Cause){.kind = CAUSE_STORED};
    StepNumber latest = MAX(journey->latest, journey->at[SITE_SCRIPT_TASK]);
    if (!latest) {
        inquiry->question.kind = QUESTION_TASK;
        return (Cause){.kind = CAUSE_FORGOTTEN};
    }
    // shutdownNow() takes the whole queue first, and lists the tasks afterwards.
    if (was_queued(inquiry, journey))
        latest = inquiry_find(inquiry, inquiry->view->step, (Clue){.sites = {SITE_STOP_DRAIN}});
    return (Cause){.kind = CAUSE_IN_HAND, .facts.thread = inquiry_cite(inquiry, latest)->thread};
}

static Cause judge_journey(Inquiry *inquiry, const Journey *journey, TaskId task)
{
    if (inquiry->view->stealing)
        return why_stealing_task(inquiry, journey);
    if (inquiry->question.kind == QUESTION_REFUSED)
        return why_refused(inquiry, journey);
    return journey->fate ? why_fate(inquiry, journey) : why_unfinished(inquiry, journey, task);
}

Cause why_task(Inquiry *inquiry)
{
    TaskId task = inquiry->question.task;
    if (task == 0 || task > inquiry->view->tasks_created)
        return (Cause){.kind = CAUSE_NOT_YET};
    Journey journey = retrace(inquiry, task);
    if (!journey.fate && journey.at[SITE_REJECT_POLICY] > journey.latest)
        inquiry->question.kind = QUESTION_REFUSED;
    Cause verdict = judge_journey(inquiry, &journey, task);
    verdict.facts.task = task;
    return verdict;
}
