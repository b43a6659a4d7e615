// The fold of each thread: what it holds, what it waits for, and its timeline.
#include "engine/view/fold.h"

static Activity activity_of(const ThreadView *thread)
{
    if (thread->ended)
        return ACTIVITY_NONE;
    if (thread->task_running) {
        bool blocked = thread->waits == WAIT_RESOURCE || thread->waits == WAIT_PROCESSOR ||
                       thread->waits == WAIT_FUTURE || thread->waits == WAIT_ROOM || thread->pinned;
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
    if (thread_role(thread->id) == THREAD_SCRIPT)
        return; // never forgotten, or it would look as if it had yet to start
    ThreadId *slot = &view->ended[view->ended_count++ % VIEW_ENDED_THREADS];
    if (*slot != thread->id)
        view_forget_thread(view, *slot);
    *slot = thread->id;
}

static void recount(View *view, ThreadView *thread)
{
    bool is_active = thread->in_set && thread->lock != WORKER_FREE;
    view->pools[thread->pool].active += is_active - thread->is_in_active;
    view->running += thread->task_running - thread->is_in_running;
    thread->is_in_active = is_active;
    thread->is_in_running = thread->task_running;
}

static void make_worker(const Fold *fold, ThreadView *worker)
{
    const Event *event = fold->event;
    fold->pool->threads_created++;
    worker->pool = event->pool;
    worker->counted = true;
    worker->lock = event->worker.lock;
    worker->deque = event->worker.deque;
    worker->daemon = event->worker.is_daemon;
}

static void leave_count(const Fold *fold, ThreadView *worker)
{
    const Event *event = fold->event;
    worker->counted = false;
    worker->in_set &= !event->worker.is_removed;
    worker->left_by = event->worker.reason;
    worker->left_at = event->time;
    worker->left_step = fold->view->step;
    if (worker != fold->thread) { // it never began
        end_thread(fold->view, worker);
        extend_timeline(worker, event);
    }
}

static void change_lock(ThreadView *worker, const Event *event)
{
    worker->lock = event->worker_lock.lock;
    if (worker->lock != WORKER_LOCKED)
        worker->lock_owner = 0;
    else
        worker->lock_owner = event->worker_lock.found == WORKER_LOCKED ? worker->id : event->thread;
}

static bool is_about_other(const Event *event)
{
    return event->other && (event->kind == FACT_INTERRUPTED ||
                            (event->kind >= FACT_WORKER_MADE && event->kind <= FACT_WORKER_LOCK));
}

static void fold_other(const Fold *fold, ThreadView *other)
{
    const Event *event = fold->event;
    switch (event->kind) {
    case FACT_WORKER_MADE:
        make_worker(fold, other);
        other->task = event->task;
        mark_timeline(other, (Span){.from = event->time, .activity = ACTIVITY_STARTING});
        break;
    case FACT_WORKER_JOINED:
        if (!other->counted) // a ForkJoinPool makes and adds it in one step
            make_worker(fold, other);
        other->in_set = true;
        break;
    case FACT_WORKER_LEFT:
        leave_count(fold, other);
        break;
    case FACT_WORKER_REMOVED:
        other->in_set = false;
        break;
    case FACT_WORKER_LOCK:
        if (!event->worker_lock.is_refused)
            change_lock(other, event);
        break;
    case FACT_INTERRUPTED:
        other->interrupt = event->interrupt.source;
        break;
    default:
        break;
    }
    recount(fold->view, other);
}

static void start_task(ThreadView *thread, const Event *event)
{
    if (thread->task_running && thread->nested_tasks < NESTING_LIMIT)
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
    else if (event->run.on_caller)
        thread->task = 0;
}

// A worker that helps in join() is still inside the task beneath.
static void finish_task(ThreadView *worker)
{
    worker->completed++;
    if (worker->task_running)
        return;
    worker->lock = WORKER_FREE;
    worker->lock_owner = worker->task = 0;
}

void fold_threads(const Fold *fold)
{
    const Event *event = fold->event;
    if (is_about_other(event))
        fold_other(fold, view_ensure_thread(fold->view, event->other));
    else if (event->kind == FACT_STARTED)
        start_task(fold->thread, event);
    else if (event->kind == FACT_ENDED)
        end_task(fold->thread, event);
    else if (event->kind == FACT_FINISHED)
        finish_task(fold->thread);
}

static void wake(View *view, const Event *event)
{
    ThreadView *woken = view_ensure_thread(view, event->woke);
    woken->started = true;
    woken->ended = false; // the retry thread comes back under its old name
    woken->waits = WAIT_NONE;
    woken->next = event->step.woke_next;
}

static void note_wait(ThreadView *thread, const Event *event)
{
    if (event->kind == FACT_HALTED)
        return;
    thread->role = event->kind == FACT_WAIT ? event->wait.role : TAKER_PLAIN;
    if (event->waits != WAIT_FUTURE && event->waits != WAIT_ROOM)
        thread->awaited = 0;
    else
        thread->awaited = event->kind == FACT_JOIN ? event->wait.child : event->task;
}

void fold_schedule(const Fold *fold)
{
    ThreadView *thread = fold->thread;
    const Event *event = fold->event;
    // A taker that was woken for nothing goes on with the same wait.
    bool resumes = event->deadline != FOREVER && event->deadline == thread->deadline;
    if (event->waits != WAIT_NONE && !resumes)
        thread->since = event->time;
    note_wait(thread, event);
    thread->last = *event;
    thread->last_step = fold->view->step;
    thread->next = event->step.next;
    thread->waits = event->waits;
    thread->deadline = event->deadline;
    if (!event->is_interrupted)
        thread->interrupt = INTERRUPT_NONE;
    if (event->woke)
        wake(fold->view, event);
    recount(fold->view, thread);
    if (event->has_ended)
        end_thread(fold->view, thread);
    extend_timeline(thread, event);
}
