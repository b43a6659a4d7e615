// Why the pool is in its state, and why it does not serve its queue, grow, or come to an end.
#include "engine/why/inquiry.h"

static const ThreadView *find_thread(const View *view, bool (*test)(const ThreadView *thread))
{
    for (int i = 0; i < view_thread_count(view); i++)
        if (test(view_thread_at(view, i)))
            return view_thread_at(view, i);
    return NULL;
}

static bool is_taker(const ThreadView *thread)
{
    return thread->counted && thread->waits == WAIT_QUEUE;
}

static bool is_heading_for_queue(const ThreadView *thread)
{
    return thread->counted && !thread->task && !is_taker(thread);
}

static bool is_alive_caller(const ThreadView *thread)
{
    return !thread_is_worker(thread) && thread->started && !thread->ended &&
           thread->id != thread_id(THREAD_SERVICE, SERVICE_AUTOTUNE) &&
           thread->id != thread_id(THREAD_SERVICE, SERVICE_UNPARKER);
}

static bool is_alive_worker(const ThreadView *thread)
{
    return thread_is_worker(thread) && thread->started && !thread->ended;
}

static bool holds_jvm(const ThreadView *thread)
{
    return is_alive_worker(thread) && !thread->daemon;
}

static bool ignores_interrupt(const ThreadView *thread)
{
    return thread->counted && thread->interrupt && thread->waits == WAIT_COMPUTE;
}

static bool could_wake_others(const ThreadView *thread)
{
    return thread_may_step(thread) || (thread->counted && !is_taker(thread)) ||
           (thread->counted && thread->deadline != FOREVER);
}

// Each worker waits for a task in the queue, or for one that another worker is stuck in.
static bool is_starved(const View *view)
{
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread->counted && thread->waits != WAIT_FUTURE)
            return false;
    }
    return true;
}

// How the count came to be 0: its latest fall, and the step that decided it.
static void cite_last_worker(Inquiry *inquiry)
{
    Clue fall = {.sites = {SITE_GET_CAS, SITE_GET_LEAVE, SITE_EXIT_COUNT, SITE_UNDO_COUNT}};
    StepNumber step = inquiry_find(inquiry, inquiry->view->step, fall);
    Clue reason = {.sites = {SITE_ADD_NEW, SITE_ADD_JOIN}};
    if (inquiry_cite(inquiry, step)->site == SITE_UNDO_COUNT)
        inquiry_cite(inquiry, inquiry_find_own(inquiry, step, reason));
}

static void explain_no_worker(Inquiry *inquiry)
{
    cite_last_worker(inquiry);
    inquiry_note_guards(inquiry, guard_bit(GUARD_RECHECK_AFTER_OFFER) |
                                     guard_bit(GUARD_ZERO_WORKER_RECHECK) |
                                     guard_bit(GUARD_LAST_WORKER_STAYS) |
                                     guard_bit(GUARD_REPLACE_ON_EXIT) | guard_bit(GUARD_CTL_CAS));
}

Cause why_queue_waits(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    Cause cause = {.facts.ctl = view->ctl};
    const ThreadView *coming = find_thread(view, is_heading_for_queue);
    if (at_least(view->ctl, STATE_STOP)) {
        cause.kind = CAUSE_STOPPED;
        inquiry_cite_state(inquiry, view->ctl);
        inquiry_note_guards(inquiry, guard_bit(GUARD_RECHECK_AFTER_OFFER));
    } else if (!find_thread(view, thread_is_counted)) {
        cause.kind = CAUSE_NO_WORKER;
        explain_no_worker(inquiry);
    } else if (coming || (coming = find_thread(view, is_taker))) {
        cause.kind = CAUSE_WORKER_COMING;
        cause.facts.thread = coming->id;
        inquiry_note_thread(inquiry, coming);
    } else {
        cause.kind = is_starved(view) ? CAUSE_STARVED : CAUSE_ALL_BUSY;
        inquiry_note_threads(inquiry, thread_is_counted);
        inquiry_note(inquiry, why_no_growth(inquiry));
    }
    return cause;
}

Cause why_no_growth(const Inquiry *inquiry)
{
    const View *view = inquiry->view;
    const PoolSpec *pool = &view->scenario->pool;
    const ThreadView *taker = find_thread(view, is_taker);
    int count = worker_count_of(view->ctl);
    int queued = view_queue_size(view);
    Event facts = {.ctl = view->ctl, .a = view->max, .b = view->core};

    if (!is_running(view->ctl))
        return (Cause){.kind = CAUSE_GROWTH_CLOSED, .facts = facts};
    if (view->stealing)
        return why_stealing_size(inquiry);
    if (count >= view->max)
        return (Cause){.kind = CAUSE_AT_MAX, .facts = facts};
    if (view->threads_created >= pool->factory_limit)
        return (Cause){.kind = CAUSE_FACTORY_SPENT, .facts.a = view->threads_created};
    if (count < view->core)
        return (Cause){.kind = CAUSE_BELOW_CORE, .facts = {.ctl = view->ctl, .a = view->core}};
    if (pool->grows_first && count > 0)
        return (Cause){.kind = CAUSE_GROWS_FIRST, .facts = facts};
    if (pool->queue == QUEUE_SYNC && taker)
        return (Cause){.kind = CAUSE_TAKER_WAITS, .facts.thread = taker->id};
    if (queued >= pool->capacity || count == 0)
        return (Cause){.kind = CAUSE_NEXT_GROWS, .facts = facts};
    if (pool->capacity == UNBOUNDED)
        return (Cause){.kind = CAUSE_UNBOUNDED, .facts = facts};
    return (Cause){.kind = CAUSE_QUEUE_HAS_ROOM,
                   .facts = {.a = queued, .b = pool->capacity, .c = view->core}};
}

static Cause why_workers_remain(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    const ThreadView *taker = find_thread(view, is_taker);
    const ThreadView *deaf = find_thread(view, ignores_interrupt);
    inquiry_note_threads(inquiry, thread_is_counted);
    if (taker && !find_thread(view, could_wake_others)) {
        inquiry_cite(inquiry, inquiry_find_own(inquiry, taker->last_step,
                                               (Clue){.sites = {SITE_GET_QUEUE}}));
        Clue taking = {.sites = {SITE_REJECT_OLDEST, SITE_TERMINATE_WORKERS}};
        inquiry_cite(inquiry, inquiry_find(inquiry, view->step, taking));
        inquiry_note_guards(inquiry, guard_bit(GUARD_TERMINATE_RELAY));
        return (Cause){.kind = CAUSE_SLEEPER, .facts.thread = taker->id};
    }
    if (deaf)
        return (Cause){.kind = CAUSE_IGNORES_INTERRUPT,
                       .facts = {.thread = deaf->id, .task = deaf->task}};
    inquiry_note_guards(inquiry,
                        guard_bit(GUARD_STOP_INTERRUPT_RECHECK) | guard_bit(GUARD_CTL_CAS));
    return (Cause){.kind = CAUSE_WORKERS_LEFT, .facts.ctl = view->ctl};
}

Cause why_not_terminated(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    int count = worker_count_of(view->ctl);
    Cause work = {.facts.a = view_queue_size(view)};
    if (is_running(view->ctl))
        return (Cause){.kind = CAUSE_NO_SHUTDOWN};
    if (at_least(view->ctl, STATE_TERMINATED)) {
        inquiry_cite(inquiry, view->state_entered[STATE_TERMINATED - STATE_RUNNING]);
        return (Cause){.kind = CAUSE_TERMINATED};
    }
    inquiry_cite_state(inquiry, view->ctl);
    if (view->stealing)
        return why_stealing_goes_on(inquiry);
    if (work.facts.a > 0 && !at_least(view->ctl, STATE_STOP)) {
        work.kind = count ? CAUSE_WORK_LEFT : CAUSE_STRANDED;
        if (count)
            inquiry_note_threads(inquiry, thread_is_counted);
        else
            explain_no_worker(inquiry);
        return work;
    }
    if (count > 0)
        return why_workers_remain(inquiry);
    inquiry_note_threads(inquiry, thread_may_step);
    return (Cause){.kind = CAUSE_TERMINATING};
}

static Cause why_not_entered(Inquiry *inquiry, RunState state)
{
    const View *view = inquiry->view;
    inquiry->question.kind = QUESTION_NOT_STATE;
    if (view->stealing && state == STATE_TIDYING)
        return (Cause){.kind = CAUSE_NO_TIDYING};
    if (state >= STATE_TIDYING || is_running(view->ctl))
        return state == STATE_STOP ? (Cause){.kind = CAUSE_NO_STOP} : why_not_terminated(inquiry);
    inquiry_cite_state(inquiry, view->ctl);
    return (Cause){.kind = state == STATE_STOP ? CAUSE_NO_STOP : CAUSE_WENT_TO_STOP};
}

Cause why_state(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    RunState state = inquiry->question.state;
    StepNumber entered = view->state_entered[state - STATE_RUNNING];
    inquiry->question.kind = QUESTION_STATE;
    if (state == STATE_RUNNING) {
        inquiry_note_guards(inquiry, entered ? guard_bit(GUARD_CTL_CAS) : 0);
        inquiry_cite(inquiry, entered);
        return (Cause){.kind = CAUSE_STARTS_RUNNING};
    }
    if (!entered)
        return why_not_entered(inquiry, state);
    Cause cause = {.facts = *inquiry_cite(inquiry, entered)};
    if (!cause.facts.site)
        return (Cause){.kind = CAUSE_FORGOTTEN};
    if (state >= STATE_TIDYING) {
        cause.kind = CAUSE_NOTHING_LEFT;
        inquiry_cite_state(inquiry, view->ctl);
        cite_last_worker(inquiry);
        inquiry_cite(inquiry, view->state_entered[STATE_TIDYING - STATE_RUNNING]);
        inquiry_cite(inquiry,
                     inquiry_find_own(inquiry, entered, (Clue){.sites = {SITE_TERMINATE_WORKERS}}));
    } else if (cause.facts.site == SITE_FJ_IDLE) {
        cause.kind = CAUSE_FELL_QUIET;
        inquiry_cite_state(inquiry, ctl_of(STATE_SHUTDOWN, 0));
    } else {
        cause.kind = state == STATE_STOP ? CAUSE_CALLED_STOP : CAUSE_CALLED_SHUTDOWN;
        Clue call = {.sites = {SITE_SHUTDOWN_LOCK, SITE_STOP_LOCK}};
        inquiry_cite(inquiry, inquiry_find_own(inquiry, entered, call));
    }
    return cause;
}

bool why_jvm_is_held(const View *view)
{
    if (view->ending || view->jvm_exiting)
        return false;
    return find_thread(view, is_alive_caller) || (!view->stealing && find_thread(view, holds_jvm));
}

Cause why_no_jvm_exit(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    if (view->ending)
        return (Cause){.kind = CAUSE_RUN_ENDED, .facts.a = view->ending};
    const ThreadView *caller = find_thread(view, is_alive_caller);
    inquiry_note_threads(inquiry, is_alive_caller);
    if (view->jvm_exiting)
        return (Cause){.kind = CAUSE_JVM_EXITING};

    Cause workers = {.kind = CAUSE_WORKERS_HOLD_JVM};
    if (!view->stealing)
        workers.facts.a = inquiry_note_threads(inquiry, holds_jvm);
    if (workers.facts.a && caller)
        inquiry_note(inquiry, workers);
    if (workers.facts.a && is_running(view->ctl)) {
        inquiry_note(inquiry, (Cause){.kind = CAUSE_NO_SHUTDOWN});
        if (scenario_has_exit_hook(view->scenario))
            inquiry_note(inquiry, (Cause){.kind = CAUSE_HOOK_TOO_LATE});
    }
    if (caller)
        return (Cause){.kind = CAUSE_CALLERS_HOLD_JVM, .facts.thread = caller->id};
    return workers.facts.a ? workers : (Cause){.kind = CAUSE_JVM_FREE};
}
