// The way down: shutdown(), shutdownNow(), tryTerminate(), and taking tasks out of the queue.
#include "engine/pool/executor.h"

#include <sched.h>

static void advance_run_state(Pool *pool, RunState target)
{
    ENTER(ADVANCE_STATE);
    for (;;) {
        STEP(ADVANCE_READ, note_target(pool, target));
        Ctl c = pool->ctl;
        if (at_least(c, target))
            return;
        STEP(ADVANCE_CAS);
        if (compare_and_set_state(pool, c, ctl_of(target, worker_count_of(c))))
            return;
    }
}

// A worker holds its lock while it runs a task, so one that can be locked is idle.
static void interrupt_if_idle(const Pool *pool, Worker *worker, InterruptSource source)
{
    ENTER_PART();
    STEP(IDLE_FLAG, note_flag(worker));
    if (rt_is_interrupted(worker->thread))
        return;
    if (GUARD(TRYLOCK_BEFORE_INTERRUPT)) {
        STEP(IDLE_TRY_LOCK);
        if (!try_lock_worker(worker))
            return;
    }
    STEP(IDLE_INTERRUPT);
    interrupt_thread(worker->thread, source);
    if (GUARD(TRYLOCK_BEFORE_INTERRUPT)) {
        STEP(IDLE_RELEASE);
        unlock_idle_worker(worker);
    }
}

void interrupt_idle_workers(Pool *pool, InterruptSource source)
{
    ENTER(INTERRUPT_IDLE);
    STEP(IDLE_LOCK);
    lock_main(pool);
    FOR_EACH_WORKER (worker, pool) {
        interrupt_if_idle(pool, worker, source);
        // One is enough, even a busy one: it will pass the word on when it leaves.
        if (source == INTERRUPT_RELAY)
            break;
    }
    STEP(IDLE_UNLOCK);
    unlock_main(pool);
}

static void finish_terminating(Pool *pool)
{
    STEP(TERMINATE_HOOK, note_terminated_hook(pool));
    if (pool->hooks.terminated)
        pool->hooks.terminated(pool->hooks.context);
    STEP(TERMINATE_DONE);
    set_terminated(pool);
    while (rt_anyone_waits(&pool->termination)) {
        STEP(TERMINATE_SIGNAL);
        signal_termination(pool);
    }
}

// Whoever may have removed the last obstacle, a worker or a task, calls this.
void try_terminate(Pool *pool)
{
    ENTER(TRY_TERMINATE);
    for (bool won = false; !won;) {
        STEP(TERMINATE_CHECK, note_way_down(pool));
        Ctl c = pool->ctl;
        if (is_running(c) || at_least(c, STATE_TIDYING))
            return;
        if (!at_least(c, STATE_STOP)) {
            STEP(TERMINATE_QUEUE, note_queue(pool));
            if (queue_size(&pool->queue) > 0)
                return;
        }
        STEP(TERMINATE_WORKERS, note_workers_left(c));
        if (worker_count_of(c) != 0) {
            REMEMBER_ONLY(0);
            if (GUARD(TERMINATE_RELAY))
                interrupt_idle_workers(pool, INTERRUPT_RELAY);
            return;
        }

        STEP(TERMINATE_LOCK);
        lock_main(pool);
        STEP(TERMINATE_CAS);
        won = compare_and_set_state(pool, c, ctl_of(STATE_TIDYING, 0));
        if (won)
            finish_terminating(pool);
        STEP(TERMINATE_UNLOCK);
        unlock_main(pool);
    }
}

void pool_shutdown(Pool *pool)
{
    ENTER(SHUTDOWN);
    STEP(SHUTDOWN_LOCK);
    lock_main(pool);
    advance_run_state(pool, STATE_SHUTDOWN);
    interrupt_idle_workers(pool, INTERRUPT_SHUTDOWN);
    if (pool->on_shutdown)
        pool->on_shutdown(pool);
    STEP(SHUTDOWN_UNLOCK);
    unlock_main(pool);
    try_terminate(pool);
}

static void interrupt_if_started(Worker *worker)
{
    STEP(STOP_STARTED, note_started(worker));
    if (worker->lock != WORKER_NOT_BEGUN && !rt_is_interrupted(worker->thread)) {
        STEP(STOP_INTERRUPT);
        interrupt_thread(worker->thread, INTERRUPT_STOP);
    }
}

int pool_shutdown_now(Pool *pool, Fifo *drained)
{
    ENTER(SHUTDOWN_NOW);
    STEP(STOP_LOCK);
    lock_main(pool);
    advance_run_state(pool, STATE_STOP);
    FOR_EACH_WORKER (worker, pool)
        interrupt_if_started(worker);

    STEP(STOP_DRAIN);
    int count = queue_drain(&pool->queue, drained);
    REMEMBER_ONLY(0);
    FOR_EACH_TASK (task, drained) {
        STEP(STOP_RETURN);
        give_up_task(task, FATE_DRAINED, THROWN_NOTHING);
    }
    STEP(STOP_UNLOCK);
    unlock_main(pool);
    try_terminate(pool);
    return count;
}

Thrown pool_await_termination(Pool *pool, Nanos timeout)
{
    ENTER(AWAIT);
    STEP(AWAIT);
    return await_terminated(pool, timeout);
}

bool remove_task(Pool *pool, Task *task, Fate fate)
{
    ENTER_FOR(REMOVE, task);
    STEP(REMOVE);
    bool removed = queue_remove(&pool->queue, task, fate);
    try_terminate(pool);
    return removed;
}

bool pool_remove(Pool *pool, Task *task)
{
    return remove_task(pool, task, FATE_REMOVED);
}

void pool_purge(Pool *pool)
{
    ENTER(PURGE);
    Fifo cancelled = {0};
    STEP(PURGE_SCAN);
    queue_purge(&pool->queue, &cancelled);
    FOR_EACH_TASK (task, &cancelled) {
        STEP(PURGE_DROP);
        give_up_task(task, FATE_CANCELLED, THROWN_NOTHING);
    }
    fifo_clear(&cancelled);
    try_terminate(pool);
}

void pool_free(Pool *pool)
{
    pool_shutdown(pool);
    // As in close(), an interrupt turns the wait into shutdownNow().
    while (pool_await_termination(pool, FOREVER)) {
        Fifo drained = {0};
        pool_shutdown_now(pool, &drained);
        fifo_clear(&drained);
    }
    while (pool->threads_alive > 0)
        sched_yield();
    fifo_clear(&pool->queue.tasks);
    rt_free(pool, sizeof *pool);
}
