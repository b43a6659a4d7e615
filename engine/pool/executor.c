// The way in: execute() and addWorker().
#include "engine/pool/executor.h"

// Java's reject(). It is a parameter only so that pool_try_execute() can leave it out.
typedef Thrown Rejection(Pool *pool, Task *task);

static Thrown execute(Pool *pool, Task *task, Rejection *reject)
{
    ENTER_FOR(EXECUTE, task);

    // 1. Below core: a new worker, even if others are idle.
    STEP(EXECUTE_CORE, note_core(pool));
    Ctl c = pool->ctl;
    if (worker_count_of(c) < pool->core_size) {
        AddResult core = add_worker(pool, task, LIMIT_CORE);
        if (core.started || core.thrown)
            return core.thrown;
        STEP(EXECUTE_REREAD, note_running(pool));
        c = pool->ctl;
    }

    // 2. The queue.
    REMEMBER_ONLY(is_running(c));
    STEP(EXECUTE_OFFER, note_if_closed(pool, c));
    if (is_running(c) && queue_offer(&pool->queue, task)) {
        // Since ctl was read, the pool may have shut down, or its last worker may have left.
        STEP(EXECUTE_RECHECK, note_recheck(pool));
        Ctl recheck = pool->ctl;
        if (GUARD(RECHECK_AFTER_OFFER) && !is_running(recheck) &&
            remove_task(pool, task, FATE_NONE))
            return reject(pool, task);
        if (GUARD(ZERO_WORKER_RECHECK) && worker_count_of(recheck) == 0)
            return add_worker(pool, NULL, LIMIT_MAX).thrown;
        return THROWN_NOTHING;
    }

    // 3. Below max: a new worker. 4. No way in: the policy decides.
    REMEMBER_ONLY(0);
    AddResult extra = add_worker(pool, task, LIMIT_MAX);
    if (!extra.started && !extra.thrown)
        return reject(pool, task);
    return extra.thrown;
}

static void add_worker_failed(Pool *pool, Worker *worker)
{
    ENTER(ADD_WORKER_FAILED);
    STEP(UNDO_LOCK);
    lock_main(pool);
    STEP(UNDO_COUNT);
    linked_list_remove(&worker->in_set);
    decrement_worker_count(pool, worker->thread, LEAVE_ROLLED_BACK);
    free_unstarted_worker(worker);
    try_terminate(pool);
    STEP(UNDO_UNLOCK);
    unlock_main(pool);
    pool->threads_alive--; // not in Java: pool_free() waits for this
}

AddResult add_worker(Pool *pool, Task *first_task, Limit limit)
{
    ENTER_FOR(ADD_WORKER, first_task);

    // 1. Take a place in the count. Only then is it safe to build a thread.
    for (;;) {
        STEP(ADD_CHECK, note_room(pool, first_task, limit));
        Ctl c = pool->ctl;
        if (!admits_worker(c, first_task) || worker_count_of(c) >= size_at(pool, limit))
            return (AddResult){.started = false};
        if (!is_running(c)) {
            STEP(ADD_QUEUE, note_queue(pool));
            if (queue_size(&pool->queue) == 0)
                return (AddResult){.started = false};
        }
        STEP(ADD_CAS);
        if (compare_and_increment_worker_count(pool, c))
            break;
    }

    // 2. Build the worker, and put it in the set unless the pool has closed meanwhile.
    STEP(ADD_NEW);
    Worker *worker = new_worker(pool, first_task);
    bool added = false;
    if (worker->thread) {
        STEP(ADD_LOCK);
        lock_main(pool);
        STEP(ADD_JOIN, note_if_shut_out(pool, worker));
        bool closed = GUARD(RECHECK_UNDER_MAINLOCK) && !admits_worker(pool->ctl, first_task);
        if (!closed) {
            add_to_workers(pool, worker);
            added = true;
        }
        STEP(ADD_UNLOCK);
        unlock_main(pool);
    }

    // 3. Start its thread, or give the place back.
    if (added) {
        STEP(ADD_START);
        if (start_worker(worker))
            return (AddResult){.started = true};
    }
    add_worker_failed(pool, worker);
    return (AddResult){.started = false, .thrown = added ? THROWN_OUT_OF_MEMORY : THROWN_NOTHING};
}

Thrown pool_execute(Pool *pool, Task *task)
{
    if (!task)
        return THROWN_NULL_POINTER;
    task_hold(task);
    Thrown thrown = execute(pool, task, reject_task);
    task_drop(task);
    return thrown;
}

Thrown pool_submit(Pool *pool, Task *task, Future *future)
{
    if (!task || !future)
        return THROWN_NULL_POINTER;
    task->future = future;
    return pool_execute(pool, task);
}

static Thrown leave_to_caller(Pool *pool, Task *task)
{
    (void)pool;
    (void)task;
    return THROWN_REJECTED;
}

// Not in Java, where a policy that tries again calls execute(), and so recurses. Ours loop.
Thrown pool_try_execute(Pool *pool, Task *task)
{
    return execute(pool, task, leave_to_caller);
}
