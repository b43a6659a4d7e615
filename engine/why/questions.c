// What is worth asking at a step.
#include "engine/why/inquiry.h"

enum { OUTCOMES_OFFERED = 4, WORKERS_OFFERED = 4 };

static void offer(GArray *questions, WhyQuestion question)
{
    g_array_append_val(questions, question);
}

static void offer_mishaps(GArray *questions, const View *view)
{
    const Outcome *outcome;
    int offered = 0;
    for (int age = 0; offered < OUTCOMES_OFFERED && (outcome = view_outcome(view, age)); age++) {
        if (outcome->fate == FATE_COMPLETED)
            continue;
        offer(questions,
              (WhyQuestion){.kind = QUESTION_FATE, .task = outcome->task, .fate = outcome->fate});
        offered++;
    }
}

// The latest refusal may have no outcome yet, or a happy one on the caller's thread.
static void offer_refusal(GArray *questions, const View *view)
{
    const Call *refusal = view_rejection(view, 0);
    for (guint i = 0; refusal && i < questions->len; i++)
        if (g_array_index(questions, WhyQuestion, i).task == refusal->task)
            return;
    if (refusal)
        g_array_prepend_vals(questions,
                             &(WhyQuestion){.kind = QUESTION_REFUSED, .task = refusal->task}, 1);
}

WhyQuestion why_question_about(const View *view, ThreadId thread)
{
    const ThreadView *known = view_thread(view, thread);
    bool has_left = thread_role(thread) == THREAD_WORKER && !(known && known->counted) &&
                    (int)thread_number(thread) <= view->threads_created;
    return (WhyQuestion){.kind = has_left ? QUESTION_LEFT : QUESTION_THREAD, .thread = thread};
}

static void offer_workers(GArray *questions, const View *view, bool that_left)
{
    int offered = 0;
    for (int i = view_thread_count(view) - 1; i >= 0 && offered < WORKERS_OFFERED; i--) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread_is_worker(thread) || thread->counted == that_left)
            continue;
        offer(questions, why_question_about(view, thread->id));
        offered++;
    }
}

static void offer_stealing(GArray *questions, const StealingView *stealing)
{
    const Steal *steal = stealing_take(stealing, 0);
    if (steal)
        offer(questions, (WhyQuestion){.kind = QUESTION_TASK, .task = steal->task});
    if (stealing->parked_kept > 0)
        offer(questions, (WhyQuestion){.kind = QUESTION_RUNS, .task = stealing->parked[0].task});
    for (int i = 0; i < stealing_deque_count(stealing); i++) {
        const DequeView *deque = stealing_deque(stealing, i);
        if (deque_view_size(deque) > 0) {
            offer(questions,
                  (WhyQuestion){.kind = QUESTION_WAITS, .task = deque_view_task(deque, 0)});
            return;
        }
    }
}

GArray *why_questions(const View *view)
{
    GArray *questions = g_array_new(false, false, sizeof(WhyQuestion));
    offer_mishaps(questions, view);
    offer_refusal(questions, view);
    if (view_queue_size(view) > 0)
        offer(questions, (WhyQuestion){.kind = QUESTION_WAITS, .task = view_queued(view, 0).task});
    if (view->stealing)
        offer_stealing(questions, view->stealing);
    offer_workers(questions, view, true);
    if (is_running(view->ctl))
        offer(questions, (WhyQuestion){.kind = QUESTION_NO_GROWTH});
    if (!at_least(view->ctl, STATE_TERMINATED))
        offer(questions, (WhyQuestion){.kind = QUESTION_NOT_TERMINATED});
    if (why_jvm_is_held(view))
        offer(questions, (WhyQuestion){.kind = QUESTION_NO_JVM_EXIT});
    for (RunState state = STATE_TERMINATED; state > STATE_RUNNING; state--)
        if (view->state_entered[state - STATE_RUNNING])
            offer(questions, (WhyQuestion){.kind = QUESTION_STATE, .state = state});
    offer_workers(questions, view, false);
    return questions;
}
