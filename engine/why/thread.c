// Why a worker was made, and why it left.
#include "engine/why/inquiry.h"

static CauseKind origin_of(const Event *check)
{
    switch (call_path_method(check->path, 1)) {
    case METHOD_WORKER_EXIT:
        return CAUSE_BORN_TO_REPLACE;
    case METHOD_PRESTART:
        return CAUSE_BORN_PRESTARTED;
    case METHOD_SETTER:
        return CAUSE_BORN_OF_RESIZE;
    default:
        if (!check->task)
            return CAUSE_BORN_FOR_QUEUE;
        return check->b == LIMIT_CORE ? CAUSE_BORN_BELOW_CORE : CAUSE_BORN_EXTRA;
    }
}

static Cause why_born(Inquiry *inquiry, ThreadId worker)
{
    StepNumber made = inquiry_find(inquiry, inquiry->view->step,
                                   (Clue){.sites = {SITE_ADD_NEW}, .other = worker});
    StepNumber check = inquiry_find_own(inquiry, made, (Clue){.sites = {SITE_ADD_CHECK}});
    if (!check)
        return (Cause){.kind = CAUSE_FORGOTTEN};
    Cause cause = {.facts = *inquiry_event(inquiry, check)};
    cause.kind = origin_of(&cause.facts);
    cause.facts.other = cause.facts.thread;

    StepNumber asked = check;
    while (site_method(inquiry_event(inquiry, asked)->site) == METHOD_ADD_WORKER)
        asked = inquiry_event(inquiry, asked)->previous;
    inquiry_cite(inquiry, asked);
    if (cause.kind == CAUSE_BORN_EXTRA)
        inquiry_cite(inquiry, check);
    inquiry_cite(inquiry, made);
    return cause;
}

// The wait that ended just before this round of getTask() began, if there was one.
static void cite_last_wait(Inquiry *inquiry, StepNumber check)
{
    StepNumber before = inquiry_event(inquiry, check)->previous;
    const Event *wait = inquiry_event(inquiry, before);
    if (wait->result != RESULT_INTERRUPTED && wait->result != RESULT_TIMED_OUT)
        return;
    inquiry_cite(inquiry, before);
    if (wait->result == RESULT_INTERRUPTED)
        inquiry_cite_interrupt(inquiry, wait->thread, before);
}

static Cause why_shut_out(Inquiry *inquiry, StepNumber left)
{
    StepNumber check = inquiry_find_own(inquiry, left, (Clue){.sites = {SITE_GET_CHECK}});
    Cause cause = {.kind = CAUSE_LEFT_SHUT_DOWN, .facts = *inquiry_event(inquiry, check)};
    inquiry_cite_state(inquiry, cause.facts.ctl);
    cite_last_wait(inquiry, check);
    inquiry_cite(inquiry, inquiry_event(inquiry, left)->previous);
    return cause;
}

static Cause why_spare(Inquiry *inquiry, StepNumber left)
{
    StepNumber spare = inquiry_find_own(inquiry, left, (Clue){.sites = {SITE_GET_SPARE}});
    Cause cause = {.facts = *inquiry_cite(inquiry, spare)};
    int count = worker_count_of(cause.facts.ctl);
    if (count > cause.facts.b) {
        cause.kind = CAUSE_LEFT_ABOVE_MAX;
        inquiry_cite(inquiry, inquiry_find(inquiry, spare, (Clue){.sites = {SITE_SET_STORE}}));
        cite_last_wait(inquiry, cause.facts.previous);
    } else {
        cause.kind = count > cause.facts.a ? CAUSE_LEFT_ABOVE_CORE : CAUSE_LEFT_CORE_TIMES_OUT;
        inquiry_cite(inquiry, inquiry_find_own(inquiry, spare, (Clue){.sites = {SITE_GET_POLL}}));
    }
    return cause;
}

static Cause why_left(Inquiry *inquiry, StepNumber left)
{
    Site site = inquiry_cite(inquiry, left)->site;
    if (site == SITE_GET_LEAVE)
        return why_shut_out(inquiry, left);
    if (site == SITE_GET_CAS)
        return why_spare(inquiry, left);
    if (site == SITE_EXIT_COUNT) {
        StepNumber end = inquiry_find_own(inquiry, left, (Clue){.sites = {SITE_TASK_END}});
        return (Cause){.kind = CAUSE_LEFT_THROWN, .facts = *inquiry_cite(inquiry, end)};
    }
    Clue failure = {.sites = {SITE_ADD_JOIN, SITE_ADD_START}};
    const Event *failed = inquiry_cite(inquiry, inquiry_find_own(inquiry, left, failure));
    if (failed->result == RESULT_CLOSED)
        inquiry_cite_state(inquiry, failed->ctl);
    return (Cause){.kind = CAUSE_ROLLED_BACK};
}

// The view remembers only the last few threads that ended.
static StepNumber find_leaving(const Inquiry *inquiry, ThreadId worker)
{
    const ThreadView *thread = view_thread(inquiry->view, worker);
    if (thread)
        return thread->left_step;
    StepNumber now = inquiry->view->step;
    Clue leaving = {.sites = {SITE_GET_CAS, SITE_GET_LEAVE, SITE_EXIT_COUNT}, .thread = worker};
    StepNumber left = inquiry_find(inquiry, now, leaving);
    return left ? left
                : inquiry_find(inquiry, now, (Clue){.sites = {SITE_UNDO_COUNT}, .other = worker});
}

static Cause why_worker(Inquiry *inquiry, ThreadId worker)
{
    const ThreadView *thread = view_thread(inquiry->view, worker);
    if (thread && thread->counted) {
        if (thread->waits == WAIT_QUEUE)
            inquiry_cite(inquiry, inquiry_find_own(inquiry, thread->last_step,
                                                   (Clue){.sites = {SITE_GET_SPARE}}));
        inquiry_note_thread(inquiry, thread);
        return why_born(inquiry, worker);
    }
    if (inquiry->question.kind != QUESTION_LEFT)
        return (Cause){.kind = CAUSE_NOT_YET};
    StepNumber left = find_leaving(inquiry, worker);
    bool is_known = session_event(inquiry->session, inquiry_event(inquiry, left)->previous);
    return is_known ? why_left(inquiry, left) : (Cause){.kind = CAUSE_FORGOTTEN};
}

Cause why_thread(Inquiry *inquiry)
{
    ThreadId id = inquiry->question.thread;
    const ThreadView *thread = view_thread(inquiry->view, id);
    inquiry->question = why_question_about(inquiry->view, id);
    Cause verdict = {.kind = CAUSE_CALLER};
    if (thread_role(id) == THREAD_WORKER) {
        verdict = (inquiry->view->stealing ? why_stealing_worker : why_worker)(inquiry, id);
    } else if (thread) {
        inquiry_cite(inquiry, thread->last_step);
        inquiry_note_thread(inquiry, thread);
    }
    verdict.facts.thread = id;
    return verdict;
}
