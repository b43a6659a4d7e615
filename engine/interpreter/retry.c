// The retry policy: it stores rejected tasks, and a thread of its own offers them again.
#include "engine/interpreter/interpreter.h"

void retry_install(const PolicySpec *spec)
{
    current_interpreter()->retry.every = &spec->period;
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
static Task *take_for_retry(Interpreter *interpreter, bool *is_alone)
{
    for (;;) {
        STEP(SITE_RETRY_TAKE);
        Task *task = take_oldest(&interpreter->retry);
        *is_alone = !interpreter->autotuner && !rt_foreground_is_busy();
        bool was_last = !task && thread_keeps_jvm_alive() && rt_become_daemon() == 0;
        if (!task && !was_last)
            interpreter->retry.thread = NULL;
        ANNOUNCE(yes_if(task), .task = task_id(task), .a = stored_count(&interpreter->retry));
        if (!was_last)
            return task;
        jvm_exit(false);
    }
}

// False if the pool has been shut down, and the task is handed back instead.
static bool keep_for_next_round(Interpreter *interpreter, Task *task, bool was_alone)
{
    STEP(SITE_RETRY_KEEP);
    bool running = is_running(interpreter->pool->ctl);
    // Only a refusal while nothing else could move is sure to be repeated.
    bool hopeless = running && was_alone && !rt_foreground_is_busy();
    if (running)
        interpreter->retry.first = task;
    ANNOUNCE(running ? RESULT_YES : RESULT_CLOSED, .task = task->id,
             .a = stored_count(&interpreter->retry),
             .fate = running ? FATE_NONE : task_meet(task, FATE_DRAINED));
    if (hopeless)
        interpreter_fail(
            interpreter_place(NULL),
            (Complaint){.message = N_("the run can never end: retry still holds tasks, and no "
                                      "worker will ever be free")});
    return running;
}

// Offers the stored tasks in order until one is refused. False when none is left.
static bool retry_round(Interpreter *interpreter)
{
    bool is_alone;
    for (Task *task; (task = take_for_retry(interpreter, &is_alone));) {
        REMEMBER(is_alone);
        Thrown thrown = pool_try_execute(interpreter->pool, task);
        if (thrown == THROWN_OUT_OF_MEMORY)
            jvm_halt(ENDING_OUT_OF_THREADS);
        if (thrown == THROWN_REJECTED && keep_for_next_round(interpreter, task, is_alone))
            return true;
        task_drop(task);
    }
    return false;
}

static void run_retry_thread(void *argument)
{
    ENTER(METHOD_RETRY);
    Interpreter *interpreter = argument;
    uint64_t round = 0;
    do {
        REMEMBER_ONLY(0);
        pause_for(SITE_RETRY_WAIT, WAIT_SLEEP,
                  draw_duration(interpreter->retry.every, DRAW_SERVICE, SERVICE_RETRY, round++));
        if (round > TASK_LIMIT)
            interpreter_fail(
                interpreter_place(NULL),
                (Complaint){.message =
                                N_("retry has made 20,000,000 rounds; give it a longer period")});
    } while (retry_round(interpreter));
}

static bool ensure_retry_thread(Interpreter *interpreter)
{
    if (interpreter->retry.thread)
        return true;
    Thread *thread = thread_new(thread_id(THREAD_SERVICE, SERVICE_RETRY), SITE_RETRY_WAIT,
                                run_retry_thread, interpreter);
    thread->background = true;
    interpreter->retry.thread = thread_start(thread) ? thread : NULL;
    return interpreter->retry.thread;
}

Thrown retry_store(const Policy *policy, Pool *pool, Task *task)
{
    (void)policy;
    Interpreter *interpreter = current_interpreter();
    STEP(SITE_REJECT_STORE);
    bool running = is_running(pool->ctl);
    bool stored = running && ensure_retry_thread(interpreter);
    if (stored) {
        task_hold(task);
        fifo_push(&interpreter->retry.tasks, task, UNBOUNDED);
    }
    ANNOUNCE(stored ? RESULT_YES : RESULT_CLOSED, .a = stored_count(&interpreter->retry),
             .fate = stored ? FATE_NONE : task_meet(task, FATE_REJECTED));
    if (stored)
        return THROWN_NOTHING;
    return running ? THROWN_OUT_OF_MEMORY : THROWN_REJECTED;
}

int retry_drain(void)
{
    RetryStore *store = &current_interpreter()->retry;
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
