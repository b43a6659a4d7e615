// What a ThreadPoolExecutor does in its own way: mainLock, hand-offs, and sweeping its queue.
#include "engine/view/fold.h"

static void fold_queue(const Fold *fold, ThreadPoolView *thread_pool)
{
    PoolView *pool = fold->pool;
    const Event *event = fold->event;
    QueueView *queue = pool_view_queue(pool, 0);
    switch (event->kind) {
    case FACT_QUEUED:
        if (event->other)
            view_ensure_thread(fold->view, event->other)->task = event->task;
        break;
    case FACT_DEQUEUED:
        if (event->queue.how == DEQUEUE_TAKEN || event->queue.how == DEQUEUE_HANDED_OVER)
            fold->thread->task = event->task;
        break;
    case FACT_CANCELLED:
        queue_view_cancel(queue, event->task, event->future.is_hidden);
        break;
    case FACT_DRAINED:
        queue_view_clear(queue);
        break;
    case FACT_PURGED:
        queue_view_purge(queue);
        thread_pool->unswept = queue_view_size(queue) - event->sweep.size;
        break;
    case FACT_GIVEN_UP: // one that was cancelled before it was queued has no mark
        if (thread_pool->unswept > 0) {
            queue_view_remove(queue, event->task);
            thread_pool->unswept -= pool->queued - queue_view_size(queue);
        }
        break;
    default:
        return;
    }
    pool->queued = queue_view_size(queue);
}

static void fold_store(ThreadPoolView *pool, const Event *event)
{
    pool->stored = event->rejection.stored;
    int kept = 0;
    for (int i = 0; i < VIEW_STORED; i++)
        if (pool->store[i] && pool->store[i] != event->task)
            pool->store[kept++] = pool->store[i];
    for (int i = kept; i < VIEW_STORED; i++)
        pool->store[i] = i == kept && !event->rejection.is_taken && !event->fate ? event->task : 0;
}

void fold_delayed_queue(const Fold *fold)
{
    const Event *event = fold->event;
    QueueView *queue = pool_view_queue(fold->pool, 0);
    if (event->kind == FACT_QUEUED) {
        if (queue_view_insert(queue, event->task, fold->thread->due) == 0)
            ((ThreadPoolView *)fold->pool->own_part)->leader = 0;
        return;
    }
    int index = queue_view_find(queue, event->task);
    if (index >= 0 && event->queue.how == DEQUEUE_TAKEN)
        fold->thread->due = *queue_view_due(queue, index);
    queue_view_remove(queue, event->task);
}

// A leader gives up the lead with its next step.
static void fold_leader(ThreadPoolView *pool, const Event *event)
{
    if (event->kind == FACT_WAIT && event->wait.role == TAKER_LEADER)
        pool->leader = event->thread;
    else if (event->thread == pool->leader && event->kind != FACT_TIMER &&
             event->kind != FACT_HALTED)
        pool->leader = 0;
}

void fold_thread_pool(const Fold *fold)
{
    ThreadPoolView *thread_pool = fold->pool->own_part;
    const Event *event = fold->event;
    if (event->kind == FACT_MAIN_LOCK)
        thread_pool->main_lock_owner = event->main_lock.holds ? event->thread : 0;
    else if (event->kind == FACT_STORED)
        fold_store(thread_pool, event);
    else if (event->kind == FACT_DUE)
        fold->thread->due =
            (Due){.at = event->due.at, .run = event->due.run, .repeat = event->due.repeat};
    fold_leader(thread_pool, event);
    fold_queue(fold, thread_pool);
    fold_call(fold, thread_pool);
}
