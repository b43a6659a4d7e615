// What Java's AtomicInteger, locks, HashSet and Thread do for the executor. Each function here is
// the one access of a step, and reports what it did.
#include "engine/pool/executor.h"

static bool compare_and_set(Pool *pool, Ctl expected, Ctl wanted)
{
    Ctl found = expected;
    bool won = atomic_compare_exchange_strong(&pool->ctl, &found, wanted);
    if (!won)
        REPORT(RESULT_LOST, NOTE_LOST_CAS, .ctl = found, .cas.expected = expected);
    return won;
}

bool compare_and_set_state(Pool *pool, Ctl expected, Ctl wanted)
{
    if (!compare_and_set(pool, expected, wanted))
        return false;
    ANNOUNCE(RESULT_WON, FACT_STATE, .ctl = wanted, .cas.expected = expected);
    return true;
}

static bool change_count(Pool *pool, Ctl expected, int change)
{
    if (GUARD(CTL_CAS))
        return compare_and_set(pool, expected, expected + change);
    pool->ctl = expected + change;
    return true;
}

bool compare_and_increment_worker_count(Pool *pool, Ctl expected)
{
    if (!change_count(pool, expected, +1))
        return false;
    REPORT(RESULT_WON, FACT_COUNTED, .ctl = expected + 1, .cas.expected = expected);
    return true;
}

bool compare_and_decrement_worker_count(Pool *pool, Ctl expected)
{
    if (!change_count(pool, expected, -1))
        return false;
    REPORT(RESULT_WON, FACT_WORKER_LEFT, .ctl = expected - 1, .other = rt_id(rt_self()),
           .worker = {.expected = expected, .reason = LEAVE_SPARE});
    return true;
}

void decrement_worker_count(Pool *pool, const Thread *leaver, LeaveReason reason)
{
    Ctl c = --pool->ctl;
    bool is_removed = reason == LEAVE_ROLLED_BACK;
    ANNOUNCE(RESULT_YES, FACT_WORKER_LEFT, .ctl = c, .other = rt_id(leaver),
             .worker = {.reason = reason,
                        .is_removed = is_removed,
                        .pool_size = is_removed ? pool->workers.length : 0});
}

void set_terminated(Pool *pool)
{
    pool->ctl = ctl_of(STATE_TERMINATED, 0);
    ANNOUNCE(yes_if(rt_anyone_waits(&pool->termination)), FACT_STATE, .ctl = pool->ctl);
}

void signal_termination(Pool *pool)
{
    rt_signal_oldest(&pool->termination, NULL);
    REPORT(yes_if(rt_anyone_waits(&pool->termination)), FACT_NONE);
}

Thrown await_terminated(Pool *pool, Nanos timeout)
{
    for (;; rt_park()) {
        Ctl c = pool->ctl;
        bool is_over = at_least(c, STATE_TERMINATED);
        // With no time to wait, Java does not look for an interrupt either.
        Result result = is_over || timeout > 0
                            ? rt_await(is_over, &pool->termination, WAIT_TERMINATION, timeout)
                            : RESULT_TIMED_OUT;
        REPORT(result, FACT_WAIT, .ctl = c,
               .wait = {.kind = WAIT_TERMINATION, .outcome = result, .duration = timeout});
        if (result != RESULT_WAITS)
            return thrown_by_wait(result);
    }
}

void lock_main(Pool *pool)
{
    MainLock *lock = &pool->main_lock;
    for (;; rt_park()) {
        Thread *owner = NULL;
        bool mine =
            atomic_compare_exchange_strong(&lock->owner, &owner, rt_self()) || owner == rt_self();
        if (rt_await(mine, &lock->waiters, WAIT_MAIN_LOCK, FOREVER) == RESULT_YES)
            break;
        REPORT(RESULT_WAITS, FACT_WAIT, .other = rt_id(owner),
               .wait = {.kind = WAIT_MAIN_LOCK, .outcome = RESULT_WAITS, .duration = FOREVER});
    }
    lock->holds++;
    REPORT(RESULT_YES, FACT_MAIN_LOCK, .main_lock.holds = lock->holds);
}

void unlock_main(Pool *pool)
{
    MainLock *lock = &pool->main_lock;
    int holds = --lock->holds;
    if (holds == 0) {
        lock->owner = NULL;
        rt_signal_oldest(&lock->waiters, NULL);
    }
    REPORT(RESULT_YES, FACT_MAIN_LOCK, .main_lock.holds = holds);
}

Worker *new_worker(Pool *pool, Task *first_task)
{
    Worker *worker = rt_alloc(sizeof *worker);
    worker->pool = pool;
    worker->lock = GUARD(LOCK_STARTS_NEGATIVE) ? WORKER_NOT_BEGUN : WORKER_FREE;
    worker->first_task = first_task;
    if (first_task)
        task_hold(first_task);
    const ThreadFactory *factory = pool->factory;
    worker->thread = factory->new_thread(factory->context, run_worker, worker);
    pool->threads_alive++;
    if (worker->thread)
        REPORT(RESULT_YES, FACT_WORKER_MADE, .other = rt_id(worker->thread),
               .worker = {.lock = worker->lock, .is_daemon = rt_is_daemon(worker->thread)});
    else
        REPORT(RESULT_NO, FACT_WORKER_FAILED, .worker.reason = LEAVE_NO_THREAD);
    REMEMBER(worker->thread && rt_is_daemon(worker->thread));
    return worker;
}

void free_unstarted_worker(Worker *worker)
{
    if (worker->first_task)
        task_drop(worker->first_task);
    if (worker->thread)
        rt_thread_free(worker->thread);
    rt_free(worker, sizeof *worker);
}

bool start_worker(const Worker *worker)
{
    Thread *thread = worker->thread;
    bool started = rt_thread_start(thread);
    if (started)
        REPORT(RESULT_YES, FACT_WORKER_STARTED, .other = rt_id(thread));
    else
        REPORT(RESULT_THREW, FACT_WORKER_FAILED, .other = rt_id(thread),
               .worker.reason = LEAVE_OUT_OF_THREADS);
    return started;
}

// Java's set is ordered by hash, so any place is legal.
void add_to_workers(Pool *pool, Worker *worker)
{
    LinkedList *workers = &pool->workers;
    ListNode *previous = workers->tail;
    for (int skip = rt_choose(workers->length + 1); skip > 0; skip--)
        previous = previous->previous;
    linked_list_insert(workers, &worker->in_set, previous,
                       previous ? previous->next : workers->head);
    if (pool->largest_pool_size < workers->length)
        pool->largest_pool_size = workers->length;
    ANNOUNCE(RESULT_YES, FACT_WORKER_JOINED, .ctl = pool->ctl, .other = rt_id(worker->thread),
             .worker.pool_size = workers->length);
}

void remove_from_workers(Pool *pool, Worker *worker)
{
    linked_list_remove(&worker->in_set);
    ANNOUNCE(RESULT_YES, FACT_WORKER_REMOVED, .other = rt_id(worker->thread),
             .worker.pool_size = pool->workers.length);
}

// To the explorer, a worker that has run tasks is then the same as one that has only begun.
static void forget_tasks(void)
{
    REMEMBER_ONLY(0);
}

void allow_interrupts(Worker *worker)
{
    WorkerLock found = atomic_exchange(&worker->lock, WORKER_FREE);
    REPORT(RESULT_YES, FACT_WORKER_LOCK, .other = rt_id(worker->thread),
           .worker_lock = {.lock = WORKER_FREE, .found = found});
    forget_tasks();
}

void lock_worker(Worker *worker)
{
    for (;; rt_park()) {
        WorkerLock found = WORKER_FREE;
        bool won = atomic_compare_exchange_strong(&worker->lock, &found, WORKER_LOCKED);
        if (rt_await(won, &worker->lock_waiters, WAIT_WORKER_LOCK, FOREVER) == RESULT_YES)
            break;
        REPORT(RESULT_WAITS, FACT_WAIT,
               .wait = {.kind = WAIT_WORKER_LOCK, .outcome = RESULT_WAITS, .duration = FOREVER});
    }
    REPORT(RESULT_YES, FACT_WORKER_LOCK, .other = rt_id(worker->thread),
           .worker_lock.lock = WORKER_LOCKED);
}

void count_task_and_unlock(Worker *worker, Thrown thrown)
{
    int64_t completed = worker->completed_tasks + 1;
    atomic_store_explicit(&worker->completed_tasks, completed, memory_order_relaxed);
    atomic_store_explicit(&worker->lock, WORKER_FREE, memory_order_release);
    REPORT(thrown ? RESULT_THREW : RESULT_YES, FACT_FINISHED, .finish.completed = completed);
    forget_tasks();
}

static bool is_reentry(const Worker *worker)
{
    const Pool *pool = worker->pool;
    return !GUARD(LOCK_NOT_REENTRANT) && worker->thread == rt_self();
}

bool try_lock_worker(Worker *worker)
{
    WorkerLock found = WORKER_FREE;
    bool won =
        atomic_compare_exchange_strong(&worker->lock, &found, WORKER_LOCKED) || is_reentry(worker);
    REPORT(won_if(won), FACT_WORKER_LOCK, .other = rt_id(worker->thread),
           .worker_lock = {.lock = worker->lock, .found = found, .is_refused = !won});
    return won;
}

void unlock_idle_worker(Worker *worker)
{
    if (!is_reentry(worker))
        worker->lock = WORKER_FREE;
    rt_signal_oldest(&worker->lock_waiters, NULL);
    REPORT(RESULT_YES, FACT_WORKER_LOCK, .other = rt_id(worker->thread),
           .worker_lock = {.lock = worker->lock, .found = WORKER_LOCKED});
}

void interrupt_thread(Thread *thread, InterruptSource source)
{
    rt_interrupt(thread, source);
    REPORT(RESULT_YES, FACT_INTERRUPTED, .other = rt_id(thread), .interrupt.source = source);
}

void give_up_task(Task *task, Fate fate, Thrown thrown)
{
    Fate met = task_set_fate(task, fate);
    ANNOUNCE(thrown ? RESULT_THREW : RESULT_YES, FACT_GIVEN_UP, .task = task->id, .fate = met,
             .rejection.thrown = thrown);
}
