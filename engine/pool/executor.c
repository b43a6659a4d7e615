// The way in: execute() and addWorker().
#include "engine/pool/executor.h"

// Takes a place in the count. Only then is it safe to build a thread.
static bool reserve_count(Pool *pool, bool has_first_task, Limit limit)
{
    ENTER_PART();
    for (;;) {
        REMEMBER_ONLY(0);
        STEP(SITE_ADD_CHECK);
        Ctl c = pool->ctl;
        int most = (limit == LIMIT_CORE ? pool->core_size : pool->max_size) & COUNT_MASK;
        bool closed = at_least(c, STATE_STOP) || (!is_running(c) && has_first_task);
        bool full = worker_count_of(c) >= most;
        REPORT(closed ? RESULT_CLOSED
               : full ? RESULT_FULL
                      : RESULT_YES,
               .ctl = c, .a = most, .b = limit);
        if (closed || full)
            return false;
        if (!is_running(c) && !queue_has_work(&pool->queue, SITE_ADD_QUEUE))
            return false;
        if (cas_count(pool, SITE_ADD_CAS, c, +1))
            return true;
    }
}

static Worker *new_worker(Pool *pool, Task *first_task)
{
    STEP(SITE_ADD_NEW);
    Worker *worker = rt_alloc(sizeof *worker);
    worker->pool = pool;
    worker->lock = GUARD(LOCK_STARTS_NEGATIVE) ? WORKER_NOT_BEGUN : WORKER_FREE;
    worker->first_task = first_task;
    if (first_task)
        task_hold(first_task);
    const ThreadFactory *factory = pool->factory;
    worker->thread = factory->new_thread(factory->context, run_worker, worker);
    pool->threads_alive++;
    ANNOUNCE(yes_if(worker->thread), .other = rt_id(worker->thread), .a = worker->lock);
    return worker;
}

// Java's set is ordered by hash, so any place is legal.
static void insert_anywhere(LinkedList *workers, Worker *worker)
{
    ListNode *previous = workers->tail;
    for (int skip = rt_choose(workers->length + 1); skip > 0; skip--)
        previous = previous->previous;
    linked_list_insert(workers, &worker->in_set, previous,
                       previous ? previous->next : workers->head);
}

static bool join_set(Pool *pool, Worker *worker)
{
    lock_main(pool, SITE_ADD_LOCK);

    STEP(SITE_ADD_JOIN);
    Ctl c = pool->ctl;
    bool closed = at_least(c, STATE_STOP) || (!is_running(c) && worker->first_task);
    bool joins = !(GUARD(RECHECK_UNDER_MAINLOCK) && closed);
    if (joins)
        insert_anywhere(&pool->workers, worker);
    if (pool->largest_pool_size < pool->workers.length)
        pool->largest_pool_size = pool->workers.length;
    ANNOUNCE(joins ? RESULT_YES : RESULT_CLOSED, .ctl = c, .other = rt_id(worker->thread),
             .a = pool->workers.length);

    unlock_main(pool, SITE_ADD_UNLOCK);
    return joins;
}

static bool start_thread(Thread *thread)
{
    STEP(SITE_ADD_START);
    bool started = rt_thread_start(thread);
    REPORT(started ? RESULT_YES : RESULT_THREW, .other = rt_id(thread));
    return started;
}

static void add_worker_failed(Pool *pool, Worker *worker)
{
    ENTER(METHOD_ADD_WORKER_FAILED);
    lock_main(pool, SITE_UNDO_LOCK);

    STEP(SITE_UNDO_COUNT);
    linked_list_remove(&worker->in_set);
    Ctl c = --pool->ctl;
    ANNOUNCE(RESULT_YES, .ctl = c, .other = rt_id(worker->thread), .a = pool->workers.length);

    if (worker->first_task)
        task_drop(worker->first_task);
    if (worker->thread)
        rt_thread_free(worker->thread);
    rt_free(worker, sizeof *worker);

    try_terminate(pool);
    unlock_main(pool, SITE_UNDO_UNLOCK);
    pool->threads_alive--;
}

Thrown add_worker(Pool *pool, Task *first_task, Limit limit)
{
    ENTER(METHOD_ADD_WORKER);
    ABOUT(task_id(first_task));
    if (!reserve_count(pool, first_task, limit))
        return THROWN_REJECTED;

    Worker *worker = new_worker(pool, first_task);
    bool joined = worker->thread && join_set(pool, worker);
    if (joined && start_thread(worker->thread))
        return THROWN_NOTHING;
    add_worker_failed(pool, worker);
    return joined ? THROWN_OUT_OF_MEMORY : THROWN_REJECTED;
}

// Between execute()'s look at ctl and its offer, the pool may have been shut down, or its last
// worker may have left.
static Thrown recheck_after_offer(Pool *pool, Task *task)
{
    STEP(SITE_EXECUTE_RECHECK);
    Ctl c = pool->ctl;
    bool no_workers = worker_count_of(c) == 0;
    REPORT(is_running(c) ? yes_if(!no_workers) : RESULT_CLOSED, .ctl = c);
    REMEMBER(no_workers);

    if (GUARD(RECHECK_AFTER_OFFER) && !is_running(c) && remove_task(pool, task, FATE_NONE))
        return THROWN_REJECTED;
    if (GUARD(ZERO_WORKER_RECHECK) && no_workers &&
        add_worker(pool, NULL, LIMIT_MAX) == THROWN_OUT_OF_MEMORY)
        return THROWN_OUT_OF_MEMORY;
    return THROWN_NOTHING;
}

// All of execute() but its last line, which is in pool_execute().
Thrown pool_try_execute(Pool *pool, Task *task)
{
    ENTER(METHOD_EXECUTE);
    ABOUT(task->id);

    // 1. Below core: a new worker, even if others are idle.
    STEP(SITE_EXECUTE_CORE);
    Ctl c = pool->ctl;
    int core_size = pool->core_size;
    REPORT(yes_if(worker_count_of(c) < core_size), .ctl = c, .a = core_size);
    if (worker_count_of(c) < core_size) {
        Thrown thrown = add_worker(pool, task, LIMIT_CORE);
        if (thrown != THROWN_REJECTED)
            return thrown;
        STEP(SITE_EXECUTE_REREAD);
        c = pool->ctl;
        REPORT(yes_if(is_running(c)), .ctl = c);
    }

    // 2. The queue.
    REMEMBER_ONLY(is_running(c));
    if (!is_running(c)) {
        STEP(SITE_EXECUTE_OFFER);
        REPORT(RESULT_CLOSED, .ctl = c, .a = queue_size(&pool->queue));
    } else if (queue_offer(&pool->queue, task, SITE_EXECUTE_OFFER)) {
        return recheck_after_offer(pool, task);
    }

    // 3. Below max: a new worker.
    REMEMBER_ONLY(SITE_ADD_CHECK);
    return add_worker(pool, task, LIMIT_MAX);
}

Thrown pool_execute(Pool *pool, Task *task)
{
    if (!task)
        return THROWN_NULL_POINTER;
    task_hold(task);
    Thrown thrown = pool_try_execute(pool, task);

    // 4. No way in: the policy decides.
    if (thrown == THROWN_REJECTED)
        thrown = reject_task(pool, task);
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
