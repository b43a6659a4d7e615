// Why a worker was made, and why it left.
#include "engine/why/inquiry.h"

static CauseKind cause_of_birth(const Event *check)
{
    switch (check->gate.origin) {
    case ORIGIN_REPLACEMENT:
        return CAUSE_BORN_TO_REPLACE;
    case ORIGIN_PRESTART:
        return CAUSE_BORN_PRESTARTED;
    case ORIGIN_RESIZE:
        return CAUSE_BORN_OF_RESIZE;
    case ORIGIN_QUEUE:
        return CAUSE_BORN_FOR_QUEUE;
    case ORIGIN_SCHEDULE:
        return check->gate.which == GATE_ADD_CORE ? CAUSE_BORN_FOR_SCHEDULE : CAUSE_BORN_FOR_QUEUE;
    default:
        return check->gate.which == GATE_ADD_CORE ? CAUSE_BORN_BELOW_CORE : CAUSE_BORN_EXTRA;
    }
}

static Cause why_born(Inquiry *inquiry, ThreadId worker)
{
    StepNumber made = inquiry_find(inquiry, inquiry->view->step,
                                   (EventPattern){.kinds = {FACT_WORKER_MADE}, .other = worker});
    StepNumber check = inquiry_find_own(inquiry, made, (EventPattern){.gates = GATES_FOR_WORKER});
    if (!check)
        return (Cause){.kind = CAUSE_FORGOTTEN};

    const Event *asking = inquiry_event(inquiry, check);
    Cause cause = cause_by(cause_of_birth(asking), asking);
    cause.other = asking->thread;
    cause.core = cause.max = asking->gate.limit;
    // The step that decided to call addWorker().
    StepNumber decision = asking->previous;
    while (call_path_method(inquiry_event(inquiry, decision)->step.path, 0) == METHOD_ADD_WORKER)
        decision = inquiry_event(inquiry, decision)->previous;
    inquiry_cite(inquiry, decision);
    if (cause.kind == CAUSE_BORN_EXTRA)
        inquiry_cite(inquiry, check);
    inquiry_cite(inquiry, made);
    return cause;
}

// The wait that ended just before this round of getTask() began, if there was one.
static void cite_last_wait(Inquiry *inquiry, StepNumber round)
{
    StepNumber before = inquiry_event(inquiry, round)->previous;
    const Event *wait = inquiry_event(inquiry, before);
    if (wait->kind != FACT_WAIT)
        return;
    inquiry_cite(inquiry, before);
    if (wait->wait.outcome == RESULT_INTERRUPTED)
        inquiry_cite_interrupt(inquiry, wait->thread, before);
}

static Cause why_shut_out(Inquiry *inquiry, const Event *left)
{
    const Event *decision = inquiry_cite(inquiry, left->previous);
    StepNumber round = decision->kind == NOTE_QUEUE ? decision->previous : left->previous;
    Cause cause = cause_by(CAUSE_LEFT_SHUT_DOWN, inquiry_event(inquiry, round));
    inquiry_cite_state(inquiry, cause.ctl);
    cite_last_wait(inquiry, round);
    return cause;
}

static Cause why_spare(Inquiry *inquiry, StepNumber left)
{
    StepNumber step = inquiry_find_own(inquiry, left, (EventPattern){.kinds = {NOTE_SPARE}});
    const Event *look = inquiry_cite(inquiry, step);
    Cause cause = {.ctl = look->ctl, .core = look->spare.core, .max = look->spare.max};
    int count = worker_count_of(look->ctl);
    if (count > cause.max) {
        cause.kind = CAUSE_LEFT_ABOVE_MAX;
        inquiry_cite(inquiry, inquiry_find(inquiry, step, (EventPattern){.kinds = {FACT_SETTING}}));
        cite_last_wait(inquiry, look->previous);
    } else {
        cause.kind = count > cause.core ? CAUSE_LEFT_ABOVE_CORE : CAUSE_LEFT_CORE_TIMES_OUT;
        inquiry_cite(inquiry,
                     inquiry_find_own(inquiry, step, (EventPattern){.kinds = {FACT_WAIT}}));
    }
    return cause;
}

static Cause why_left(Inquiry *inquiry, StepNumber step)
{
    const Event *left = inquiry_cite(inquiry, step);
    if (left->worker.reason == LEAVE_SHUT_DOWN)
        return why_shut_out(inquiry, left);
    if (left->worker.reason == LEAVE_SPARE)
        return why_spare(inquiry, step);
    if (left->worker.reason == LEAVE_THREW && inquiry->pool->settings.hook_throws) {
        inquiry_cite(inquiry,
                     inquiry_find_own(inquiry, step, (EventPattern){.kinds = {FACT_HOOK}}));
        return (Cause){.kind = CAUSE_LEFT_HOOK_THREW};
    }
    EventPattern decision = {.kinds = {FACT_ENDED, FACT_WORKER_FAILED}};
    const Event *decided = inquiry_cite(inquiry, inquiry_find_own(inquiry, step, decision));
    if (left->worker.reason == LEAVE_THREW)
        return cause_by(CAUSE_LEFT_THROWN, decided);
    if (decided->worker.reason == LEAVE_SHUT_DOWN)
        inquiry_cite_state(inquiry, decided->ctl);
    return (Cause){.kind = CAUSE_ROLLED_BACK};
}

// The view remembers only the last few threads that ended.
StepNumber inquiry_find_leaving(const Inquiry *inquiry, ThreadId worker)
{
    const ThreadView *thread = view_thread(inquiry->view, worker);
    EventPattern leaving = {.kinds = {FACT_WORKER_LEFT}, .other = worker};
    return thread ? thread->left_step : inquiry_find(inquiry, inquiry->view->step, leaving);
}

static Cause why_worker(Inquiry *inquiry, ThreadId worker)
{
    const ThreadView *thread = view_thread(inquiry->view, worker);
    if (thread && thread->counted) {
        if (thread->waits == WAIT_QUEUE)
            inquiry_cite(inquiry, inquiry_find_own(inquiry, thread->last_step,
                                                   (EventPattern){.kinds = {NOTE_SPARE}}));
        inquiry_note_thread(inquiry, thread);
        return why_born(inquiry, worker);
    }
    if (inquiry->question.kind != QUESTION_LEFT)
        return (Cause){.kind = CAUSE_NOT_YET};
    StepNumber left = inquiry_find_leaving(inquiry, worker);
    bool is_known = session_event(inquiry->session, inquiry_event(inquiry, left)->previous);
    return is_known ? why_left(inquiry, left) : (Cause){.kind = CAUSE_FORGOTTEN};
}

static Cause why_own_thread(Inquiry *inquiry, ThreadId worker)
{
    EventPattern start = {.kinds = {FACT_WORKER_JOINED}, .other = worker};
    TaskId task = inquiry_cite(inquiry, inquiry_find(inquiry, inquiry->view->step, start))->task;
    inquiry_cite(inquiry, inquiry_find_leaving(inquiry, worker));
    return (Cause){.kind = task ? CAUSE_RAN_ON_OWN_THREAD : CAUSE_FORGOTTEN, .task = task};
}

static Cause why_worker_of_its_pool(Inquiry *inquiry, ThreadId id)
{
    const ThreadView *thread = view_thread(inquiry->view, id);
    const Event *left = inquiry_event(inquiry, inquiry_find_leaving(inquiry, id));
    if (!thread && !left->thread)
        return (Cause){.kind = inquiry->question.kind == QUESTION_LEFT ? CAUSE_FORGOTTEN
                                                                       : CAUSE_NOT_YET};
    inquiry->pool = &inquiry->view->pools[thread ? thread->pool : left->pool];
    if (inquiry->pool->settings.executor == EXECUTOR_THREAD_PER_TASK)
        return why_own_thread(inquiry, id);
    return (pool_steals(inquiry->pool) ? why_stealing_worker : why_worker)(inquiry, id);
}

Cause why_thread(Inquiry *inquiry)
{
    ThreadId id = inquiry->question.thread;
    const ThreadView *thread = view_thread(inquiry->view, id);
    QuestionKind fitting = why_question_about(inquiry->view, id).kind;
    if (fitting != QUESTION_BLOCKED || inquiry->question.kind != QUESTION_THREAD)
        inquiry->question.kind = fitting;
    Cause verdict = {.kind = CAUSE_CALLER};
    if (inquiry->question.kind == QUESTION_BLOCKED) {
        verdict = why_blocked(inquiry, thread);
    } else if (thread_role(id) == THREAD_WORKER) {
        verdict = why_worker_of_its_pool(inquiry, id);
    } else if (thread) {
        inquiry_cite(inquiry, thread->last_step);
        inquiry_note_thread(inquiry, thread);
    }
    verdict.thread = id;
    return verdict;
}
