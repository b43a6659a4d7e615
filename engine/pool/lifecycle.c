// The way down: shutdown(), shutdownNow(), tryTerminate(), and taking tasks out of the queue.
#include "engine/pool/executor.h"

#include <sched.h>

static void advance_run_state(Pool *pool, RunState target)
{
    ENTER(METHOD_ADVANCE_STATE);
    for (;;) {
        REMEMBER_ONLY(0);
        STEP(SITE_ADVANCE_READ);
        Ctl c = pool->ctl;
        REPORT(yes_if(!at_least(c, target)), .ctl = c, .a = target);
        if (at_least(c, target) ||
            cas_ctl(pool, SITE_ADVANCE_CAS, c, ctl_of(target, worker_count_of(c))))
            return;
    }
}

static void interrupt_worker(Worker *worker, Site site, InterruptSource source)
{
    STEP(site);
    rt_interrupt(worker->thread, source);
    REPORT(RESULT_YES, .other = rt_id(worker->thread), .a = source);
}

static void interrupt_if_idle(const Pool *pool, Worker *worker, InterruptSource source)
{
    STEP(SITE_IDLE_FLAG);
    bool interrupted = rt_is_interrupted(worker->thread);
    REPORT(yes_if(interrupted), .other = rt_id(worker->thread), .a = source);
    if (interrupted || (GUARD(TRYLOCK_BEFORE_INTERRUPT) && !worker_try_lock(worker, source)))
        return;
    interrupt_worker(worker, SITE_IDLE_INTERRUPT, source);
    if (GUARD(TRYLOCK_BEFORE_INTERRUPT))
        worker_release(worker, source);
}

void interrupt_idle_workers(Pool *pool, InterruptSource source)
{
    ENTER(METHOD_INTERRUPT_IDLE);
    lock_main(pool, SITE_IDLE_LOCK);
    int visited = 0;
    FOR_EACH_WORKER (worker, pool) {
        REMEMBER_ONLY(++visited);
        interrupt_if_idle(pool, worker, source);
        // One is enough, even a busy one: it will pass the word on when it leaves.
        if (source == INTERRUPT_RELAY)
            break;
    }
    (void)visited;
    REMEMBER_ONLY(0);
    unlock_main(pool, SITE_IDLE_UNLOCK);
}

static void finish_terminating(Pool *pool)
{
    STEP(SITE_TERMINATE_HOOK);
    ANNOUNCE(yes_if(pool->hooks.terminated));
    if (pool->hooks.terminated)
        pool->hooks.terminated(pool->hooks.context);

    STEP(SITE_TERMINATE_DONE);
    pool->ctl = ctl_of(STATE_TERMINATED, 0);
    bool any = rt_anyone_waits(&pool->termination);
    ANNOUNCE(yes_if(any), .ctl = pool->ctl);

    while (any) {
        STEP(SITE_TERMINATE_SIGNAL);
        rt_signal_oldest(&pool->termination, NULL);
        any = rt_anyone_waits(&pool->termination);
        REPORT(yes_if(any));
    }
}

// Whoever may have removed the last obstacle, a worker or a task, calls this.
void try_terminate(Pool *pool)
{
    ENTER(METHOD_TRY_TERMINATE);
    for (bool won = false; !won;) {
        REMEMBER_ONLY(0);
        STEP(SITE_TERMINATE_CHECK);
        Ctl c = pool->ctl;
        bool done = at_least(c, STATE_TIDYING);
        REPORT(done ? RESULT_CLOSED : yes_if(!is_running(c)), .ctl = c);
        if (done || is_running(c) ||
            (!at_least(c, STATE_STOP) && queue_has_work(&pool->queue, SITE_TERMINATE_QUEUE)))
            return;

        STEP(SITE_TERMINATE_WORKERS);
        REPORT(yes_if(worker_count_of(c) != 0), .ctl = c);
        if (worker_count_of(c) != 0) {
            REMEMBER_ONLY(1);
            if (GUARD(TERMINATE_RELAY))
                interrupt_idle_workers(pool, INTERRUPT_RELAY);
            return;
        }

        lock_main(pool, SITE_TERMINATE_LOCK);
        won = cas_ctl(pool, SITE_TERMINATE_CAS, c, ctl_of(STATE_TIDYING, 0));
        if (won)
            finish_terminating(pool);
        unlock_main(pool, SITE_TERMINATE_UNLOCK);
    }
}

void pool_shutdown(Pool *pool)
{
    ENTER(METHOD_SHUTDOWN);
    lock_main(pool, SITE_SHUTDOWN_LOCK);
    advance_run_state(pool, STATE_SHUTDOWN);
    interrupt_idle_workers(pool, INTERRUPT_SHUTDOWN);
    unlock_main(pool, SITE_SHUTDOWN_UNLOCK);
    try_terminate(pool);
}

static void interrupt_if_started(Worker *worker)
{
    STEP(SITE_STOP_STARTED);
    WorkerLock lock = worker->lock;
    bool wanted = lock != WORKER_NOT_BEGUN && !rt_is_interrupted(worker->thread);
    REPORT(yes_if(wanted), .other = rt_id(worker->thread), .b = lock);
    if (wanted)
        interrupt_worker(worker, SITE_STOP_INTERRUPT, INTERRUPT_STOP);
}

static void announce_each(const Fifo *tasks, Site site, Fate fate)
{
    FOR_EACH_TASK (task, tasks) {
        STEP(site);
        ANNOUNCE(RESULT_YES, .task = task->id, .fate = task_meet(task, fate));
    }
}

int pool_shutdown_now(Pool *pool, Fifo *drained)
{
    ENTER(METHOD_SHUTDOWN_NOW);
    lock_main(pool, SITE_STOP_LOCK);
    advance_run_state(pool, STATE_STOP);
    FOR_EACH_WORKER (worker, pool)
        interrupt_if_started(worker);

    STEP(SITE_STOP_DRAIN);
    int count = fifo_take_all(&pool->queue.tasks, drained);
    ANNOUNCE(RESULT_YES, .b = count);
    REMEMBER_ONLY(count);
    announce_each(drained, SITE_STOP_RETURN, FATE_DRAINED);

    unlock_main(pool, SITE_STOP_UNLOCK);
    try_terminate(pool);
    return count;
}

Thrown pool_await_termination(Pool *pool, Nanos timeout)
{
    ENTER(METHOD_AWAIT);
    for (;;) {
        STEP(SITE_AWAIT);
        Ctl c = pool->ctl;
        Result result =
            rt_await(at_least(c, STATE_TERMINATED), &pool->termination, WAIT_TERMINATION, timeout);
        REPORT(result, .ctl = c, .value = timeout);
        if (result != RESULT_WAITS)
            return thrown_by_wait(result);
        rt_park();
    }
}

bool remove_task(Pool *pool, Task *task, Fate fate)
{
    ENTER(METHOD_REMOVE);
    ABOUT(task->id);
    STEP(SITE_REMOVE);
    bool removed = fifo_remove(&pool->queue.tasks, task);
    ANNOUNCE(yes_if(removed), .a = queue_size(&pool->queue),
             .fate = removed ? task_meet(task, fate) : FATE_NONE);
    if (removed)
        task_drop(task);
    try_terminate(pool);
    return removed;
}

bool pool_remove(Pool *pool, Task *task)
{
    return remove_task(pool, task, FATE_REMOVED);
}

void pool_purge(Pool *pool)
{
    ENTER(METHOD_PURGE);
    Fifo cancelled = {0};
    STEP(SITE_PURGE_SCAN);
    int count = fifo_take_cancelled(&pool->queue.tasks, &cancelled);
    ANNOUNCE(RESULT_YES, .a = queue_size(&pool->queue), .b = count);
    announce_each(&cancelled, SITE_PURGE_DROP, FATE_CANCELLED);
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
