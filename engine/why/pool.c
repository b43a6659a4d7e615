// Why the pool is in its state, and why it does not serve its queue, grow, or come to an end.
#include "engine/why/inquiry.h"

static bool is_taker(const ThreadView *thread)
{
    return thread->counted && thread->waits == WAIT_QUEUE;
}

static bool is_heading_for_queue(const ThreadView *thread)
{
    return thread->counted && !thread->task && !is_taker(thread);
}

static bool ignores_interrupt(const ThreadView *thread)
{
    return thread->counted && thread->interrupt &&
           (thread->waits == WAIT_COMPUTE || thread->waits == WAIT_IO);
}

static bool could_wake_others(const ThreadView *thread)
{
    return thread_may_step(thread) || (thread->counted && !is_taker(thread)) ||
           (thread->counted && thread->deadline != FOREVER);
}

static bool could_run_a_task(const ThreadView *thread)
{
    return thread->counted && thread->waits != WAIT_FUTURE;
}

// How the count came to be 0: its latest fall, and the step that decided it.
static void cite_last_worker(Inquiry *inquiry)
{
    StepNumber step =
        inquiry_find(inquiry, inquiry->view->step, (EventPattern){.kinds = {FACT_WORKER_LEFT}});
    if (inquiry_cite(inquiry, step)->worker.reason == LEAVE_ROLLED_BACK)
        inquiry_cite(inquiry, inquiry_find_own(inquiry, step,
                                               (EventPattern){.kinds = {FACT_WORKER_FAILED}}));
}

static void explain_no_worker(Inquiry *inquiry)
{
    cite_last_worker(inquiry);
    inquiry_note_guards(inquiry, guard_bit(GUARD_RECHECK_AFTER_OFFER) |
                                     guard_bit(GUARD_ZERO_WORKER_RECHECK) |
                                     guard_bit(GUARD_LAST_WORKER_STAYS) |
                                     guard_bit(GUARD_REPLACE_ON_EXIT) | guard_bit(GUARD_CTL_CAS));
}

// When every worker waits for a result.
static CauseKind why_all_wait(const Inquiry *inquiry)
{
    PoolId id = inquiry->pool->id;
    const PoolWaits *waits = session_metrics(inquiry->session)->pools[id]->pool_waits;
    if (!waits || waits->waiting[id][id] >= waits->sizes[id])
        return CAUSE_STARVED;
    for (PoolId first = 0; first <= id; first++) {
        WaitCycle cycle = pool_waits_cycle(waits, inquiry->view->header->pool_count, first);
        for (int i = 0; i < cycle.length; i++)
            if (cycle.pools[i] == id)
                return CAUSE_DEADLOCKED;
    }
    return CAUSE_ALL_WAIT;
}

Cause why_queue_waits(Inquiry *inquiry)
{
    Cause cause = {.ctl = inquiry->pool->ctl};
    const ThreadView *coming = inquiry_find_thread(inquiry, is_heading_for_queue);
    if (at_least(inquiry->pool->ctl, STATE_STOP)) {
        cause.kind = CAUSE_STOPPED;
        inquiry_cite_state(inquiry, inquiry->pool->ctl);
        inquiry_note_guards(inquiry, guard_bit(GUARD_RECHECK_AFTER_OFFER));
    } else if (!inquiry_find_thread(inquiry, thread_is_counted)) {
        cause.kind = CAUSE_NO_WORKER;
        explain_no_worker(inquiry);
    } else if (coming || (coming = inquiry_find_thread(inquiry, is_taker))) {
        cause.kind = CAUSE_WORKER_COMING;
        cause.thread = coming->id;
        inquiry_note_thread(inquiry, coming);
    } else {
        cause.kind =
            inquiry_find_thread(inquiry, could_run_a_task) ? CAUSE_ALL_BUSY : why_all_wait(inquiry);
        inquiry_note_threads(inquiry, thread_is_counted);
        inquiry_note(inquiry, why_no_growth(inquiry));
    }
    return cause;
}

static CauseKind obstacle_to_growth(const PoolView *pool, const ThreadView *taker)
{
    const PoolSpec *settings = &pool->settings;
    int count = worker_count_of(pool->ctl);
    if (count >= MAX(settings->max, settings->core)) // JDK 8 lets core exceed max
        return CAUSE_AT_MAX;
    if (pool->threads_created >= settings->factory_limit)
        return CAUSE_FACTORY_SPENT;
    if (count < settings->core)
        return CAUSE_BELOW_CORE;
    if (pool_is_scheduled(settings))
        return CAUSE_NEVER_PAST_CORE;
    if (settings->grows_first && count > 0)
        return CAUSE_GROWS_FIRST;
    if (settings->queue == QUEUE_SYNC && taker)
        return CAUSE_TAKER_WAITS;
    if (pool->queued >= settings->capacity || count == 0)
        return CAUSE_NEXT_GROWS;
    return settings->capacity == UNBOUNDED ? CAUSE_UNBOUNDED : CAUSE_QUEUE_HAS_ROOM;
}

Cause why_no_growth(const Inquiry *inquiry)
{
    const PoolView *pool = inquiry->pool;
    if (!is_running(pool->ctl))
        return (Cause){.kind = CAUSE_GROWTH_CLOSED, .ctl = pool->ctl};
    if (pool_steals(pool))
        return why_stealing_size(inquiry);
    if (!as_thread_pool(pool))
        return (Cause){.kind = pool->settings.is_common ? CAUSE_THREAD_PER_TASK : CAUSE_NO_POOL};
    const ThreadView *taker = inquiry_find_thread(inquiry, is_taker);
    CauseKind kind = obstacle_to_growth(pool, taker);
    return (Cause){.kind = kind,
                   .ctl = pool->ctl,
                   .core = pool->settings.core,
                   .max = pool->settings.max,
                   .capacity = pool->settings.capacity,
                   .number = kind == CAUSE_FACTORY_SPENT ? pool->threads_created : pool->queued,
                   .thread = taker ? taker->id : 0};
}

static Cause why_workers_remain(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    const ThreadView *taker = inquiry_find_thread(inquiry, is_taker);
    const ThreadView *uninterruptible = inquiry_find_thread(inquiry, ignores_interrupt);
    inquiry_note_threads(inquiry, thread_is_counted);
    if (taker && !inquiry_find_thread(inquiry, could_wake_others)) {
        inquiry_cite(inquiry, inquiry_find_own(inquiry, taker->last_step,
                                               (EventPattern){.kinds = {NOTE_QUEUE}}));
        EventPattern taking = {.kinds = {FACT_DEQUEUED, NOTE_COUNT}};
        inquiry_cite(inquiry, inquiry_find(inquiry, view->step, taking));
        inquiry_note_guards(inquiry, guard_bit(GUARD_TERMINATE_RELAY));
        return (Cause){.kind = CAUSE_SLEEPER, .thread = taker->id};
    }
    if (uninterruptible)
        return (Cause){.kind = uninterruptible->waits == WAIT_IO ? CAUSE_IO_IGNORES_INTERRUPT
                                                                 : CAUSE_IGNORES_INTERRUPT,
                       .thread = uninterruptible->id,
                       .task = uninterruptible->task};
    inquiry_note_guards(inquiry,
                        guard_bit(GUARD_STOP_INTERRUPT_RECHECK) | guard_bit(GUARD_CTL_CAS));
    return (Cause){.kind = CAUSE_WORKERS_LEFT, .ctl = inquiry->pool->ctl};
}

Cause why_not_terminated(Inquiry *inquiry)
{
    int count = worker_count_of(inquiry->pool->ctl);
    Cause work = {.number = inquiry->pool->queued};
    if (pool_is_bare_threads(&inquiry->pool->settings))
        return (Cause){.kind = CAUSE_NO_POOL};
    if (is_running(inquiry->pool->ctl))
        return (Cause){.kind = inquiry->pool->settings.is_common ? CAUSE_COMMON_POOL
                                                                 : CAUSE_NO_SHUTDOWN};
    if (at_least(inquiry->pool->ctl, STATE_TERMINATED)) {
        inquiry_cite(inquiry, pool_entered(inquiry->pool, STATE_TERMINATED));
        return (Cause){.kind = CAUSE_TERMINATED};
    }
    inquiry_cite_state(inquiry, inquiry->pool->ctl);
    if (pool_steals(inquiry->pool))
        return why_stealing_goes_on(inquiry);
    if (work.number > 0 && !at_least(inquiry->pool->ctl, STATE_STOP)) {
        work.kind = count ? CAUSE_WORK_LEFT : CAUSE_STRANDED;
        if (count)
            inquiry_note_threads(inquiry, thread_is_counted);
        else
            explain_no_worker(inquiry);
        if (count && pool_is_scheduled(&inquiry->pool->settings))
            return why_schedule_goes_on(inquiry);
        return work;
    }
    if (count > 0)
        return why_workers_remain(inquiry);
    inquiry_note_threads(inquiry, thread_may_step);
    return (Cause){.kind = CAUSE_TERMINATING};
}

static Cause why_not_entered(Inquiry *inquiry, RunState state)
{
    inquiry->question.kind = QUESTION_NOT_STATE;
    if (inquiry->pool->settings.is_common)
        return (Cause){.kind = CAUSE_COMMON_POOL};
    if (pool_steals(inquiry->pool) && state == STATE_TIDYING)
        return (Cause){.kind = CAUSE_NO_TIDYING};
    if (state >= STATE_TIDYING || is_running(inquiry->pool->ctl))
        return state == STATE_STOP ? (Cause){.kind = CAUSE_NO_STOP} : why_not_terminated(inquiry);
    inquiry_cite_state(inquiry, inquiry->pool->ctl);
    return (Cause){.kind = state == STATE_STOP ? CAUSE_NO_STOP : CAUSE_WENT_TO_STOP};
}

Cause why_state(Inquiry *inquiry)
{
    RunState state = inquiry->question.state;
    StepNumber entered = pool_entered(inquiry->pool, state);
    inquiry->question.kind = QUESTION_STATE;
    if (state == STATE_RUNNING) {
        inquiry_note_guards(inquiry, entered ? guard_bit(GUARD_CTL_CAS) : 0);
        inquiry_cite(inquiry, entered);
        return (Cause){.kind = CAUSE_STARTS_RUNNING};
    }
    if (!entered)
        return why_not_entered(inquiry, state);
    Cause cause = cause_by(CAUSE_FORGOTTEN, inquiry_cite(inquiry, entered));
    if (!cause.thread)
        return (Cause){.kind = CAUSE_FORGOTTEN};
    if (state >= STATE_TIDYING) {
        cause.kind = CAUSE_NOTHING_LEFT;
        inquiry_cite_state(inquiry, inquiry->pool->ctl);
        cite_last_worker(inquiry);
        inquiry_cite(inquiry, pool_entered(inquiry->pool, STATE_TIDYING));
        inquiry_cite(inquiry,
                     inquiry_find_own(inquiry, entered, (EventPattern){.kinds = {NOTE_COUNT}}));
    } else if (state == STATE_STOP && thread_role(cause.thread) == THREAD_WORKER) {
        cause.kind = CAUSE_FELL_QUIET;
        inquiry_cite_state(inquiry, ctl_of(STATE_SHUTDOWN, 0));
    } else {
        cause.kind = state == STATE_STOP ? CAUSE_CALLED_STOP : CAUSE_CALLED_SHUTDOWN;
        EventPattern call = {.kinds = {FACT_MAIN_LOCK}};
        inquiry_cite(inquiry, inquiry_find_own(inquiry, entered, call));
    }
    return cause;
}
