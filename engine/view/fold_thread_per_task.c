// The fold of an executor that starts a thread for each task.
#include "engine/view/fold.h"

// Its threads have no lock, but "locked" is how the rest of the view says "busy".
void fold_thread_per_task(const Fold *fold)
{
    if (fold->event->kind != FACT_WORKER_JOINED)
        return;
    ThreadView *thread = view_ensure_thread(fold->view, fold->event->other);
    thread->task = fold->event->task;
    thread->lock = WORKER_LOCKED;
}
