// What is worth asking at a step.
#include "engine/why/inquiry.h"

enum { OUTCOMES_OFFERED = 4, WORKERS_OFFERED = 4, THREADS_OFFERED = 4 };

static void offer(GArray *questions, WhyQuestion question)
{
    g_array_append_val(questions, question);
}

static void offer_mishaps(GArray *questions, const PoolView *pool)
{
    const Outcome *outcome;
    int offered = 0;
    for (int age = 0; offered < OUTCOMES_OFFERED && (outcome = pool_outcome(pool, age)); age++) {
        if (outcome->fate == FATE_COMPLETED)
            continue;
        offer(questions,
              (WhyQuestion){.kind = QUESTION_FATE, .task = outcome->task, .fate = outcome->fate});
        offered++;
    }
}

// The latest refusal may have no outcome yet, or a happy one on the caller's thread.
static void offer_refusal(GArray *questions, const PoolView *pool)
{
    const Call *refusal = pool_rejection(pool, 0);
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
                    (int)thread_number(thread) <= view_workers_created(view);
    if (known && thread_wait_has_reason(known))
        return (WhyQuestion){.kind = QUESTION_BLOCKED, .thread = thread};
    return (WhyQuestion){.kind = has_left ? QUESTION_LEFT : QUESTION_THREAD, .thread = thread};
}

static void offer_workers(GArray *questions, const View *view, const PoolView *pool, bool that_left)
{
    int offered = 0;
    for (int i = view_thread_count(view) - 1; i >= 0 && offered < WORKERS_OFFERED; i--) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread_is_worker(thread) || thread->pool != pool->id || thread->counted == that_left)
            continue;
        offer(questions, (WhyQuestion){.kind = that_left ? QUESTION_LEFT : QUESTION_THREAD,
                                       .thread = thread->id});
        offered++;
    }
}

static void offer_waiting(GArray *questions, const PoolView *pool)
{
    const StealLog *steals = pool_steals(pool);
    if (steals && steals->latest)
        offer(questions, (WhyQuestion){.kind = QUESTION_TASK, .task = steals->latest});
    if (as_virtual(pool) && as_virtual(pool)->parked_kept > 0)
        offer(questions,
              (WhyQuestion){.kind = QUESTION_RUNS, .task = as_virtual(pool)->parked[0].task});
    for (int i = 0; i < pool_queue_count(pool); i++) {
        const QueueView *queue = pool_queue(pool, i);
        if (queue_view_size(queue) > 0) {
            offer(questions,
                  (WhyQuestion){.kind = QUESTION_WAITS, .task = queue_view_task(queue, 0)});
            return;
        }
    }
}

static bool runs_late(const View *view, const ThreadView *thread)
{
    return thread->task_running && !thread->nested_tasks && thread->due.run &&
           thread_is_worker(thread) && pool_is_scheduled(&view->pools[thread->pool].settings) &&
           thread->task_since > thread->due.at;
}

static void offer_delays(GArray *questions, const View *view)
{
    int late = 0, blocked = 0;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (runs_late(view, thread) && late++ < THREADS_OFFERED)
            offer(questions, (WhyQuestion){.kind = QUESTION_LATE, .task = thread->task});
        if (thread_wait_has_reason(thread) && blocked++ < THREADS_OFFERED)
            offer(questions, why_question_about(view, thread->id));
    }
    for (int i = 0; i < view->stages.kept; i++) {
        if (!view->stages.some[i].is_cancelled) {
            offer(questions,
                  (WhyQuestion){.kind = QUESTION_WAITS, .task = view->stages.some[i].task});
            return;
        }
    }
}

// The workers come first, since theirs are the values that surprise.
static void offer_locals(GArray *questions, const View *view)
{
    int offered = 0;
    for (int i = view_thread_count(view) - 1; i >= 0; i--) {
        const ThreadView *thread = view_thread_at(view, i);
        for (uint8_t key = 0; key < view->header->local_count && !thread->ended; key++)
            if (thread->locals[key].value && offered++ < THREADS_OFFERED)
                offer(questions,
                      (WhyQuestion){.kind = QUESTION_LOCAL, .thread = thread->id, .key = key});
    }
}

static void offer_growth_and_end(GArray *questions, const PoolView *pool)
{
    if (is_running(pool->ctl))
        offer(questions, (WhyQuestion){.kind = QUESTION_NO_GROWTH, .pool = pool->id});
    if (!at_least(pool->ctl, STATE_TERMINATED) && pool_can_shut_down(&pool->settings))
        offer(questions, (WhyQuestion){.kind = QUESTION_NOT_TERMINATED, .pool = pool->id});
}

static void offer_states(GArray *questions, const PoolView *pool)
{
    for (RunState state = STATE_TERMINATED; state > STATE_RUNNING; state--)
        if (pool_entered(pool, state))
            offer(questions,
                  (WhyQuestion){.kind = QUESTION_STATE, .pool = pool->id, .state = state});
}

GArray *why_questions(const View *view)
{
    GArray *questions = g_array_new(false, false, sizeof(WhyQuestion));
    const PoolView *end = view->pools + view->header->pool_count;
    if (event_reads_local(&view->last))
        offer(questions, why_question_of_read(&view->last, view->step));
    for (const PoolView *pool = view->pools; pool < end; pool++) {
        offer_mishaps(questions, pool);
        offer_refusal(questions, pool);
    }
    for (const PoolView *pool = view->pools; pool < end; pool++)
        offer_waiting(questions, pool);
    offer_delays(questions, view);
    offer_locals(questions, view);
    for (const PoolView *pool = view->pools; pool < end; pool++) {
        offer_workers(questions, view, pool, true);
        offer_growth_and_end(questions, pool);
    }
    if (why_jvm_is_held(view))
        offer(questions, (WhyQuestion){.kind = QUESTION_NO_JVM_EXIT});
    for (const PoolView *pool = view->pools; pool < end; pool++) {
        offer_states(questions, pool);
        offer_workers(questions, view, pool, false);
    }
    return questions;
}
