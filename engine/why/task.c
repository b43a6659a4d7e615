// Why a task was refused, ran where it did, ended as it did, or has not got that far.
#include "engine/why/inquiry.h"

static bool gate_is_turning_point(const Event *event)
{
    bool passed = event->gate.verdict == RESULT_YES;
    return !passed || event->gate.which == GATE_CORE || event->gate.which == GATE_ADD_MAX;
}

// The steps that settle something. Locks, retried CASes and checks that passed are left out.
static bool is_turning_point(const Inquiry *inquiry, const Event *event)
{
    switch (event->kind) {
    case FACT_QUEUED:
    case FACT_DEQUEUED:
    case FACT_WORKER_MADE:
    case FACT_WORKER_FAILED:
    case FACT_SKIPPED:
    case FACT_STARTED:
    case FACT_ENDED:
    case FACT_CANCELLED:
    case FACT_PARKED:
    case FACT_DUE:
    case FACT_ATTACHED:
    case FACT_FIRED:
        return true;
    case FACT_LOCAL:
        return event_reads_local(event);
    case FACT_WAIT:
        return event->wait.kind == WAIT_ROOM;
    case FACT_WORKER_JOINED:
        return inquiry->view->header->pools[event->pool].executor == EXECUTOR_THREAD_PER_TASK;
    case FACT_ASKED:
        return gate_is_turning_point(event);
    case FACT_STORED: // but not when it only goes back into the store
        return event->rejection.is_taken || thread_role(event->thread) != THREAD_SERVICE;
    case FACT_HOOK:
        return event->hook.which == HOOK_UNCAUGHT;
    case FACT_FUTURE:
        return event->future.future == FUTURE_EXCEPTIONAL &&
               inquiry_event(inquiry, event->previous)->future.future == FUTURE_COMPLETING;
    case FACT_INTERRUPTED:
        return !event->other;
    case NOTE_POLICY:
        return event->rejection.policy == POLICY_CALLER_RUNS;
    default:
        return event->fate;
    }
}

// YES if the step stood in nobody's way. Otherwise CLOSED, FULL, or NO for want of a thread.
static Result obstacle_in(const Event *event)
{
    if (event->kind == FACT_WORKER_FAILED)
        return event->worker.reason == LEAVE_SHUT_DOWN ? RESULT_CLOSED : RESULT_NO;
    if ((event_asks(event, GATE_RECHECK) || event_asks(event, GATE_QUEUE)) &&
        event->gate.verdict == RESULT_CLOSED)
        return RESULT_CLOSED;
    return event_asks_for_worker(event) ? event->gate.verdict : RESULT_YES;
}

static bool meets_closed_pool(const Inquiry *inquiry, const Event *event)
{
    if (event->kind == FACT_ASKED)
        return event->gate.verdict == RESULT_CLOSED;
    bool has_no_policy = !as_thread_pool(inquiry->pool) || event->kind == FACT_STORED;
    return obstacle_in(event) == RESULT_CLOSED || (has_no_policy && event->fate == FATE_REJECTED);
}

static void remember(TaskHistory *history, const Event *event, StepNumber step)
{
    if (!history->at[event->kind])
        history->at[event->kind] = step;
    if (event->fate)
        history->fate = step;
    if (!history->obstacle && obstacle_in(event) != RESULT_YES)
        history->obstacle = step;
    if (!history->leak && event->kind == FACT_LOCAL && event->local.is_leaked)
        history->leak = step;
    if (event->kind == FACT_DUE) {
        history->is_periodic = event->due.repeat;
    } else if (event->kind == FACT_ATTACHED || event->kind == FACT_FIRED) {
        history->source = event->stage.source;
        history->stage = event->stage.kind;
    } else if (event->kind == FACT_OFFERED) {
        history->source = event->offer.source;
        history->stage = event->offer.stage;
    }
}

// It finds the task's pool too. Of a periodic task, it cites nothing before the latest run was due.
static TaskHistory retrace(Inquiry *inquiry, TaskId task)
{
    TaskHistory history = {.task = task};
    StepNumber first = session_first(inquiry->session);
    for (StepNumber step = inquiry->view->step; step > first && !history.at[FACT_OFFERED]; step--) {
        const Event *event = session_event(inquiry->session, step);
        if (event->task != task)
            continue;
        if (event->kind == FACT_OFFERED || is_turning_point(inquiry, event))
            inquiry->pool = &inquiry->view->pools[event->pool];
        remember(&history, event, step);
        if (is_turning_point(inquiry, event)) {
            history.latest = MAX(history.latest, step);
            inquiry_cite(inquiry, step);
            if (meets_closed_pool(inquiry, event))
                inquiry_cite_state(inquiry, event->ctl);
        }
        if (event->kind == FACT_DUE && event->due.repeat && history.at[FACT_STARTED] &&
            inquiry->question.kind != QUESTION_REFUSED)
            break;
    }
    return history;
}

TaskHistory task_history(const Inquiry *inquiry, TaskId task)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(StepNumber));
    Inquiry aside = *inquiry;
    aside.steps = steps;
    return retrace(&aside, task);
}

bool task_is_lost(const Inquiry *inquiry, const TaskHistory *history)
{
    const Event *end = inquiry_event(inquiry, history->fate);
    // A pool cancels only what it holds, which for a stage is a wrapper.
    if (end->fate == FATE_CANCELLED && history->stage)
        return end->kind != FACT_CANCELLED || !end->future.is_hidden;
    if (end->fate == FATE_CANCELLED) // a scheduled pool wraps the futures of invokeAll() too
        return end->kind == FACT_GIVEN_UP && history->at[FACT_DUE] && !history->is_periodic;
    if (end->fate == FATE_REJECTED)
        return history->stage != STAGE_THEN_ASYNC;
    return fate_is_dropped(end->fate);
}

static Cause why_refused(const Inquiry *inquiry, const TaskHistory *history)
{
    const Event *obstacle = inquiry_event(inquiry, history->obstacle);
    const PoolSpec *pool = &inquiry->pool->settings;
    Cause cause = cause_by(CAUSE_NO_THREAD, obstacle);
    cause.capacity = pool->capacity;
    cause.policy = inquiry_event(inquiry, history->at[FACT_REFUSED])->rejection.policy;
    if (!history->obstacle) {
        cause.kind = CAUSE_FORGOTTEN;
    } else if (obstacle_in(obstacle) == RESULT_CLOSED) {
        cause.kind = CAUSE_CLOSED;
    } else if (obstacle_in(obstacle) == RESULT_FULL) {
        cause.kind = pool->queue == QUEUE_SYNC ? CAUSE_NO_TAKER : CAUSE_SATURATED;
        cause.max = obstacle->gate.limit;
    }
    return cause;
}

static Cause why_displaced(Inquiry *inquiry, StepNumber drop)
{
    inquiry_cite(inquiry,
                 inquiry_find_own(inquiry, drop, (EventPattern){.gates = 1 << GATE_QUEUE}));
    inquiry_cite(inquiry,
                 inquiry_find_own(inquiry, drop, (EventPattern){.gates = GATES_FOR_WORKER}));
    return (Cause){.kind = CAUSE_DISPLACED,
                   .other_task = inquiry_event(inquiry, drop)->queue.for_task};
}

static Cause why_ran_there(const Inquiry *inquiry, const TaskHistory *history)
{
    const Event *start = inquiry_event(inquiry, history->at[FACT_STARTED]);
    Cause cause = {.kind = CAUSE_RAN_FIRST, .thread = start->thread, .waited = start->run.elapsed};
    if (inquiry->pool->settings.executor == EXECUTOR_THREAD_PER_TASK)
        cause.kind = CAUSE_RAN_ON_OWN_THREAD;
    else if (!history->at[FACT_ASKED])
        cause.kind = CAUSE_FORGOTTEN;
    else if (start->run.on_caller)
        cause.kind = CAUSE_RAN_ON_CALLER;
    else if (history->at[FACT_DEQUEUED])
        cause.kind = CAUSE_RAN_QUEUED;
    return cause;
}

// A body throws by itself, or because a child that it joined came to nothing.
Cause why_failed(Inquiry *inquiry, const Event *end)
{
    const Event *before = inquiry_event(inquiry, end->previous);
    bool joined = before->kind == FACT_GET || before->kind == FACT_JOIN;
    bool ran_child = before->kind == FACT_ENDED && before->run.outcome == RESULT_THREW &&
                     !before->run.has_future;
    if (joined ? before->wait.future == FUTURE_NORMAL : !ran_child && before->fate != FATE_REJECTED)
        return cause_by(CAUSE_THREW, end);
    inquiry_cite(inquiry, end->previous);
    return (Cause){.kind =
                       before->fate == FATE_REJECTED ? CAUSE_CHILD_REJECTED : CAUSE_CHILD_FAILED,
                   .other_task = before->kind == FACT_JOIN ? before->wait.child : before->task};
}

static bool is_in_invoke_all(const Inquiry *inquiry, const Event *event)
{
    const StatementInfo *statement = header_statement(inquiry->view->header, event->statement);
    return statement && statement->operation == OPERATION_INVOKE_ALL;
}

Cause why_cancelled(const Inquiry *inquiry, const Event *cancel)
{
    return cause_by(is_in_invoke_all(inquiry, cancel) ? CAUSE_CANCELLED_BY_INVOKE_ALL
                                                      : CAUSE_CANCELLED,
                    cancel);
}

static Cause why_interrupted(Inquiry *inquiry, const Event *end)
{
    const Event *sent = inquiry_cite_interrupt(inquiry, end->thread, end->previous);
    InterruptSource source = sent->interrupt.source;
    if (!source)
        return (Cause){.kind = CAUSE_FORGOTTEN};
    if (source == INTERRUPT_STOP)
        inquiry_cite_state(inquiry, ctl_of(STATE_STOP, 0));
    else if (source < INTERRUPT_STOP)
        inquiry_note_guards(inquiry, guard_bit(GUARD_TRYLOCK_BEFORE_INTERRUPT) |
                                         guard_bit(GUARD_LOCK_NOT_REENTRANT) |
                                         guard_bit(GUARD_LOCK_STARTS_NEGATIVE) |
                                         guard_bit(GUARD_CLEAR_STALE_INTERRUPT));
    return (Cause){.kind = CAUSE_INTERRUPTED, .thread = end->thread, .source = source};
}

static Cause why_fate(Inquiry *inquiry, const TaskHistory *history)
{
    const Event *event = inquiry_event(inquiry, history->fate);
    inquiry->question.kind = QUESTION_FATE;
    inquiry->question.fate = event->fate;
    switch (event->fate) {
    case FATE_COMPLETED:
        return why_ran_there(inquiry, history);
    case FATE_FAILED:
        return why_failed(inquiry, event);
    case FATE_INTERRUPTED:
        return why_interrupted(inquiry, event);
    case FATE_DRAINED:
        inquiry_cite_state(inquiry, inquiry->pool->ctl);
        return cause_by(CAUSE_DRAINED, event);
    case FATE_CANCELLED:
        return why_cancelled(inquiry, event);
    case FATE_REMOVED:
        return cause_by(CAUSE_REMOVED, event);
    default:
        return event->kind == FACT_DEQUEUED ? why_displaced(inquiry, history->fate)
                                            : why_refused(inquiry, history);
    }
}

static Cause why_unfinished(Inquiry *inquiry, const TaskHistory *history, TaskId task)
{
    const ThreadView *runner = inquiry_runner(inquiry->view, task);
    int place = queue_view_find(pool_queue(inquiry->pool, 0), task);
    bool runs = runner && runner->task_running;
    inquiry->question.kind = runs ? QUESTION_RUNS : QUESTION_WAITS;
    if (place >= 0) {
        inquiry_note(
            inquiry,
            (Cause){.kind = place ? CAUSE_AHEAD : CAUSE_AT_HEAD, .task = task, .number = place});
        return why_queue_waits(inquiry);
    }
    if (runner) {
        inquiry_note_thread(inquiry, runner);
        if (runs && runner->waits == WAIT_FUTURE)
            return why_awaits_task(inquiry, runner);
        return (Cause){.kind = runs ? CAUSE_STILL_RUNS : CAUSE_IN_HAND, .thread = runner->id};
    }
    StepNumber stored = history->at[FACT_STORED];
    if (stored && stored >= history->latest && !inquiry_event(inquiry, stored)->rejection.is_taken)
        return (Cause){.kind = CAUSE_STORED};
    StepNumber latest = MAX(history->latest, history->at[FACT_OFFERED]);
    if (!latest) {
        inquiry->question.kind = QUESTION_TASK;
        return (Cause){.kind = CAUSE_FORGOTTEN};
    }
    // shutdownNow() takes the whole queue first, and lists the tasks afterwards.
    if (history->at[FACT_QUEUED] > history->at[FACT_DEQUEUED])
        latest =
            inquiry_find(inquiry, inquiry->view->step, (EventPattern){.kinds = {FACT_DRAINED}});
    return (Cause){.kind = CAUSE_IN_HAND, .thread = inquiry_cite(inquiry, latest)->thread};
}

// The thread that waits in put() with the task, or NULL.
static const ThreadView *putter_of(const View *view, TaskId task)
{
    for (int i = 0; i < view_thread_count(view); i++)
        if (view_thread_at(view, i)->waits == WAIT_ROOM && view_thread_at(view, i)->awaited == task)
            return view_thread_at(view, i);
    return NULL;
}

// For a task that a thread has made, and cannot or does not yet get into the pool.
static bool why_held_back(Inquiry *inquiry, const TaskHistory *history, Cause *verdict)
{
    const ThreadView *putter = putter_of(inquiry->view, history->task);
    const Event *made = inquiry_event(inquiry, history->at[FACT_OFFERED]);
    const ThreadView *maker = view_thread(inquiry->view, made->thread);
    if (putter) {
        *verdict = why_blocked(inquiry, putter);
    } else if (!history->latest && !history->at[FACT_VIRTUAL_MADE] && !made->offer.parent &&
               is_in_invoke_all(inquiry, made) && maker) {
        inquiry_note_thread(inquiry, maker);
        *verdict = cause_by(CAUSE_NOT_HANDED_IN, made);
    } else {
        return false;
    }
    inquiry->question.kind = QUESTION_WAITS;
    return true;
}

static Cause judge_history(Inquiry *inquiry, const TaskHistory *history)
{
    Cause verdict;
    if (inquiry->question.kind != QUESTION_REFUSED &&
        (why_stage(inquiry, history, &verdict) || why_held_back(inquiry, history, &verdict)))
        return verdict;
    // A stage that thenRun() made is in no pool, and runs on a thread as any code does.
    bool is_in_pool = history->stage != STAGE_THEN;
    if (is_in_pool && pool_steals(inquiry->pool))
        return why_stealing_task(inquiry, history);
    if (inquiry->question.kind == QUESTION_REFUSED ||
        (!history->fate && history->at[FACT_REFUSED] > history->latest)) {
        inquiry->question.kind = QUESTION_REFUSED;
        return why_refused(inquiry, history);
    }
    if (is_in_pool && pool_is_scheduled(&inquiry->pool->settings) &&
        why_scheduled_task(inquiry, history, &verdict))
        return verdict;
    return history->fate ? why_fate(inquiry, history)
                         : why_unfinished(inquiry, history, history->task);
}

Cause why_task(Inquiry *inquiry)
{
    TaskId task = inquiry->question.task;
    if (task == 0 || task > inquiry->view->tasks_created)
        return (Cause){.kind = CAUSE_NOT_YET};
    // Its history may have been let go while it waited.
    for (int i = 0; i < inquiry->view->header->pool_count; i++)
        if (pool_has_queued(&inquiry->view->pools[i], task))
            inquiry->pool = &inquiry->view->pools[i];
    TaskHistory history = retrace(inquiry, task);
    Cause verdict = judge_history(inquiry, &history);
    verdict.task = task;
    if (inquiry->depth)
        verdict.step = history.fate;
    else if (history.leak)
        inquiry_note_answer(
            inquiry, why_question_of_read(inquiry_event(inquiry, history.leak), history.leak));
    return verdict;
}
