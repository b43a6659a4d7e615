// What a ForkJoinPool does in its own way, whether it runs tasks or carries virtual threads.
#include "engine/view/fold.h"

// There is no policy, and only a pool that is shut down refuses.
static void note_refusal(const Fold *fold)
{
    const Event *event = fold->event;
    pool_view_note_rejection(fold->pool, &(Call){.task = event->task,
                                                 .caller = event->thread,
                                                 .taken = BRANCH_REJECT,
                                                 .reason = REFUSED_SHUT_DOWN,
                                                 .step = fold->view->step});
}

void fold_stealing(const Fold *fold, StealLog *steals)
{
    const Event *event = fold->event;
    ThreadView *thread = fold->thread;
    if (event->kind == FACT_WORKER_JOINED)
        pool_view_queue(fold->pool, event->worker.deque);
    if (event->kind == FACT_DEQUEUED && event->queue.how != DEQUEUE_CANCELLED &&
        !thread->task_running)
        thread->task = event->task;
    if (event_is_steal(event)) {
        steals->latest = event->task;
        steals->steal_count += event->other != 0;
    }
    if (event->fate == FATE_REJECTED)
        note_refusal(fold);
    // These workers have no lock, but "locked" is how the rest of the view says "busy".
    if (thread_is_worker(thread) && thread->pool == fold->pool->id)
        thread->lock = thread->task ? WORKER_LOCKED : WORKER_FREE;
}
