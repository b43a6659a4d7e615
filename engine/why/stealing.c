// The answers that differ for a ForkJoinPool and for virtual threads.
#include "engine/why/inquiry.h"

static bool is_virtual(const Inquiry *inquiry)
{
    return inquiry->view->scenario->pool.executor == EXECUTOR_VIRTUAL;
}

bool is_stealing_turning_point(const Event *event)
{
    switch (event->site) {
    case SITE_FJ_STEAL:
    case SITE_VIRTUAL_PARK:
        return event->result != RESULT_LOST;
    case SITE_FJ_PUSH:
    case SITE_FJ_POP:
    case SITE_JOIN_OWN:
    case SITE_JOIN_HELP:
    case SITE_VIRTUAL_STOP:
        return event->result == RESULT_YES;
    case SITE_VIRTUAL_INTERRUPT:
        return true;
    default:
        return false;
    }
}

static Cause why_ran_there(const Inquiry *inquiry, const Journey *journey)
{
    static const struct {
        Site site;
        CauseKind kind;
    } ways[] = {
        {SITE_VIRTUAL_MOUNT, CAUSE_RAN_VIRTUAL}, {SITE_FJ_POP, CAUSE_RAN_BY_OWNER},
        {SITE_JOIN_OWN, CAUSE_RAN_BY_JOINER},    {SITE_JOIN_HELP, CAUSE_RAN_BY_HELPER},
        {SITE_FJ_STEAL, CAUSE_RAN_BY_THIEF},
    };
    // The step before a task begins is the one that took it, or else the signal after a steal.
    StepNumber step = MAX(journey->at[SITE_FJ_EXEC], journey->at[SITE_VIRTUAL_MOUNT]);
    for (const Event *event; (event = session_event(inquiry->session, step));
         step = event->previous)
        for (size_t i = 0; i < G_N_ELEMENTS(ways); i++)
            if (event->site == ways[i].site) {
                bool was_submitted = event->site == SITE_FJ_STEAL && !event->other;
                return (Cause){.kind = was_submitted ? CAUSE_RAN_SUBMITTED : ways[i].kind,
                               .facts = *event};
            }
    return (Cause){.kind = CAUSE_FORGOTTEN};
}

static Cause why_failed(Inquiry *inquiry, const Event *end)
{
    const Event *before = inquiry_event(inquiry, end->previous);
    bool joined = before->site == SITE_JOIN_CHECK || before->site == SITE_VIRTUAL_JOIN;
    if (joined ? before->a == FUTURE_NORMAL : before->fate != FATE_REJECTED)
        return (Cause){.kind = CAUSE_THREW, .facts = *end};
    inquiry_cite(inquiry, end->previous);
    int32_t child = before->site == SITE_VIRTUAL_JOIN ? before->b : (int32_t)before->task;
    return (Cause){.kind = CAUSE_CHILD_FAILED, .facts.b = child};
}

static Cause why_fate(Inquiry *inquiry, const Journey *journey)
{
    const Event *event = inquiry_event(inquiry, journey->fate);
    inquiry->question.kind = QUESTION_FATE;
    inquiry->question.fate = event->fate;
    if (event->fate == FATE_COMPLETED)
        return why_ran_there(inquiry, journey);
    if (event->fate == FATE_FAILED)
        return why_failed(inquiry, event);
    if (event->site == SITE_CANCEL_CAS)
        return (Cause){.kind = CAUSE_CANCELLED, .facts = *event};
    if (event->fate == FATE_REJECTED)
        return (Cause){.kind = CAUSE_ONLY_WHEN_CLOSED};
    StepNumber cancel = journey->at[SITE_VIRTUAL_INTERRUPT];
    bool by_cancel = cancel && cancel < journey->fate;
    if (!by_cancel)
        inquiry_cite_state(inquiry, ctl_of(STATE_STOP, 0));
    if (event->fate == FATE_CANCELLED)
        return (Cause){.kind = CAUSE_CANCELLED_BY_STOP};
    return (Cause){
        .kind = is_virtual(inquiry) ? CAUSE_VIRTUAL_INTERRUPTED : CAUSE_INTERRUPTED,
        .facts = {.thread = event->thread, .a = by_cancel ? INTERRUPT_CANCEL : INTERRUPT_STOP}};
}

static bool is_free(const ThreadView *thread)
{
    return thread->counted && !thread->task;
}

static bool is_pinned(const ThreadView *thread)
{
    return thread->pinned;
}

static Cause why_queued(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    if (inquiry_note_threads(inquiry, is_free) > 0 || view->set_size < view->core)
        return (Cause){.kind = CAUSE_TAKER_ON_THE_WAY};
    int pinned = inquiry_note_threads(inquiry, is_pinned);
    if (pinned > 0)
        return (Cause){.kind = CAUSE_CARRIERS_PINNED, .facts = {.a = view->core, .b = pinned}};
    inquiry_note_threads(inquiry, thread_is_counted);
    return why_stealing_size(inquiry);
}

static Cause why_parked(Inquiry *inquiry, const Event *park)
{
    const Event *wait = inquiry_cite(inquiry, park->previous);
    if (park->a == WAIT_RESOURCE && wait->site)
        return (Cause){.kind = CAUSE_PARKED_FOR_PERMIT, .facts.a = wait->a};
    return (Cause){.kind = CAUSE_PARKED};
}

static Cause why_unfinished(Inquiry *inquiry, const Journey *journey, TaskId task)
{
    const ThreadView *runner = inquiry_runner(inquiry->view, task);
    bool has_begun = journey->at[SITE_TASK_START];
    inquiry->question.kind = has_begun ? QUESTION_RUNS : QUESTION_WAITS;
    if (runner) {
        inquiry_note_thread(inquiry, runner);
        CauseKind kind = has_begun ? CAUSE_STILL_RUNS : CAUSE_IN_HAND;
        if (runner->pinned)
            kind = CAUSE_PINNED;
        else if (runner->task != task)
            kind = CAUSE_JOINS;
        return (Cause){.kind = kind, .facts = {.thread = runner->id, .b = (int32_t)runner->task}};
    }
    if (view_is_queued(inquiry->view, task))
        return why_queued(inquiry);
    StepNumber park = journey->at[SITE_VIRTUAL_PARK], unpark = journey->at[SITE_VIRTUAL_UNPARK];
    if (park > unpark)
        return why_parked(inquiry, inquiry_event(inquiry, park));
    const Event *latest = inquiry_cite(inquiry, MAX(unpark, journey->at[SITE_SCRIPT_TASK]));
    return (Cause){.kind = latest->site ? CAUSE_IN_HAND : CAUSE_FORGOTTEN,
                   .facts.thread = latest->thread};
}

Cause why_stealing_task(Inquiry *inquiry, const Journey *journey)
{
    return journey->fate ? why_fate(inquiry, journey)
                         : why_unfinished(inquiry, journey, inquiry->question.task);
}

Cause why_stealing_size(const Inquiry *inquiry)
{
    return (Cause){.kind = is_virtual(inquiry) ? CAUSE_CARRIER_COUNT : CAUSE_PARALLELISM,
                   .facts.a = inquiry->view->core};
}

Cause why_stealing_worker(Inquiry *inquiry, ThreadId worker)
{
    const View *view = inquiry->view;
    if (inquiry->question.kind == QUESTION_LEFT) {
        inquiry_cite_state(inquiry, ctl_of(STATE_SHUTDOWN, 0));
        inquiry_cite(inquiry, inquiry_find(inquiry, view->step,
                                           (Clue){.sites = {SITE_FJ_IDLE}, .thread = worker}));
        return (Cause){.kind = CAUSE_LEFT_SHUT_DOWN, .facts.ctl = ctl_of(STATE_STOP, 0)};
    }
    const ThreadView *thread = view_thread(view, worker);
    if (!thread)
        return (Cause){.kind = CAUSE_NOT_YET};
    inquiry_note_thread(inquiry, thread);
    const Event *reason = inquiry_cite(inquiry, inquiry_cite(inquiry, thread->born)->previous);
    if (reason->site == SITE_JOIN_COMPENSATE)
        return (Cause){.kind = CAUSE_BORN_TO_STAND_IN, .facts.other = reason->thread};
    return (Cause){.kind = is_virtual(inquiry) ? CAUSE_BORN_TO_CARRY : CAUSE_BORN_TO_STEAL,
                   .facts.a = view->core};
}

Cause why_stealing_goes_on(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    inquiry_note_threads(inquiry, thread_is_counted);
    if (is_virtual(inquiry))
        return (Cause){.kind = CAUSE_THREADS_ALIVE, .facts.a = view->stealing->alive};
    return (Cause){.kind = CAUSE_NOT_QUIET, .facts = {.ctl = view->ctl, .a = view_backlog(view)}};
}
