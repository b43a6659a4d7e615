// Where the value of a ThreadLocal came from.
#include "engine/why/inquiry.h"

// A thread's value, as of some step.
typedef struct {
    StepNumber step;
    ThreadId thread;
    TaskId task; // that the thread was running
    bool is_virtual;
    LocalView held;
} ValueAtStep;

static bool is_on_same_thread(const ValueAtStep *seen, const Event *event)
{
    if (event->local.is_virtual != seen->is_virtual)
        return false;
    return seen->is_virtual ? event->task == seen->task : event->thread == seen->thread;
}

static StepNumber latest_change(const Inquiry *inquiry, const ValueAtStep *seen)
{
    StepNumber step = seen->step;
    for (const Event *event; (event = session_event(inquiry->session, step)); step--)
        if (event->kind == FACT_LOCAL && !event_reads_local(event) &&
            event->local.key == inquiry->question.key && is_on_same_thread(seen, event))
            return step;
    return 0;
}

static StepNumber birth_of(const Inquiry *inquiry, const ValueAtStep *seen)
{
    if (seen->is_virtual)
        return task_history(inquiry, seen->task).at[FACT_VIRTUAL_MADE];
    const ThreadView *thread = view_thread(inquiry->view, seen->thread);
    return thread ? thread->born : 0;
}

static ValueAtStep value_asked_about(Inquiry *inquiry)
{
    WhyQuestion question = inquiry->question;
    if (question.kind == QUESTION_READ) {
        const Event *read = inquiry_cite(inquiry, question.step);
        return (ValueAtStep){.step = question.step,
                             .thread = read->thread,
                             .task = read->task,
                             .is_virtual = read->local.is_virtual,
                             .held = {.value = read->local.value,
                                      .owner = read->local.owner,
                                      .is_inherited = read->local.is_inherited}};
    }
    const ThreadView *thread = view_thread(inquiry->view, question.thread);
    if (!thread)
        return (ValueAtStep){0};
    return (ValueAtStep){.step = inquiry->view->step,
                         .thread = thread->id,
                         .task = thread->task_running ? thread->task : 0,
                         .held = thread->locals[question.key]};
}

WhyQuestion why_question_of_read(const Event *read, StepNumber step)
{
    return (WhyQuestion){
        .kind = QUESTION_READ, .thread = read->thread, .key = read->local.key, .step = step};
}

Cause why_local(Inquiry *inquiry)
{
    ValueAtStep seen = value_asked_about(inquiry);
    Cause cause = {.kind = CAUSE_LOCAL_UNSET,
                   .thread = seen.thread,
                   .other_task = seen.held.owner,
                   .key = inquiry->question.key,
                   .value = seen.held.value};
    if (seen.held.is_inherited) {
        cause.other = inquiry_cite(inquiry, birth_of(inquiry, &seen))->thread;
        cause.kind = cause.other ? CAUSE_LOCAL_INHERITED : CAUSE_FORGOTTEN;
        return cause;
    }
    StepNumber change = latest_change(inquiry, &seen);
    inquiry_cite(inquiry, change);
    cause.step = inquiry->depth ? change : 0;
    if (!seen.thread)
        cause.kind = CAUSE_FORGOTTEN;
    else if (seen.held.owner)
        cause.kind = seen.held.owner == seen.task ? CAUSE_LOCAL_OF_TASK : CAUSE_LOCAL_LEFT_BEHIND;
    else if (seen.held.value)
        cause.kind = CAUSE_LOCAL_OF_SCRIPT;
    return cause;
}
