// The fold of each thread: what it holds, what it waits for, and its timeline.
#include "engine/view/fold.h"

static Activity activity_of(const ThreadView *thread)
{
    if (thread->ended)
        return ACTIVITY_NONE;
    if (thread->task_running) {
        bool blocked = thread->waits == WAIT_RESOURCE || thread->waits == WAIT_PROCESSOR ||
                       thread->waits == WAIT_FUTURE || thread->pinned;
        return blocked ? ACTIVITY_BLOCKED : ACTIVITY_TASK;
    }
    if (thread_is_worker(thread))
        return thread->lock == WORKER_NOT_BEGUN ? ACTIVITY_STARTING : ACTIVITY_IDLE;
    if (thread->waits != WAIT_NONE || thread->call.task != thread->last.task || !thread->call.task)
        return ACTIVITY_IDLE;
    return thread->call.taken == BRANCH_REJECT ? ACTIVITY_REFUSED : ACTIVITY_CALL;
}

static void mark_timeline(ThreadView *thread, Span span)
{
    const Span *latest = thread_span(thread, 0);
    if (latest && latest->activity == span.activity && latest->task == span.task)
        return;
    // An idle moment that took no time would only crowd out what can be seen.
    if (latest && latest->from == span.from &&
        (latest->activity == ACTIVITY_IDLE || latest->activity == ACTIVITY_STARTING))
        thread->span_count--;
    thread->spans[thread->span_count++ % VIEW_SPANS] = span;
}

static void extend_timeline(ThreadView *thread, const Event *event)
{
    Activity activity = activity_of(thread);
    Span span = {.from = event->time, .activity = activity};
    if (activity == ACTIVITY_CALL || activity == ACTIVITY_REFUSED)
        span.task = thread->call.task;
    else if (thread->task_running)
        span.task = thread->task;
    mark_timeline(thread, span);
}

static void end_thread(View *view, ThreadView *thread)
{
    thread->ended = true;
    thread->task = 0;
    ThreadId *slot = &view->ended[view->ended_count++ % VIEW_ENDED_THREADS];
    if (*slot != thread->id)
        view_forget_thread(view, *slot);
    *slot = thread->id;
}

void view_leave_count(const View *view, ThreadView *worker, const Event *event)
{
    worker->counted = false;
    worker->left_by = event->site;
    worker->left_at = event->time;
    worker->left_step = view->step;
}

static void recount(View *view, ThreadView *thread)
{
    bool is_active = thread->in_set && thread->lock != WORKER_FREE;
    view->active += is_active - thread->is_in_active;
    view->running += thread->task_running - thread->is_in_running;
    thread->is_in_active = is_active;
    thread->is_in_running = thread->task_running;
}

// What a step does to a thread other than its own.
static void fold_other(View *view, const Event *event)
{
    if (!event->other || site_is(event->site, SITE_LOCKS) || view->stealing)
        return;
    ThreadView *other = view_meet_thread(view, event->other);
    switch (event->site) {
    case SITE_ADD_NEW:
        view->threads_created++;
        other->lock = (WorkerLock)event->a;
        other->task = event->task;
        other->counted = true;
        other->daemon = view->factory ? view->factory->value : view->scenario->pool.daemon;
        mark_timeline(other, (Span){.from = event->time, .activity = ACTIVITY_STARTING});
        break;
    case SITE_ADD_JOIN:
        other->in_set = event->result == RESULT_YES;
        break;
    case SITE_UNDO_COUNT:
        other->in_set = false;
        view_leave_count(view, other, event);
        end_thread(view, other);
        extend_timeline(other, event);
        break;
    case SITE_IDLE_TRY_LOCK:
        if (event->result == RESULT_WON) {
            other->lock = WORKER_LOCKED;
            other->lock_owner = event->thread;
        }
        break;
    case SITE_IDLE_RELEASE:
        other->lock = (WorkerLock)event->b;
        other->lock_owner = other->lock == WORKER_LOCKED ? other->id : 0;
        break;
    case SITE_IDLE_INTERRUPT:
    case SITE_STOP_INTERRUPT:
        other->interrupt = (InterruptSource)event->a;
        break;
    case SITE_CANCEL_INTERRUPT:
    case SITE_RETRY_DRAIN:
    case SITE_AUTOTUNE_STOP:
        other->interrupt = INTERRUPT_CANCEL;
        break;
    default:
        break;
    }
    recount(view, other);
}

static void start_task(ThreadView *thread, const Event *event)
{
    if (thread->task_running)
        thread->outer_tasks[thread->nested_tasks++] = thread->task;
    thread->task = event->task;
    thread->task_running = true;
    thread->task_since = event->time;
}

static void end_task(ThreadView *thread, const Event *event)
{
    thread->task_running = thread->nested_tasks > 0;
    if (thread->task_running)
        thread->task = thread->outer_tasks[--thread->nested_tasks];
    else if (event->a)
        thread->task = 0;
}

static void fold_own(View *view, ThreadView *thread, const Event *event)
{
    if (event->result == RESULT_INTERRUPTED && event->site != SITE_TASK_END)
        thread->interrupt = INTERRUPT_NONE;
    switch (event->site) {
    case SITE_WORKER_BEGIN:
        thread->lock = WORKER_FREE;
        thread->lock_owner = 0;
        break;
    case SITE_WORKER_LOCK:
        if (event->result == RESULT_YES) {
            thread->lock = WORKER_LOCKED;
            thread->lock_owner = thread->id;
        }
        break;
    case SITE_WORKER_CLEAR:
        thread->interrupt = INTERRUPT_NONE;
        break;
    case SITE_WORKER_INTERRUPT:
        thread->interrupt = INTERRUPT_STOP;
        break;
    case SITE_WORKER_UNLOCK:
        thread->lock = WORKER_FREE;
        thread->lock_owner = thread->task = 0;
        thread->completed = event->value;
        view->completed++;
        break;
    case SITE_GET_POLL:
    case SITE_GET_TAKE:
        thread->task = event->task;
        break;
    case SITE_GET_CAS:
    case SITE_GET_LEAVE:
    case SITE_EXIT_COUNT:
        if (event->result != RESULT_LOST)
            view_leave_count(view, thread, event);
        break;
    case SITE_EXIT_REMOVE:
        thread->in_set = false;
        break;
    case SITE_TASK_START:
        start_task(thread, event);
        break;
    case SITE_TASK_END:
        end_task(thread, event);
        break;
    default:
        break;
    }
}

static void fold_schedule(View *view, ThreadView *thread, const Event *event)
{
    // A taker that was woken for nothing goes on with the same wait.
    bool resumes = event->deadline != FOREVER && event->deadline == thread->deadline;
    if (event->waits != WAIT_NONE && !resumes)
        thread->since = event->time;
    thread->last = *event;
    thread->last_step = view->step;
    thread->next = event->next;
    thread->waits = event->waits;
    thread->deadline = event->deadline;
    if (event->woke) {
        ThreadView *woken = view_meet_thread(view, event->woke);
        woken->started = true;
        woken->ended = false; // the retry thread comes back under its old name
        woken->waits = WAIT_NONE;
        woken->next = event->woke_next;
    }
}

ThreadView *view_begin_thread_step(View *view, const Event *event)
{
    fold_other(view, event);
    ThreadView *thread = view_meet_thread(view, event->thread);
    fold_own(view, thread, event);
    return thread;
}

void view_end_thread_step(View *view, ThreadView *thread, const Event *event)
{
    fold_schedule(view, thread, event);
    recount(view, thread);
    if (event->next == SITE_NONE)
        end_thread(view, thread);
    extend_timeline(thread, event);
}
