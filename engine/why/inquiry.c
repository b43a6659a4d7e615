#include "engine/why/inquiry.h"

enum { THREADS_NOTED = 4, DEPTH_LIMIT = 3 };

const Event *inquiry_event(const Inquiry *inquiry, StepNumber step)
{
    static const Event nothing;
    const Event *event = session_event(inquiry->session, step);
    return event ? event : &nothing;
}

static bool fits(const Inquiry *inquiry, const Event *event, const EventPattern *pattern)
{
    if (pattern->other ? event->other != pattern->other : event->pool != inquiry->pool->id)
        return false;
    if (event->kind == FACT_ASKED)
        return pattern->gates >> event->gate.which & 1;
    for (int i = 0; i < PATTERN_KINDS && pattern->kinds[i]; i++)
        if (event->kind == pattern->kinds[i])
            return true;
    return false;
}

StepNumber inquiry_find(const Inquiry *inquiry, StepNumber from, EventPattern pattern)
{
    StepNumber first = session_first(inquiry->session);
    for (StepNumber step = from; step > first; step--)
        if (fits(inquiry, session_event(inquiry->session, step), &pattern))
            return step;
    return 0;
}

StepNumber inquiry_find_own(const Inquiry *inquiry, StepNumber from, EventPattern pattern)
{
    for (const Event *event; (event = session_event(inquiry->session, from));
         from = event->previous)
        if (fits(inquiry, event, &pattern))
            return from;
    return 0;
}

const Event *inquiry_cite(Inquiry *inquiry, StepNumber step)
{
    if (session_event(inquiry->session, step))
        g_array_append_val(inquiry->steps, step);
    return inquiry_event(inquiry, step);
}

void inquiry_cite_state(Inquiry *inquiry, Ctl ctl)
{
    StepNumber shutdown = pool_entered(inquiry->pool, STATE_SHUTDOWN);
    StepNumber stop = pool_entered(inquiry->pool, STATE_STOP);
    if (!is_running(ctl))
        inquiry_cite(inquiry, at_least(ctl, STATE_STOP) && stop ? stop : shutdown);
}

const Event *inquiry_cite_interrupt(Inquiry *inquiry, ThreadId thread, StepNumber before)
{
    EventPattern interrupt = {.kinds = {FACT_INTERRUPTED}, .other = thread};
    return inquiry_cite(inquiry, inquiry_find(inquiry, before, interrupt));
}

void inquiry_note(Inquiry *inquiry, Cause cause)
{
    cause.pool = inquiry->pool->id;
    g_array_append_val(inquiry->standing, cause);
}

void inquiry_note_answer(Inquiry *inquiry, WhyQuestion question)
{
    if (inquiry->depth == DEPTH_LIMIT)
        return;
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(StepNumber));
    Inquiry part = *inquiry;
    part.pool = &inquiry->view->pools[question.pool];
    part.question = question;
    part.steps = steps;
    part.depth++;
    guint place = inquiry->standing->len;
    Cause verdict = why_verdict(&part);
    g_array_insert_val(inquiry->standing, place, verdict);
}

void inquiry_note_thread(Inquiry *inquiry, const ThreadView *thread)
{
    bool is_known = session_event(inquiry->session, thread->last_step);
    inquiry_note(inquiry, (Cause){.kind = CAUSE_THREAD,
                                  .step = is_known ? thread->last_step : 0,
                                  .thread = thread->id,
                                  .task = thread->task});
}

int inquiry_note_threads(Inquiry *inquiry, bool (*test)(const ThreadView *thread))
{
    int count = 0;
    for (int i = 0; i < view_thread_count(inquiry->view); i++) {
        const ThreadView *thread = view_thread_at(inquiry->view, i);
        if (inquiry_concerns(inquiry, thread) && test(thread) && count++ < THREADS_NOTED)
            inquiry_note_thread(inquiry, thread);
    }
    if (count > THREADS_NOTED)
        inquiry_note(inquiry, (Cause){.kind = CAUSE_OMITTED, .number = count - THREADS_NOTED});
    return count;
}

const ThreadView *inquiry_find_thread(const Inquiry *inquiry,
                                      bool (*test)(const ThreadView *thread))
{
    for (int i = 0; i < view_thread_count(inquiry->view); i++) {
        const ThreadView *thread = view_thread_at(inquiry->view, i);
        if (inquiry_concerns(inquiry, thread) && test(thread))
            return thread;
    }
    return NULL;
}

void inquiry_note_guards(Inquiry *inquiry, GuardSet suspects)
{
    for (Guard guard = 0; guard < GUARD_COUNT; guard++)
        if (inquiry->view->header->guards_off & suspects & guard_bit(guard))
            inquiry_note(inquiry, (Cause){.kind = CAUSE_GUARD_OFF, .guard = guard});
}

const ThreadView *inquiry_runner(const View *view, TaskId task)
{
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread->task == task)
            return thread;
        for (int depth = 0; depth < thread->nested_tasks; depth++)
            if (thread->outer_tasks[depth] == task)
                return thread;
    }
    return NULL;
}

bool thread_is_counted(const ThreadView *thread)
{
    return thread->counted;
}
