// The answers that differ for a ScheduledThreadPoolExecutor.
#include "engine/why/inquiry.h"

// The end of the latest run of this task before that step, or 0 if it ended by `since`.
static StepNumber end_of_run_after(const Inquiry *inquiry, StepNumber step, TaskId task,
                                   Nanos since)
{
    for (const Event *event; (event = session_event(inquiry->session, step)) && event->time > since;
         step--)
        if (event->kind == FACT_ENDED && event->task == task)
            return step;
    return 0;
}

static Cause why_late(Inquiry *inquiry, StepNumber started)
{
    const Event *start = inquiry_event(inquiry, started);
    Cause cause = cause_by(CAUSE_LATE_FOR_WORKER, start);
    cause.waited = start->run.elapsed;
    cause.time = start->time - start->run.elapsed;
    if (!cause.waited)
        return cause_by(started ? CAUSE_RAN_WHEN_DUE : CAUSE_FORGOTTEN, start);

    StepNumber own = end_of_run_after(inquiry, started, start->task, cause.time);
    StepNumber last = inquiry_find_own(inquiry, started, (EventPattern){.kinds = {FACT_ENDED}});
    const Event *other = inquiry_event(inquiry, last);
    if (other->task != start->task &&
        other->time > MAX(cause.time, inquiry_event(inquiry, own)->time)) {
        cause.kind = CAUSE_LATE_BEHIND_OTHER;
        cause.other_task = inquiry_cite(inquiry, last)->task;
    } else if (own) {
        cause.kind = CAUSE_LATE_BEHIND_ITSELF;
        inquiry_cite(inquiry, own);
    }
    return cause;
}

// A script's cancel() asks for an interrupt, or is that of a stage. The pool's own does neither.
static bool is_by_script(const Event *cancel)
{
    return cancel->kind == FACT_CANCELLED &&
           (cancel->future.future == FUTURE_INTERRUPTING || cancel->future.is_hidden);
}

static Cause why_cancelled_here(Inquiry *inquiry, const TaskHistory *history)
{
    const Event *cancel = inquiry_event(inquiry, history->fate);
    if (cancel->kind != FACT_CANCELLED && history->is_periodic)
        cancel = inquiry_event(inquiry, history->at[FACT_CANCELLED]);
    if (is_by_script(cancel))
        return history->is_periodic ? cause_by(CAUSE_SERIES_CANCELLED, cancel)
                                    : why_cancelled(inquiry, cancel);
    StepNumber stop = pool_entered(inquiry->pool, STATE_STOP);
    bool was_stopped = stop && stop < history->fate;
    inquiry_cite_state(inquiry, ctl_of(was_stopped ? STATE_STOP : STATE_SHUTDOWN, 0));
    if (was_stopped)
        return (Cause){.kind = CAUSE_NO_RUN_AT_STOP};
    return (Cause){.kind = history->is_periodic ? CAUSE_SERIES_SHUT_DOWN : CAUSE_DELAYED_SHUT_DOWN};
}

static bool why_series_ended(Inquiry *inquiry, const TaskHistory *history, Cause *verdict)
{
    const Event *end = inquiry_event(inquiry, history->fate);
    if (end->fate == FATE_FAILED) {
        Cause failure = why_failed(inquiry, end);
        failure.task = history->task;
        if (failure.kind != CAUSE_THREW)
            inquiry_note(inquiry, failure);
        *verdict = (Cause){.kind = CAUSE_SERIES_THREW, .number = end->run.number};
    } else if (end->fate == FATE_DRAINED) {
        inquiry_cite_state(inquiry, inquiry->pool->ctl);
        *verdict = cause_by(CAUSE_SERIES_DRAINED, end);
    } else if (end->fate == FATE_DISCARDED && end->kind == FACT_GIVEN_UP &&
               history->at[FACT_STARTED]) {
        inquiry_cite_state(inquiry, inquiry->pool->ctl);
        *verdict = (Cause){.kind = CAUSE_SERIES_DROPPED};
    } else {
        return false;
    }
    return true;
}

static bool why_ended(Inquiry *inquiry, const TaskHistory *history, Cause *verdict)
{
    Fate fate = inquiry_event(inquiry, history->fate)->fate;
    inquiry->question.kind = history->is_periodic ? QUESTION_STOPPED : QUESTION_FATE;
    inquiry->question.fate = fate;
    if (fate == FATE_CANCELLED) {
        *verdict = why_cancelled_here(inquiry, history);
    } else if (fate == FATE_COMPLETED) {
        *verdict = why_late(inquiry, history->at[FACT_STARTED]);
        inquiry->question.kind = verdict->waited ? QUESTION_LATE : QUESTION_FATE;
    } else {
        return history->is_periodic && why_series_ended(inquiry, history, verdict);
    }
    return true;
}

static void note_if_late(Inquiry *inquiry, StepNumber started)
{
    if (!inquiry_event(inquiry, started)->run.elapsed)
        return;
    Cause late = why_late(inquiry, started);
    late.step = started;
    inquiry_note(inquiry, late);
}

bool why_scheduled_task(Inquiry *inquiry, const TaskHistory *history, Cause *verdict)
{
    if (inquiry->question.kind == QUESTION_LATE && history->at[FACT_STARTED]) {
        *verdict = why_late(inquiry, history->at[FACT_STARTED]);
        return true;
    }
    if (history->fate)
        return why_ended(inquiry, history, verdict);
    note_if_late(inquiry, history->at[FACT_STARTED]);

    const QueueView *queue = pool_queue(inquiry->pool, 0);
    int place = queue_view_find(queue, history->task);
    if (place < 0 || at_least(inquiry->pool->ctl, STATE_STOP))
        return false;
    Due due = *queue_view_due(queue, place);
    if (due.at <= session_now(inquiry->session)) {
        inquiry_note(inquiry,
                     (Cause){.kind = CAUSE_OVERDUE, .task = history->task, .time = due.at});
        return false;
    }
    inquiry_note_threads(inquiry, thread_is_counted);
    inquiry->question.kind = QUESTION_WAITS;
    *verdict = (Cause){.kind = due.repeat ? CAUSE_NEXT_RUN_NOT_DUE : CAUSE_NOT_DUE,
                       .time = due.at,
                       .number = due.run};
    return true;
}

static TaskId live_periodic_task(const QueueView *queue)
{
    for (int i = 0; i < queue_view_size(queue); i++)
        if (queue_view_due(queue, i)->repeat && !queue_view_at(queue, i).cancelled)
            return queue_view_task(queue, i);
    return 0;
}

Cause why_schedule_goes_on(const Inquiry *inquiry)
{
    const PoolView *pool = inquiry->pool;
    const QueueView *queue = pool_queue(pool, 0);
    TaskId periodic = live_periodic_task(queue);
    QueuedTask last = queue_view_at(queue, queue_view_size(queue) - 1);
    Nanos due = queue_view_due(queue, queue_view_size(queue) - 1)->at;
    // shutdown() weeds the queue out under mainLock.
    bool is_weeded = !as_thread_pool(pool)->main_lock_owner;
    if (periodic && pool->settings.keeps_periodic)
        return (Cause){.kind = CAUSE_SERIES_KEPT, .task = periodic};
    if (is_weeded && !periodic && due > session_now(inquiry->session) &&
        (last.cancelled || pool->settings.keeps_delayed))
        return (Cause){.kind = last.cancelled ? CAUSE_CANCELLED_KEPT : CAUSE_DELAYED_KEPT,
                       .task = last.task,
                       .time = due};
    return (Cause){.kind = CAUSE_WORK_LEFT, .number = pool->queued};
}
