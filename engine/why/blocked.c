// Why a thread waits, where there is more to say than that it sleeps or has nothing to do.
#include "engine/why/inquiry.h"

bool thread_wait_has_reason(const ThreadView *thread)
{
    if (thread->pinned || thread->ended)
        return false;
    return thread->waits == WAIT_FUTURE || thread->waits == WAIT_ROOM ||
           thread->waits == WAIT_TERMINATION || thread->waits == WAIT_IO ||
           (thread->waits == WAIT_QUEUE && thread->role);
}

Cause why_awaits_task(Inquiry *inquiry, const ThreadView *thread)
{
    TaskId task = thread->awaited;
    TaskHistory history = task_history(inquiry, task);
    inquiry_note_answer(inquiry, (WhyQuestion){.task = task});
    Cause cause = {.kind = CAUSE_WAITS_FOR_TASK, .thread = thread->id, .other_task = task};
    if (task_is_lost(inquiry, &history))
        cause.kind = CAUSE_WAITS_IN_VAIN;
    else if (history.is_periodic)
        cause.kind = CAUSE_WAITS_FOR_SERIES;
    return cause;
}

static Cause why_awaits_due(Inquiry *inquiry, const ThreadView *thread)
{
    const ThreadView *leader = view_thread(inquiry->view, as_thread_pool(inquiry->pool)->leader);
    if (leader && leader != thread)
        inquiry_note_thread(inquiry, leader);
    Cause cause = {.kind = CAUSE_FOLLOWER, .time = thread->deadline};
    if (thread->role == TAKER_LEADER)
        cause.kind = CAUSE_LEADER;
    else if (thread->role == TAKER_SPINNER)
        cause.kind = CAUSE_SPINNER;
    else if (thread->deadline != FOREVER)
        cause.kind = CAUSE_NOTHING_DUE;
    return cause;
}

static Cause reason_for_wait(Inquiry *inquiry, const ThreadView *thread)
{
    switch (thread->waits) {
    case WAIT_FUTURE:
        return why_awaits_task(inquiry, thread);
    case WAIT_ROOM:
        if (!inquiry_note_threads(inquiry, thread_is_counted))
            inquiry_note(inquiry, (Cause){.kind = CAUSE_NO_WORKER, .task = thread->awaited});
        return (Cause){.kind = CAUSE_WAITS_FOR_ROOM, .task = thread->awaited};
    case WAIT_TERMINATION:
        inquiry_note_answer(
            inquiry, (WhyQuestion){.kind = QUESTION_NOT_TERMINATED, .pool = inquiry->pool->id});
        return (Cause){.kind = CAUSE_WAITS_FOR_END};
    case WAIT_IO:
        return (Cause){.kind = CAUSE_READS_SOCKET, .task = thread->task};
    default:
        return why_awaits_due(inquiry, thread);
    }
}

Cause why_blocked(Inquiry *inquiry, const ThreadView *thread)
{
    // The horizon's step is the latest of some thread, but is no part of its wait.
    bool is_cut_off = thread->last.kind == FACT_HALTED;
    const Event *wait =
        inquiry_cite(inquiry, is_cut_off ? thread->last.previous : thread->last_step);
    inquiry->pool = &inquiry->view->pools[is_cut_off ? wait->pool : thread->last.pool];
    if (thread->waits == WAIT_QUEUE)
        inquiry->pool = &inquiry->view->pools[thread->pool];
    Cause cause = reason_for_wait(inquiry, thread);
    cause.thread = thread->id;
    return cause;
}
