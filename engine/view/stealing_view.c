// The fold of a ForkJoinPool's steps: its queues and its workers.
#include "engine/view/fold.h"

static DequeView *deque_at(StealingView *stealing, int index)
{
    if (index >= stealing_deque_count(stealing))
        g_array_set_size(stealing->deques, (guint)index + 1);
    return &g_array_index(stealing->deques, DequeView, index);
}

StealingView *stealing_new(void)
{
    StealingView *stealing = g_new0(StealingView, 1);
    stealing->deques = g_array_new(FALSE, TRUE, sizeof(DequeView));
    g_array_set_clear_func(stealing->deques, (GDestroyNotify)deque_view_clear);
    g_array_set_size(stealing->deques, SUBMISSION_QUEUES);
    return stealing;
}

StealingView *stealing_copy(const StealingView *stealing)
{
    if (!stealing)
        return NULL;
    StealingView *copy = stealing_new();
    GArray *deques = copy->deques;
    *copy = *stealing;
    copy->deques = deques;
    for (int i = 0; i < stealing_deque_count(stealing); i++)
        *deque_at(copy, i) = deque_view_copy(stealing_deque(stealing, i));
    return copy;
}

void stealing_free(StealingView *stealing)
{
    if (stealing)
        g_array_unref(stealing->deques);
    g_free(stealing);
}

size_t stealing_weight(const StealingView *stealing)
{
    if (!stealing)
        return 0;
    return sizeof *stealing + stealing->deques->len * sizeof(DequeView) +
           (size_t)stealing->queued * sizeof(QueuedTask);
}

const Steal *stealing_take(const StealingView *stealing, int age)
{
    int index = ring_index(stealing->take_count, VIEW_STEALS, age);
    return index < 0 ? NULL : &stealing->takes[index];
}

static void take(StealingView *stealing, const Event *event)
{
    deque_view_remove(deque_at(stealing, event->b), event->task);
    stealing->queued--;
}

static void note_steal(View *view, const Event *event)
{
    StealingView *stealing = view->stealing;
    stealing->takes[stealing->take_count++ % VIEW_STEALS] = (Steal){.task = event->task,
                                                                    .queue = event->b,
                                                                    .victim = event->other,
                                                                    .thief = event->thread,
                                                                    .step = view->step};
    stealing->steal_count += event->other != 0;
}

static void fold_queues(View *view, ThreadView *thread, const Event *event)
{
    if (event->result != RESULT_YES && event->result != RESULT_WON)
        return;
    bool steals = event->site == SITE_FJ_STEAL || event->site == SITE_JOIN_HELP;
    if (event->site == SITE_FJ_PUSH) {
        deque_view_push(deque_at(view->stealing, event->b), event->task);
        view->stealing->queued++;
    } else if (event->site == SITE_FJ_STOP) {
        take(view->stealing, event);
    } else if (steals || event->site == SITE_FJ_POP || event->site == SITE_JOIN_OWN) {
        take(view->stealing, event);
        if (!thread->task_running)
            thread->task = event->task;
    }
    if (steals)
        note_steal(view, event);
}

static void change_size(View *view, int workers)
{
    view->set_size = workers;
    view->largest = MAX(view->largest, workers);
    view_change_ctl(view, ctl_of(run_state_of(view->ctl), workers));
}

static void change_state(View *view, RunState state)
{
    if (state != run_state_of(view->ctl))
        view_change_ctl(view, ctl_of(state, view->set_size));
}

static void add_worker_view(View *view, const Event *event)
{
    ThreadView *worker = view_meet_thread(view, event->other);
    worker->in_set = worker->counted = true;
    deque_at(view->stealing, deque_index_of(event->other)); // its deque is there from now on
    view->threads_created++;
    change_size(view, event->a);
}

static void put_task_down(ThreadView *worker)
{
    if (!worker->task_running)
        worker->task = 0;
}

static void fold_workers(View *view, ThreadView *thread, const Event *event)
{
    switch (event->site) {
    case SITE_FJ_CREATE:
        if (event->other)
            add_worker_view(view, event);
        break;
    case SITE_FJ_EXEC:
        if (event->result != RESULT_YES)
            put_task_down(thread);
        break;
    case SITE_FJ_DONE:
    case SITE_VIRTUAL_END:
        put_task_down(thread);
        thread->completed++;
        view->completed++;
        break;
    case SITE_FJ_STOP:
        if (event->c)
            view_meet_thread(view, event->other)->interrupt = INTERRUPT_STOP;
        break;
    case SITE_FJ_IDLE:
        thread->interrupt = INTERRUPT_NONE;
        if (event->result == RESULT_CLOSED)
            change_state(view, STATE_STOP);
        break;
    case SITE_FJ_LEAVE:
        thread->in_set = false;
        view_leave_count(view, thread, event);
        change_size(view, event->a);
        break;
    case SITE_SERVICE_STATE:
    case SITE_SERVICE_TERMINATE:
        change_state(view, (RunState)event->a);
        break;
    default:
        break;
    }
}

void view_fold_stealing(View *view, ThreadView *thread, const Event *event)
{
    fold_queues(view, thread, event);
    fold_workers(view, thread, event);
    if (view->scenario->pool.executor == EXECUTOR_VIRTUAL)
        view_fold_virtual(view, thread, event);
    else
        view_fold_tree(view->stealing, event);
    // These workers have no lock, but "locked" is how the rest of the view says "busy".
    if (thread_is_worker(thread))
        thread->lock = thread->task ? WORKER_LOCKED : WORKER_FREE;
}
