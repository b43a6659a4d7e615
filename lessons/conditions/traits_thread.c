#include "lessons/conditions/traits.h"

#include <math.h>

// NULL before it appears and after it has ended.
static const ThreadView *living(const Query *query)
{
    const ThreadView *thread = view_thread(query->record->view, query->subject);
    return thread && !thread->ended ? thread : NULL;
}

static bool pauses_its_script(const ThreadView *thread)
{
    return thread->waits == WAIT_SLEEP && !thread->task_running &&
           thread_role(thread->id) <= THREAD_LEARNER;
}

static bool owns_main_lock(const View *view, ThreadId thread)
{
    for (int i = 0; i < view->header->pool_count; i++)
        if (as_thread_pool(&view->pools[i]) &&
            as_thread_pool(&view->pools[i])->main_lock_owner == thread)
            return true;
    return false;
}

#define TEST(name, expression)                    \
    static double name(const Query *query)        \
    {                                             \
        const ThreadView *thread = living(query); \
        return thread && (expression);            \
    }

TEST(is_alive, thread->started)
TEST(is_idle, thread->started && !thread->task)
TEST(is_busy, thread->task_running)
TEST(is_ready, thread_may_step(thread))
TEST(is_blocked, thread->waits > WAIT_TURN && !pauses_its_script(thread))
TEST(is_interrupted, thread->interrupt != INTERRUPT_NONE)
TEST(is_in_set, thread->in_set)
TEST(has_timer, thread->deadline != FOREVER)
TEST(holds_task, thread->task == query->object)
TEST(holds_main_lock, owns_main_lock(query->record->view, thread->id))
TEST(waits_for, thread->waits == query->object)
TEST(has_role, thread->role == query->object)
TEST(keeps_local, thread->locals[query->object].value)
TEST(is_before, thread->next == query->object)

static double is_gone(const Query *query)
{
    return run_record_thread_is_gone(query->record, query->subject);
}

static double is_at(const Query *query)
{
    const Event *last = &query->record->view->last;
    return last->thread == query->subject && last->step.site == query->object &&
           (query->result == RESULT_COUNT || last->step.result == query->result) &&
           (!query->task || last->task == query->task);
}

static double lock(const Query *query)
{
    const ThreadView *thread = living(query);
    return thread ? (double)thread->lock : NAN;
}

static double completed(const Query *query)
{
    const ThreadView *thread = view_thread(query->record->view, query->subject);
    return thread ? (double)thread->completed : NAN;
}

const Trait thread_traits[] = {
    [THREAD_TRAIT_AT] = {"at", is_at, .object = OBJECT_STEP, .trends = TREND_WITH_THREAD},
    {"before", is_before, .object = OBJECT_SITE, .trends = TREND_WITH_THREAD},
    {"is alive", is_alive, .trends = TREND_WITH_THREAD},
    {"is gone", is_gone, .trends = TREND_RISES},
    {"is idle", is_idle, .trends = TREND_WITH_THREAD},
    {"is busy", is_busy, .trends = TREND_WITH_THREAD},
    {"is ready", is_ready, .trends = TREND_WITH_THREAD},
    {"is blocked", is_blocked, .trends = TREND_WITH_THREAD},
    {"is interrupted", is_interrupted, .trends = TREND_WITH_THREAD},
    {"is in set", is_in_set, .trends = TREND_WITH_THREAD},
    {"is leader", has_role, .constant = TAKER_LEADER, .trends = TREND_WITH_THREAD},
    {"is follower", has_role, .constant = TAKER_FOLLOWER, .trends = TREND_WITH_THREAD},
    {"keeps", keeps_local, .object = OBJECT_LOCAL, .trends = TREND_WITH_THREAD},
    {"has timer", has_timer, .trends = TREND_WITH_THREAD},
    {"holds", holds_task, .object = OBJECT_TASK, .trends = TREND_WITH_THREAD},
    {"holds mainLock", holds_main_lock, .trends = TREND_WITH_THREAD},
    {"waits for queue", waits_for, .constant = WAIT_QUEUE, .trends = TREND_WITH_THREAD},
    {"waits for mainLock", waits_for, .constant = WAIT_MAIN_LOCK, .trends = TREND_WITH_THREAD},
    {"waits for lock", waits_for, .constant = WAIT_WORKER_LOCK, .trends = TREND_WITH_THREAD},
    {"waits for future", waits_for, .constant = WAIT_FUTURE, .trends = TREND_WITH_THREAD},
    {"waits for resource", waits_for, .constant = WAIT_RESOURCE, .trends = TREND_WITH_THREAD},
    {"waits for termination", waits_for, .constant = WAIT_TERMINATION, .trends = TREND_WITH_THREAD},
    {"waits for room", waits_for, .constant = WAIT_ROOM, .trends = TREND_WITH_THREAD},
    {"waits for io", waits_for, .constant = WAIT_IO, .trends = TREND_WITH_THREAD},
    {"lock", lock, .unit = UNIT_NUMBER},
    {"completed", completed, .unit = UNIT_NUMBER},
    {0},
};
