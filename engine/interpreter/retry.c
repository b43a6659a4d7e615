// The retry policy: it stores rejected tasks, and a thread of its own offers them again.
#include "engine/interpreter/interpreter.h"

static int stored_count(const RetryStore *store)
{
    return fifo_size(&store->tasks) + (store->first != NULL);
}

static void announce_store(const RetryStore *store, Result result, const Task *task, Fate fate)
{
    bool is_taken = task && task != store->first && !task->in_fifo.list;
    ANNOUNCE(result, FACT_STORED, .task = task_id(task), .fate = fate,
             .rejection = {.policy = (PolicyKind)POLICY_RETRY,
                           .stored = stored_count(store),
                           .is_taken = is_taken});
}

static Task *take_oldest(RetryStore *store)
{
    Task *task = store->first ? store->first : fifo_pop(&store->tasks);
    store->first = NULL;
    return task;
}

// With no task left, this is the thread's last step, so that a new retry thread never overlaps it
// under the same id. If it was the last to keep the JVM alive, it exits the JVM first.
static Task *take_for_retry(PoolInstance *pool, bool *is_alone)
{
    for (;;) {
        STEP(RETRY_TAKE);
        Task *task = take_oldest(&pool->retry);
        *is_alone = !current_interpreter()->autotuner && !rt_foreground_is_busy();
        bool was_last = !task && thread_keeps_jvm_alive() && rt_become_daemon() == 0;
        if (!task && !was_last)
            pool->retry.thread = NULL;
        announce_store(&pool->retry, yes_if(task), task, FATE_NONE);
        if (!was_last)
            return task;
        jvm_exit(false);
    }
}

// False if the pool has been shut down, and the task is handed back instead.
static bool keep_for_next_round(PoolInstance *pool, Task *task, bool was_alone)
{
    STEP(RETRY_KEEP);
    bool running = is_running(pool->thread_pool->ctl);
    // Only a refusal while nothing else could move is sure to be repeated.
    bool hopeless = running && was_alone && !rt_foreground_is_busy();
    if (running)
        pool->retry.first = task;
    Fate met = running ? FATE_NONE : task_set_fate(task, FATE_DRAINED);
    announce_store(&pool->retry, running ? RESULT_YES : RESULT_CLOSED, task, met);
    if (hopeless)
        interpreter_fail(
            interpreter_place(NULL),
            (Complaint){.message = N_("the run can never end: retry still holds tasks, and no "
                                      "worker will ever be free")});
    return running;
}

// Offers the stored tasks in order until one is refused. False when none is left.
static bool retry_round(PoolInstance *pool)
{
    bool is_alone;
    for (Task *task; (task = take_for_retry(pool, &is_alone));) {
        REMEMBER(is_alone);
        Thrown thrown = pool_try_execute(pool->thread_pool, task);
        if (thrown == THROWN_OUT_OF_MEMORY)
            jvm_halt(ENDING_OUT_OF_THREADS);
        if (thrown == THROWN_REJECTED && keep_for_next_round(pool, task, is_alone))
            return true;
        task_drop(task);
    }
    return false;
}

static void run_retry_thread(void *argument)
{
    ENTER(RETRY);
    PoolInstance *pool = argument;
    uint64_t round = 0;
    do {
        REMEMBER_ONLY(0);
        pause_for(SITE_RETRY_WAIT, WAIT_SLEEP,
                  draw_duration(pool->retry.every, DRAW_SERVICE, SERVICE_RETRY, round++));
        if (round > TASK_LIMIT)
            interpreter_fail(
                interpreter_place(NULL),
                (Complaint){.message =
                                N_("retry has made 20,000,000 rounds; give it a longer period")});
    } while (retry_round(pool));
}

static bool ensure_retry_thread(PoolInstance *pool)
{
    if (pool->retry.thread)
        return true;
    Thread *thread = thread_new(service_thread(SERVICE_RETRY, rt_self()->pool), SITE_RETRY_WAIT,
                                run_retry_thread, pool);
    thread->background = true;
    pool->retry.thread = thread_start(thread) ? thread : NULL;
    return pool->retry.thread;
}

Thrown retry_store(PoolInstance *pool, Task *task)
{
    STEP(REJECT_STORE);
    bool running = is_running(pool->thread_pool->ctl);
    bool stored = running && ensure_retry_thread(pool);
    if (stored) {
        task_hold(task);
        fifo_push(&pool->retry.tasks, task, UNBOUNDED);
    }
    Fate met = stored ? FATE_NONE : task_set_fate(task, FATE_REJECTED);
    announce_store(&pool->retry, stored ? RESULT_YES : RESULT_CLOSED, task, met);
    if (stored)
        return THROWN_NOTHING;
    return running ? THROWN_OUT_OF_MEMORY : THROWN_REJECTED;
}

int retry_drain(PoolInstance *pool)
{
    RetryStore *store = &pool->retry;
    if (!store->every)
        return 0;
    ENTER(RETRY);
    int count = 0;
    for (;; count++) {
        STEP(RETRY_DRAIN);
        Task *task = take_oldest(store);
        if (!task)
            break;
        announce_store(store, RESULT_YES, task, task_set_fate(task, FATE_DRAINED));
        task_drop(task);
    }
    if (store->thread) {
        rt_interrupt(store->thread, INTERRUPT_CANCEL);
        REPORT(RESULT_NO, FACT_INTERRUPTED, .other = rt_id(store->thread),
               .interrupt.source = INTERRUPT_CANCEL);
    } else {
        announce_store(store, RESULT_NO, NULL, FATE_NONE);
    }
    return count;
}
