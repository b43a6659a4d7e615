// The answers that differ for a ForkJoinPool and for virtual threads.
#include "engine/why/inquiry.h"

static bool is_virtual(const Inquiry *inquiry)
{
    return inquiry->pool->settings.executor == EXECUTOR_VIRTUAL;
}

static Cause why_ran_there(const Inquiry *inquiry, const TaskHistory *history)
{
    static const CauseKind by_way[DEQUEUE_COUNT] = {
        [DEQUEUE_OWN_NEWEST] = CAUSE_RAN_BY_OWNER, [DEQUEUE_OWN_OLDEST] = CAUSE_RAN_BY_OWNER,
        [DEQUEUE_JOINED] = CAUSE_RAN_BY_JOINER,    [DEQUEUE_HELPED] = CAUSE_RAN_BY_HELPER,
        [DEQUEUE_STOLEN] = CAUSE_RAN_BY_THIEF,
    };
    if (!history->at[FACT_DEQUEUED])
        return (Cause){.kind = CAUSE_FORGOTTEN};
    const Event *taken = inquiry_event(inquiry, history->at[FACT_DEQUEUED]);
    Cause cause = cause_by(by_way[taken->queue.how], taken);
    cause.other_task = taken->queue.for_task;
    if (is_virtual(inquiry))
        cause.kind = CAUSE_RAN_VIRTUAL;
    else if (!taken->other)
        cause.kind = CAUSE_RAN_SUBMITTED;
    return cause;
}

static Cause why_fate(Inquiry *inquiry, const TaskHistory *history)
{
    const Event *event = inquiry_event(inquiry, history->fate);
    inquiry->question.kind = QUESTION_FATE;
    inquiry->question.fate = event->fate;
    if (event->fate == FATE_COMPLETED)
        return why_ran_there(inquiry, history);
    if (event->fate == FATE_FAILED)
        return why_failed(inquiry, event);
    if (event->kind == FACT_CANCELLED)
        return why_cancelled(inquiry, event);
    if (event->fate == FATE_REJECTED)
        return (Cause){.kind = CAUSE_ONLY_WHEN_CLOSED};
    StepNumber sent = history->at[FACT_INTERRUPTED];
    bool by_cancel =
        sent < history->fate && inquiry_event(inquiry, sent)->interrupt.source == INTERRUPT_CANCEL;
    if (!by_cancel)
        inquiry_cite_state(inquiry, ctl_of(STATE_STOP, 0));
    if (event->fate == FATE_CANCELLED)
        return (Cause){.kind = CAUSE_CANCELLED_BY_STOP};
    return (Cause){.kind = is_virtual(inquiry) ? CAUSE_VIRTUAL_INTERRUPTED : CAUSE_INTERRUPTED,
                   .thread = event->thread,
                   .source = by_cancel ? INTERRUPT_CANCEL : INTERRUPT_STOP};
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
    if (inquiry_note_threads(inquiry, is_free) > 0 ||
        inquiry->pool->set_size < inquiry->pool->settings.core)
        return (Cause){.kind = CAUSE_TAKER_ON_THE_WAY};
    int pinned = inquiry_note_threads(inquiry, is_pinned);
    if (pinned > 0)
        return (Cause){
            .kind = CAUSE_CARRIERS_PINNED, .core = inquiry->pool->settings.core, .number = pinned};
    inquiry_note_threads(inquiry, thread_is_counted);
    return why_stealing_size(inquiry);
}

static Cause why_parked(Inquiry *inquiry, const Event *park)
{
    const Event *wait = inquiry_cite(inquiry, park->previous);
    if (wait->kind == FACT_PERMIT)
        return (Cause){.kind = CAUSE_PARKED_FOR_PERMIT, .resource = wait->permit.resource};
    if (wait->kind == FACT_JOIN)
        inquiry_note_answer(inquiry, (WhyQuestion){.task = wait->wait.child});
    return (Cause){.kind = CAUSE_PARKED};
}

static Cause why_unfinished(Inquiry *inquiry, const TaskHistory *history, TaskId task)
{
    const ThreadView *runner = inquiry_runner(inquiry->view, task);
    bool has_begun = history->at[FACT_STARTED];
    inquiry->question.kind = has_begun ? QUESTION_RUNS : QUESTION_WAITS;
    if (runner) {
        inquiry_note_thread(inquiry, runner);
        if (runner->waits == WAIT_FUTURE && runner->last.kind == FACT_GET) {
            Cause waits = why_awaits_task(inquiry, runner);
            if (!runner->pinned && runner->task == task)
                return waits;
        }
        CauseKind kind = has_begun ? CAUSE_STILL_RUNS : CAUSE_IN_HAND;
        if (runner->pinned)
            kind = CAUSE_PINNED;
        else if (runner->task != task)
            kind = CAUSE_JOINS;
        return (Cause){.kind = kind, .thread = runner->id, .other_task = runner->task};
    }
    if (pool_has_queued(inquiry->pool, task))
        return why_queued(inquiry);
    StepNumber park = history->at[FACT_PARKED], unpark = history->at[FACT_UNPARKED];
    if (park > unpark)
        return why_parked(inquiry, inquiry_event(inquiry, park));
    const Event *latest =
        inquiry_cite(inquiry, MAX(MAX(unpark, history->at[FACT_FIRED]), history->at[FACT_OFFERED]));
    return (Cause){.kind = latest->thread ? CAUSE_IN_HAND : CAUSE_FORGOTTEN,
                   .thread = latest->thread};
}

Cause why_stealing_task(Inquiry *inquiry, const TaskHistory *history)
{
    return history->fate ? why_fate(inquiry, history)
                         : why_unfinished(inquiry, history, inquiry->question.task);
}

Cause why_stealing_size(const Inquiry *inquiry)
{
    return (Cause){.kind = is_virtual(inquiry) ? CAUSE_CARRIER_COUNT : CAUSE_PARALLELISM,
                   .core = inquiry->pool->settings.core};
}

Cause why_stealing_worker(Inquiry *inquiry, ThreadId worker)
{
    const View *view = inquiry->view;
    if (inquiry->question.kind == QUESTION_LEFT) {
        inquiry_cite_state(inquiry, ctl_of(STATE_SHUTDOWN, 0));
        inquiry_cite(inquiry,
                     inquiry_event(inquiry, inquiry_find_leaving(inquiry, worker))->previous);
        return (Cause){.kind = CAUSE_LEFT_SHUT_DOWN, .ctl = ctl_of(STATE_STOP, 0)};
    }
    const ThreadView *thread = view_thread(view, worker);
    if (!thread)
        return (Cause){.kind = CAUSE_NOT_YET};
    inquiry_note_thread(inquiry, thread);
    const Event *birth = inquiry_cite(inquiry, thread->born);
    inquiry_cite(inquiry, birth->previous);
    if (birth->worker.origin == ORIGIN_STAND_IN)
        return (Cause){.kind = CAUSE_BORN_TO_STAND_IN, .other = birth->thread};
    return (Cause){.kind = is_virtual(inquiry) ? CAUSE_BORN_TO_CARRY : CAUSE_BORN_TO_STEAL,
                   .core = inquiry->pool->settings.core};
}

Cause why_stealing_goes_on(Inquiry *inquiry)
{
    inquiry_note_threads(inquiry, thread_is_counted);
    if (is_virtual(inquiry))
        return (Cause){.kind = CAUSE_THREADS_ALIVE, .number = as_virtual(inquiry->pool)->alive};
    if (inquiry->pool->queued == 0 && worker_count_of(inquiry->pool->ctl) > 0)
        return (Cause){.kind = CAUSE_ONLY_WORKERS_LEFT, .ctl = inquiry->pool->ctl};
    return (Cause){
        .kind = CAUSE_NOT_QUIET, .ctl = inquiry->pool->ctl, .number = inquiry->pool->queued};
}
