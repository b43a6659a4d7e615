// Why a stage of a CompletableFuture has not run, failed without running, or ran where it did.
#include "engine/why/inquiry.h"

static Cause why_not_fired(Inquiry *inquiry, const TaskHistory *history)
{
    inquiry->question.kind = QUESTION_WAITS;
    const Event *made = inquiry_event(inquiry, history->at[FACT_OFFERED]);
    if (!history->at[FACT_ATTACHED])
        return cause_by(CAUSE_IN_HAND, made);

    TaskHistory source = task_history(inquiry, history->source);
    StepNumber cancel = source.at[FACT_CANCELLED];
    bool is_cancelled = cancel && inquiry_event(inquiry, cancel)->future.is_hidden;
    Cause cause = {.kind = CAUSE_SOURCE_PENDING, .other_task = history->source};
    if (task_is_lost(inquiry, &source) && !is_cancelled)
        cause.kind = CAUSE_SOURCE_LOST;
    else if (source.fate || is_cancelled)
        cause.kind = CAUSE_NOT_FIRED_YET;

    if (cause.kind != CAUSE_NOT_FIRED_YET) {
        inquiry_note_answer(inquiry, (WhyQuestion){.task = history->source});
        return cause;
    }
    const Event *end = inquiry_cite(inquiry, is_cancelled ? cancel : source.fate);
    const ThreadView *completer = view_thread(inquiry->view, end->thread);
    if (completer)
        inquiry_note_thread(inquiry, completer);
    return cause;
}

static Cause why_ran_there(Inquiry *inquiry, const TaskHistory *history)
{
    const Event *fired = inquiry_event(inquiry, history->at[FACT_FIRED]);
    StepNumber source_end = task_history(inquiry, history->source).fate;
    Cause cause = cause_by(CAUSE_RAN_BY_PASSER_BY, fired);
    cause.other_task = history->source;
    ThreadId completer = inquiry_cite(inquiry, source_end)->thread;
    if (call_path_method(fired->step.path, 0) == METHOD_STAGE_ATTACH)
        cause.kind = CAUSE_RAN_BY_ATTACHER;
    else if (completer == fired->thread)
        cause.kind = CAUSE_RAN_BY_COMPLETER;
    else if (call_path_method(fired->step.path, 1) == METHOD_STAGE_GET)
        cause.kind = CAUSE_RAN_BY_GETTER;
    else if (!completer)
        cause.kind = CAUSE_FORGOTTEN;
    return cause;
}

bool why_stage(Inquiry *inquiry, const TaskHistory *history, Cause *verdict)
{
    const Event *end = inquiry_event(inquiry, history->fate);
    if (!history->source)
        return false;
    if (!history->fate && !history->at[FACT_FIRED]) {
        *verdict = why_not_fired(inquiry, history);
        return true;
    }
    if (end->fate == FATE_FAILED && end->kind == FACT_GIVEN_UP) {
        inquiry_note_answer(inquiry, (WhyQuestion){.task = history->source});
        *verdict = (Cause){.kind = CAUSE_SOURCE_FAILED, .other_task = history->source};
    } else if (end->fate == FATE_COMPLETED && history->stage == STAGE_THEN) {
        *verdict = why_ran_there(inquiry, history);
    } else {
        return false;
    }
    inquiry->question.kind = QUESTION_FATE;
    inquiry->question.fate = end->fate;
    return true;
}
