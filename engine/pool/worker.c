// A worker's life: runWorker(), getTask() and processWorkerExit().
#include "engine/pool/executor.h"

// Leaves the pool with the count already lowered if it returns NULL.
static Task *get_task(Pool *pool)
{
    ENTER(METHOD_GET_TASK);
    ABOUT(0);
    bool timed_out = false;
    for (;;) {
        REMEMBER_ONLY(timed_out);
        STEP(SITE_GET_CHECK);
        Ctl c = pool->ctl;
        bool stopped = at_least(c, STATE_STOP);
        REPORT(stopped ? RESULT_CLOSED : yes_if(is_running(c)), .ctl = c);
        if (stopped || (!is_running(c) && !queue_has_work(&pool->queue, SITE_GET_QUEUE))) {
            REMEMBER_ONLY(0);
            decrement_count(pool, SITE_GET_LEAVE);
            return NULL;
        }

        // No worker is marked as core: whoever idles while the count is too high may go.
        STEP(SITE_GET_SPARE);
        int count = worker_count_of(c);
        bool timed = pool->core_times_out || count > pool->core_size;
        bool spare = count > pool->max_size || (timed && timed_out);
        REPORT(yes_if(spare), .ctl = c, .a = pool->core_size, .b = pool->max_size,
               .c = (timed ? IDLE_TIMED : 0) | (timed_out ? IDLE_TIMED_OUT : 0) |
                    (pool->core_times_out ? IDLE_CORE_TIMES_OUT : 0));
        REMEMBER(timed);
        bool needed = GUARD(LAST_WORKER_STAYS) && spare && count <= 1 &&
                      queue_has_work(&pool->queue, SITE_GET_LAST);
        if (spare && !needed) {
            if (cas_count(pool, SITE_GET_CAS, c, -1))
                return NULL;
            continue;
        }

        Task *task;
        Nanos timeout = timed ? pool->keep_alive : FOREVER;
        REMEMBER_ONLY(timeout);
        timed_out = queue_take(&pool->queue, timeout, &task) == THROWN_TIMEOUT;
        if (task)
            return task;
    }
}

static bool is_stopping(const Pool *pool, Site site)
{
    STEP(site);
    Ctl c = pool->ctl;
    REPORT(yes_if(at_least(c, STATE_STOP)), .ctl = c);
    return at_least(c, STATE_STOP);
}

static bool clear_interrupt(void)
{
    STEP(SITE_WORKER_CLEAR);
    bool was_set = rt_clear_interrupt();
    REPORT(yes_if(was_set));
    return was_set;
}

// A task starts interrupted if the pool is stopping, and only then. Clearing a wake-up that was
// meant for an idle worker could also erase shutdownNow()'s interrupt, hence the second look.
static void settle_interrupt(const Pool *pool)
{
    if (is_stopping(pool, SITE_WORKER_STATE) ||
        (GUARD(CLEAR_STALE_INTERRUPT) && clear_interrupt() && GUARD(STOP_INTERRUPT_RECHECK) &&
         is_stopping(pool, SITE_WORKER_RECHECK))) {
        STEP(SITE_WORKER_INTERRUPT);
        rt_interrupt(rt_self(), INTERRUPT_STOP);
        REPORT(RESULT_YES);
    }
}

static Thrown before_execute(const PoolHooks *hooks, Task *task)
{
    if (!hooks->before_execute)
        return THROWN_NOTHING;
    STEP(SITE_WORKER_BEFORE);
    ANNOUNCE(RESULT_YES);
    return hooks->before_execute(hooks->context, task);
}

static Thrown after_execute(const PoolHooks *hooks, Task *task, Thrown thrown)
{
    if (!hooks->after_execute)
        return THROWN_NOTHING;
    STEP(SITE_WORKER_AFTER);
    ANNOUNCE(RESULT_YES, .a = thrown);
    return hooks->after_execute(hooks->context, task, thrown);
}

static Thrown run_between_hooks(const PoolHooks *hooks, Task *task)
{
    Thrown thrown = before_execute(hooks, task);
    if (thrown)
        return thrown;
    thrown = task_run(task);
    if (!thrown)
        thrown = after_execute(hooks, task, THROWN_NOTHING);
    if (!thrown)
        return THROWN_NOTHING;
    // As in Java, the hook is told even of an exception that it threw itself.
    REMEMBER(thrown);
    Thrown again = after_execute(hooks, task, thrown);
    return again ? again : thrown;
}

static bool is_below_floor(const Pool *pool, Ctl c)
{
    STEP(SITE_EXIT_FLOOR);
    int floor = pool->core_times_out ? 0 : pool->core_size;
    if (floor == 0 && queue_size(&pool->queue) > 0)
        floor = 1;
    REPORT(yes_if(worker_count_of(c) < floor), .ctl = c, .a = floor, .b = queue_size(&pool->queue));
    return worker_count_of(c) < floor;
}

static void process_worker_exit(Pool *pool, Worker *worker, bool abrupt)
{
    ENTER(METHOD_WORKER_EXIT);
    ABOUT(0);
    if (abrupt)
        decrement_count(pool, SITE_EXIT_COUNT);

    lock_main(pool, SITE_EXIT_LOCK);
    STEP(SITE_EXIT_REMOVE);
    pool->completed_by_retired += worker->completed_tasks;
    linked_list_remove(&worker->in_set);
    ANNOUNCE(RESULT_YES, .a = pool->workers.length);
    unlock_main(pool, SITE_EXIT_UNLOCK);

    try_terminate(pool);

    STEP(SITE_EXIT_STATE);
    Ctl c = pool->ctl;
    bool stopped = at_least(c, STATE_STOP);
    REPORT(stopped ? RESULT_CLOSED : RESULT_YES, .ctl = c, .a = abrupt);
    if (GUARD(REPLACE_ON_EXIT) && !stopped && (abrupt || is_below_floor(pool, c)))
        add_worker(pool, NULL, LIMIT_MAX);
}

static Thrown run_locked(Pool *pool, Worker *worker, Task *task)
{
    ENTER_PART();
    worker_lock(worker);
    settle_interrupt(pool);
    REMEMBER_ONLY(0);
    Thrown thrown = run_between_hooks(&pool->hooks, task);

    REMEMBER_ONLY(thrown + 1);
    STEP(SITE_WORKER_UNLOCK);
    int64_t completed = worker->completed_tasks + 1;
    atomic_store_explicit(&worker->completed_tasks, completed, memory_order_relaxed);
    atomic_store_explicit(&worker->lock, WORKER_FREE, memory_order_release);
    REPORT(thrown ? RESULT_THREW : RESULT_YES, .value = completed);
    return thrown;
}

void run_worker(void *argument)
{
    ENTER(METHOD_RUN_WORKER);
    Worker *worker = argument;
    Pool *pool = worker->pool;

    STEP(SITE_WORKER_BEGIN);
    Task *task = worker->first_task;
    worker->first_task = NULL;
    worker->lock = WORKER_FREE; // from now on it may be interrupted
    REPORT(RESULT_YES, .task = task_id(task));

    Thrown thrown = THROWN_NOTHING;
    while (!thrown) {
        REMEMBER_ONLY(0);
        if (!task && !(task = get_task(pool)))
            break;
        REMEMBER_ONLY(1);
        ABOUT(task->id);
        thrown = run_locked(pool, worker, task);
        task_drop(task);
        task = NULL;
    }
    REMEMBER_ONLY(thrown + 2);
    process_worker_exit(pool, worker, thrown);
    rt_free(worker, sizeof *worker);

    if (thrown) {
        STEP(SITE_WORKER_UNCAUGHT);
        ANNOUNCE(RESULT_THREW, .a = thrown);
        if (pool->hooks.uncaught)
            pool->hooks.uncaught(pool->hooks.context, thrown);
    }
    pool->threads_alive--;
}
