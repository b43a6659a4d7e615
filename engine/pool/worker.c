// A worker's life: runWorker(), getTask() and processWorkerExit().
#include "engine/pool/executor.h"

// If it returns NULL the worker must leave, and the count has been lowered already.
static Task *get_task(Pool *pool)
{
    ENTER_FOR(GET_TASK, NULL);
    bool timed_out = false;
    for (;;) {
        REMEMBER_ONLY(timed_out);
        STEP(GET_CHECK, note_state(pool));
        Ctl c = pool->ctl;
        bool no_more_work = at_least(c, STATE_STOP);
        if (run_state_of(c) == STATE_SHUTDOWN) {
            STEP(GET_QUEUE, note_queue(pool));
            no_more_work = queue_size(&pool->queue) == 0;
        }
        if (no_more_work) {
            STEP(GET_LEAVE);
            decrement_worker_count(pool, rt_self(), LEAVE_SHUT_DOWN);
            return NULL;
        }

        // No worker is marked as core: whoever idles while the count is too high may go.
        STEP(GET_SPARE, note_spare(pool, c, timed_out));
        int count = worker_count_of(c);
        bool timed = pool->core_times_out || count > pool->core_size;
        bool spare = count > pool->max_size || (timed && timed_out);
        if (GUARD(LAST_WORKER_STAYS) && spare && count <= 1) {
            STEP(GET_LAST, note_queue(pool));
            spare = queue_size(&pool->queue) == 0;
        }
        if (spare) {
            STEP(GET_CAS);
            if (compare_and_decrement_worker_count(pool, c))
                return NULL;
            continue;
        }

        Task *task;
        Thrown thrown;
        Nanos timeout = timed ? pool->keep_alive : FOREVER;
        REMEMBER_ONLY(timeout);
        if (timed) {
            STEP(GET_POLL);
            thrown = queue_take(&pool->queue, timeout, &task);
        } else {
            STEP(GET_TAKE);
            thrown = queue_take(&pool->queue, FOREVER, &task);
        }
        if (task)
            return task;
        // Java's catch (InterruptedException): an interrupt only makes the worker look again.
        timed_out = thrown != THROWN_INTERRUPTED;
    }
}

// A task starts interrupted if the pool is stopping, and only then. Clearing a wake-up that was
// meant for an idle worker could also erase shutdownNow()'s interrupt, hence the second look.
static void settle_interrupt(const Pool *pool)
{
    ENTER_PART();
    STEP(WORKER_STATE, note_stop(pool));
    bool stopping = at_least(pool->ctl, STATE_STOP);
    if (GUARD(CLEAR_STALE_INTERRUPT) && !stopping) {
        STEP(WORKER_CLEAR, note_own_flag());
        if (rt_clear_interrupt() && GUARD(STOP_INTERRUPT_RECHECK)) {
            STEP(WORKER_RECHECK, note_stop(pool));
            stopping = at_least(pool->ctl, STATE_STOP);
        }
    }
    if (stopping) {
        STEP(WORKER_INTERRUPT);
        interrupt_thread(rt_self(), INTERRUPT_STOP);
    }
}

static Thrown before_execute(const PoolHooks *hooks, Task *task)
{
    if (!hooks->before_execute)
        return THROWN_NOTHING;
    STEP(WORKER_BEFORE, note_hook(HOOK_BEFORE, THROWN_NOTHING));
    return hooks->before_execute(hooks->context, task);
}

static Thrown after_execute(const PoolHooks *hooks, Task *task, Thrown thrown)
{
    if (!hooks->after_execute)
        return thrown;
    STEP(WORKER_AFTER, note_hook(HOOK_AFTER, thrown));
    Thrown by_hook = hooks->after_execute(hooks->context, task, thrown);
    return by_hook ? by_hook : thrown;
}

static Thrown run_between_hooks(const Pool *pool, Task *task)
{
    const PoolHooks *hooks = &pool->hooks;
    Thrown thrown = before_execute(hooks, task);
    if (thrown)
        return thrown;

    thrown = task_run(task);
    if (pool->jdk == JDK_8) {
        thrown = after_execute(hooks, task, thrown);
        return thrown == THROWN_CHECKED ? THROWN_ERROR : thrown;
    }
    if (!thrown)
        thrown = after_execute(hooks, task, THROWN_NOTHING);
    // From JDK 11 on, the hook is told even of an exception that it threw itself.
    return thrown ? after_execute(hooks, task, thrown) : THROWN_NOTHING;
}

static void process_worker_exit(Pool *pool, Worker *worker, bool abrupt)
{
    ENTER_FOR(WORKER_EXIT, NULL);
    if (abrupt) {
        STEP(EXIT_COUNT);
        decrement_worker_count(pool, rt_self(), LEAVE_THREW);
    }

    STEP(EXIT_LOCK);
    lock_main(pool);
    STEP(EXIT_REMOVE);
    pool->completed_by_retired += worker->completed_tasks;
    remove_from_workers(pool, worker);
    STEP(EXIT_UNLOCK);
    unlock_main(pool);

    try_terminate(pool);

    STEP(EXIT_STATE, note_exit(pool, abrupt));
    Ctl c = pool->ctl;
    if (GUARD(REPLACE_ON_EXIT) && !at_least(c, STATE_STOP)) {
        if (!abrupt) {
            STEP(EXIT_FLOOR, note_floor(pool, c));
            if (worker_count_of(c) >= fewest_workers(pool))
                return;
        }
        add_worker(pool, NULL, LIMIT_MAX);
    }
}

void run_worker(void *argument)
{
    Worker *worker = argument;
    Pool *pool = worker->pool;
    Task *task = worker->first_task;
    ENTER_FOR(RUN_WORKER, task);
    STEP(WORKER_BEGIN);
    worker->first_task = NULL;
    allow_interrupts(worker);

    Thrown thrown = THROWN_NOTHING;
    while (!thrown && (task || (task = get_task(pool)))) {
        ABOUT(task);
        STEP(WORKER_LOCK);
        lock_worker(worker);
        settle_interrupt(pool);
        thrown = run_between_hooks(pool, task);
        STEP(WORKER_UNLOCK);
        count_task_and_unlock(worker, thrown);
        task_drop(task);
        task = NULL;
    }
    bool completed_abruptly = thrown != THROWN_NOTHING;
    process_worker_exit(pool, worker, completed_abruptly);
    rt_free(worker, sizeof *worker);

    if (thrown) {
        STEP(WORKER_UNCAUGHT, note_hook(HOOK_UNCAUGHT, thrown));
        if (pool->hooks.uncaught)
            pool->hooks.uncaught(pool->hooks.context, thrown);
    }
    pool->threads_alive--; // not in Java: pool_free() waits for this
}
