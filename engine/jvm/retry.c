// The retry policy: it stores rejected tasks, and a thread of its own offers them again.
#include "engine/jvm/jvm.h"

void retry_install(const PolicySpec *spec)
{
    jvm_current()->retry.every = &spec->period;
}

static int stored_count(const RetryStore *store)
{
    return fifo_size(&store->tasks) + (store->first != NULL);
}

static Task *take_oldest(RetryStore *store)
{
    Task *task = store->first ? store->first : fifo_pop(&store->tasks);
    store->first = NULL;
    return task;
}

// The thread ends with the step that gives up its name, so that no two ever share it. If it was the
// last to keep the JVM alive, it sees to the exit first.
static Task *take_for_retry(Jvm *jvm, bool *is_alone)
{
    for (;;) {
        STEP(SITE_RETRY_TAKE);
        Task *task = take_oldest(&jvm->retry);
        *is_alone = !jvm->autotuner && !rt_foreground_is_busy();
        bool was_last = !task && jvm_thread_keeps_it_alive() && rt_become_daemon() == 0;
        if (!task && !was_last)
            jvm->retry.thread = NULL;
        ANNOUNCE(yes_if(task), .task = task_id(task), .a = stored_count(&jvm->retry));
        if (!was_last)
            return task;
        jvm_exit(false);
    }
}

// False if the pool has been shut down, and the task is handed back instead.
static bool keep_for_next_round(Jvm *jvm, Task *task, bool was_alone)
{
    STEP(SITE_RETRY_KEEP);
    bool running = is_running(jvm->pool->ctl);
    // Only a refusal while nothing else could move is sure to be repeated.
    bool hopeless = running && was_alone && !rt_foreground_is_busy();
    if (running)
        jvm->retry.first = task;
    ANNOUNCE(running ? RESULT_YES : RESULT_CLOSED, .task = task->id, .a = stored_count(&jvm->retry),
             .fate = running ? FATE_NONE : task_meet(task, FATE_DRAINED));
    if (hopeless)
        jvm_fail(jvm_place(NULL),
                 (Complaint){.message = N_("the run can never end: retry still holds tasks, and no "
                                           "worker will ever be free")});
    return running;
}

// Offers the stored tasks in order until one is refused. False when none is left.
static bool retry_round(Jvm *jvm)
{
    bool is_alone;
    for (Task *task; (task = take_for_retry(jvm, &is_alone));) {
        REMEMBER(is_alone);
        Thrown thrown = pool_try_execute(jvm->pool, task);
        if (thrown == THROWN_OUT_OF_MEMORY)
            jvm_halt(ENDING_OUT_OF_THREADS);
        if (thrown == THROWN_REJECTED && keep_for_next_round(jvm, task, is_alone))
            return true;
        task_drop(task);
    }
    return false;
}

static void run_retry_thread(void *argument)
{
    ENTER(METHOD_RETRY);
    Jvm *jvm = argument;
    uint64_t round = 0;
    do {
        REMEMBER_ONLY(0);
        jvm_pause(SITE_RETRY_WAIT, WAIT_SLEEP,
                  jvm_draw(jvm->retry.every, DRAW_SERVICE, SERVICE_RETRY, round++));
        if (round > TASK_LIMIT)
            jvm_fail(jvm_place(NULL),
                     (Complaint){.message = N_(
                                     "retry has made 20,000,000 rounds; give it a longer period")});
    } while (retry_round(jvm));
}

static bool ensure_retry_thread(Jvm *jvm)
{
    if (jvm->retry.thread)
        return true;
    Thread *thread = jvm_thread_new(thread_id(THREAD_SERVICE, SERVICE_RETRY), SITE_RETRY_WAIT,
                                    run_retry_thread, jvm);
    thread->background = true;
    jvm->retry.thread = jvm_thread_start(thread) ? thread : NULL;
    return jvm->retry.thread;
}

Thrown retry_store(const Policy *policy, Pool *pool, Task *task)
{
    (void)policy;
    Jvm *jvm = jvm_current();
    STEP(SITE_REJECT_STORE);
    bool running = is_running(pool->ctl);
    bool stored = running && ensure_retry_thread(jvm);
    if (stored) {
        task_hold(task);
        fifo_push(&jvm->retry.tasks, task, UNBOUNDED);
    }
    ANNOUNCE(stored ? RESULT_YES : RESULT_CLOSED, .a = stored_count(&jvm->retry),
             .fate = stored ? FATE_NONE : task_meet(task, FATE_REJECTED));
    if (stored)
        return THROWN_NOTHING;
    return running ? THROWN_OUT_OF_MEMORY : THROWN_REJECTED;
}

int retry_drain(void)
{
    RetryStore *store = &jvm_current()->retry;
    if (!store->every)
        return 0;
    ENTER(METHOD_RETRY);
    for (int count = 0;; count++) {
        STEP(SITE_RETRY_DRAIN);
        Task *task = take_oldest(store);
        Thread *sleeper = task ? NULL : store->thread;
        if (sleeper)
            rt_interrupt(sleeper, INTERRUPT_CANCEL);
        ANNOUNCE(yes_if(task), .task = task_id(task), .a = stored_count(store),
                 .other = rt_id(sleeper), .fate = task_meet(task, FATE_DRAINED));
        if (!task)
            return count;
        task_drop(task);
    }
}
