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
TEST(is_before, thread->next == query->object)

static double is_gone(const Query *query)
{
    const View *view = query->record->view;
    const ThreadView *thread = view_thread(view, query->subject);
    if (thread)
        return thread->ended;
    return thread_role(query->subject) == THREAD_WORKER &&
           thread_number(query->subject) <= (uint32_t)view_workers_created(view);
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
    [THREAD_TRAIT_AT] = {"at", is_at, .object = OBJECT_STEP},
    {"before", is_before, .object = OBJECT_SITE},
    {"is alive", is_alive},
    {"is gone", is_gone},
    {"is idle", is_idle},
    {"is busy", is_busy},
    {"is ready", is_ready},
    {"is blocked", is_blocked},
    {"is interrupted", is_interrupted},
    {"is in set", is_in_set},
    {"has timer", has_timer},
    {"holds", holds_task, .object = OBJECT_TASK},
    {"holds mainLock", holds_main_lock},
    {"waits for queue", waits_for, .constant = WAIT_QUEUE},
    {"waits for mainLock", waits_for, .constant = WAIT_MAIN_LOCK},
    {"waits for lock", waits_for, .constant = WAIT_WORKER_LOCK},
    {"waits for future", waits_for, .constant = WAIT_FUTURE},
    {"waits for resource", waits_for, .constant = WAIT_RESOURCE},
    {"waits for termination", waits_for, .constant = WAIT_TERMINATION},
    {"lock", lock, .unit = UNIT_NUMBER},
    {"completed", completed, .unit = UNIT_NUMBER},
    {0},
};
