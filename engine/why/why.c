#include "engine/base/order.h"
#include "engine/why/inquiry.h"

// A task that a policy tries again and again has more steps than anyone would read.
enum { STEPS_AT_EACH_END = 8 };

static Cause why_not_growing(Inquiry *inquiry)
{
    Cause verdict = why_no_growth(inquiry);
    const View *view = inquiry->view;
    EventPattern latest_try = {.kinds = {FACT_QUEUED, FACT_WORKER_MADE, FACT_WORKER_FAILED},
                               .gates = 1 << GATE_QUEUE | GATES_FOR_WORKER};
    if (verdict.kind == CAUSE_GROWTH_CLOSED)
        inquiry_cite_state(inquiry, inquiry->pool->ctl);
    else if (view->tasks_created)
        inquiry_cite(inquiry, inquiry_find(inquiry, view->step, latest_try));
    return verdict;
}

static Cause judge(Inquiry *inquiry)
{
    switch (inquiry->question.kind) {
    case QUESTION_THREAD:
    case QUESTION_LEFT:
    case QUESTION_BLOCKED:
        return why_thread(inquiry);
    case QUESTION_LOCAL:
    case QUESTION_READ:
        return why_local(inquiry);
    case QUESTION_STATE:
    case QUESTION_NOT_STATE:
        return why_state(inquiry);
    case QUESTION_NO_GROWTH:
        return why_not_growing(inquiry);
    case QUESTION_NOT_TERMINATED:
        return why_not_terminated(inquiry);
    case QUESTION_NO_JVM_EXIT:
        return why_no_jvm_exit(inquiry);
    default:
        return why_task(inquiry);
    }
}

Cause why_verdict(Inquiry *inquiry)
{
    Cause verdict = judge(inquiry);
    verdict.pool = inquiry->question.pool = inquiry->pool->id;
    return verdict;
}

bool cause_is_about_pool(const Cause *cause)
{
    switch (cause->kind) {
    case CAUSE_CALLER:
    case CAUSE_THREW:
    case CAUSE_CHILD_FAILED:
    case CAUSE_CANCELLED:
    case CAUSE_INTERRUPTED:
    case CAUSE_STILL_RUNS:
    case CAUSE_IN_HAND:
    case CAUSE_RUN_ENDED:
    case CAUSE_JVM_EXITING:
    case CAUSE_CALLERS_HOLD_JVM:
    case CAUSE_HOOK_TOO_LATE:
    case CAUSE_JVM_FREE:
        return false;
    default:
        return cause->kind > CAUSE_THREAD &&
               (cause->kind < CAUSE_SOURCE_PENDING || cause->kind > CAUSE_LOCAL_INHERITED);
    }
}

static void add_steps(GArray *causes, const Inquiry *inquiry)
{
    GArray *steps = inquiry->steps;
    g_array_sort(steps, compare_uint32);
    StepNumber before = 0;
    for (guint i = 0; i < steps->len; i++) {
        StepNumber step = g_array_index(steps, StepNumber, i);
        Cause cause = {.kind = CAUSE_STEP, .step = step, .event = *inquiry_event(inquiry, step)};
        if (i == STEPS_AT_EACH_END && steps->len > 2 * STEPS_AT_EACH_END + 1) {
            int omitted = (int)steps->len - 2 * STEPS_AT_EACH_END;
            cause = (Cause){.kind = CAUSE_OMITTED, .number = omitted};
            i += (guint)omitted - 1;
        }
        if (step != before)
            g_array_append_val(causes, cause);
        before = step;
    }
}

static bool says_the_same(const Cause *a, const Cause *b)
{
    // "… and 2 more" ends a list of one pool's threads, though its words name no pool.
    bool pool_matters = cause_is_about_pool(a) || a->kind == CAUSE_OMITTED;
    return a->kind == b->kind && a->task == b->task && a->other_task == b->other_task &&
           a->thread == b->thread && a->number == b->number && a->guard == b->guard &&
           a->key == b->key && (a->pool == b->pool || !pool_matters);
}

// The answers that this one is made of often have causes in common.
static bool is_told_already(const Inquiry *inquiry, const Cause *verdict, guint index)
{
    const Cause *cause = &g_array_index(inquiry->standing, Cause, index);
    for (guint i = 0; i < index; i++)
        if (says_the_same(&g_array_index(inquiry->standing, Cause, i), cause))
            return true;
    return says_the_same(verdict, cause);
}

static bool cites_step(const GArray *causes, StepNumber step)
{
    for (guint i = 0; i < causes->len; i++) {
        const Cause *cause = &g_array_index(causes, Cause, i);
        if (cause->kind == CAUSE_STEP && cause->step == step)
            return true;
    }
    return false;
}

static void add_standing(WhyAnswer *answer, const Inquiry *inquiry)
{
    for (guint i = 0; i < inquiry->standing->len; i++) {
        const Cause *cause = &g_array_index(inquiry->standing, Cause, i);
        bool is_cited = cause->kind == CAUSE_THREAD && cites_step(answer->causes, cause->step);
        if (!is_cited && !is_told_already(inquiry, &answer->verdict, i))
            g_array_append_val(answer->causes, *cause);
    }
}

WhyAnswer *why_answer(const Session *session, WhyQuestion question)
{
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(StepNumber));
    g_autoptr(GArray) standing = g_array_new(false, false, sizeof(Cause));
    Inquiry inquiry = {.session = session,
                       .view = session_view(session),
                       .pool = &session_view(session)->pools[question.pool],
                       .question = question,
                       .steps = steps,
                       .standing = standing};
    WhyAnswer *answer = g_new(WhyAnswer, 1);
    answer->verdict = why_verdict(&inquiry);
    answer->question = inquiry.question;
    answer->causes = g_array_new(false, false, sizeof(Cause));
    add_steps(answer->causes, &inquiry);
    add_standing(answer, &inquiry);
    return answer;
}

void why_answer_free(WhyAnswer *answer)
{
    if (!answer)
        return;
    g_array_unref(answer->causes);
    g_free(answer);
}
