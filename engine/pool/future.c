// FutureTask.
#include "engine/pool/fifo.h"

static bool leave_new(Future *future, FutureState to)
{
    FutureState expected = FUTURE_NEW;
    return atomic_compare_exchange_strong(&future->state, &expected, to);
}

static void wake_waiters(Future *future, Site site, bool any)
{
    while (any) {
        STEP(site);
        rt_signal_newest(&future->waiters, NULL);
        any = rt_anyone_waits(&future->waiters);
        REPORT(yes_if(any), .a = future->state);
    }
}

// A canceller's interrupt must land while this task is still the thread's, not on its next one.
static void wait_for_canceller(Future *future)
{
    for (;;) {
        STEP(SITE_FUTURE_LEAVE);
        future->runner = NULL;
        FutureState state = future->state;
        Result result =
            rt_await(state != FUTURE_INTERRUPTING, &future->waiters, WAIT_CANCELLER, FOREVER);
        REPORT(result, .a = state);
        if (result == RESULT_YES)
            return;
        rt_park();
    }
}

static bool complete(Future *future, Thrown thrown)
{
    REMEMBER(thrown);
    STEP(SITE_FUTURE_COMPLETE);
    bool won = leave_new(future, FUTURE_COMPLETING);
    REPORT(won_if(won), .a = future->state);
    if (!won)
        return false;

    STEP(SITE_FUTURE_PUBLISH);
    future->runner = NULL;
    future->state = thrown ? FUTURE_EXCEPTIONAL : FUTURE_NORMAL;
    bool any = rt_anyone_waits(&future->waiters);
    REPORT(yes_if(any), .a = future->state);
    wake_waiters(future, SITE_FUTURE_WAKE, any);
    return true;
}

void future_run(Task *task)
{
    ENTER(METHOD_FUTURE_RUN);
    ABOUT(task->id);
    Future *future = task->future;

    STEP(SITE_FUTURE_CLAIM);
    future->runner = rt_self();
    bool is_new = future->state == FUTURE_NEW;
    REPORT(yes_if(is_new), .a = future->state);

    if (!is_new || !complete(future, task->run(task)))
        wait_for_canceller(future);
}

bool future_cancel(Task *task, bool may_interrupt)
{
    ENTER(METHOD_FUTURE_CANCEL);
    ABOUT(task->id);
    Future *future = task->future;

    STEP(SITE_CANCEL_CAS);
    bool won = leave_new(future, may_interrupt ? FUTURE_INTERRUPTING : FUTURE_CANCELLED);
    if (won)
        fifo_note_cancelled(task);
    bool any = rt_anyone_waits(&future->waiters);
    ANNOUNCE(won_if(won), .a = future->state,
             .fate = won && !future->runner ? task_meet(task, FATE_CANCELLED) : FATE_NONE);
    if (!won)
        return false;

    if (may_interrupt) {
        STEP(SITE_CANCEL_INTERRUPT);
        Thread *runner = future->runner;
        if (runner)
            rt_interrupt(runner, INTERRUPT_CANCEL);
        future->state = FUTURE_INTERRUPTED;
        any = rt_anyone_waits(&future->waiters);
        REPORT(yes_if(runner), .a = FUTURE_INTERRUPTED, .other = rt_id(runner));
    }
    wake_waiters(future, SITE_CANCEL_WAKE, any);
    return true;
}

static Thrown thrown_by_get(FutureState state)
{
    if (state == FUTURE_NORMAL)
        return THROWN_NOTHING;
    return state == FUTURE_EXCEPTIONAL ? THROWN_EXECUTION : THROWN_CANCELLATION;
}

Thrown future_get(Task *task, Nanos timeout)
{
    ENTER(METHOD_FUTURE_GET);
    ABOUT(task->id);
    Future *future = task->future;
    for (;;) {
        REMEMBER_ONLY(0);
        STEP(SITE_FUTURE_GET);
        FutureState state = future->state;
        Result result = rt_await(state > FUTURE_COMPLETING, &future->waiters, WAIT_FUTURE, timeout);
        ANNOUNCE(result, .a = state, .value = timeout);
        if (result == RESULT_YES)
            return thrown_by_get(state);
        if (result != RESULT_WAITS)
            return thrown_by_wait(result);
        rt_park();
    }
}

const char *thrown_name(Thrown thrown)
{
    static const char *const names[] = {
        [THROWN_NOTHING] = "ok",
        [THROWN_BY_TASK] = "RuntimeException",
        [THROWN_REJECTED] = "RejectedExecutionException",
        [THROWN_ILLEGAL_ARGUMENT] = "IllegalArgumentException",
        [THROWN_NULL_POINTER] = "NullPointerException",
        [THROWN_INTERRUPTED] = "InterruptedException",
        [THROWN_TIMEOUT] = "TimeoutException",
        [THROWN_CANCELLATION] = "CancellationException",
        [THROWN_EXECUTION] = "ExecutionException",
        [THROWN_STACK_OVERFLOW] = "StackOverflowError",
        [THROWN_OUT_OF_MEMORY] = "OutOfMemoryError",
    };
    return names[thrown];
}
