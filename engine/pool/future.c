// FutureTask.
#include "engine/pool/fifo.h"

// A step of a future reports the state that it left.
static void report(const Future *future, Result result)
{
    REPORT(result, FACT_FUTURE, .future.future = future->state);
}

static bool leave_new(Future *future, FutureState to)
{
    FutureState expected = FUTURE_NEW;
    return atomic_compare_exchange_strong(&future->state, &expected, to);
}

static void wake_waiter(Future *future)
{
    rt_signal_newest(&future->waiters, NULL);
    report(future, yes_if(rt_anyone_waits(&future->waiters)));
}

static bool claim(Future *future)
{
    future->runner = rt_self();
    bool is_new = future->state == FUTURE_NEW;
    REPORT(yes_if(is_new), is_new ? FACT_FUTURE : FACT_SKIPPED, .future.future = future->state);
    return is_new;
}

static bool begin_completing(Future *future)
{
    bool won = leave_new(future, FUTURE_COMPLETING);
    report(future, won_if(won));
    return won;
}

static void publish(Future *future, FutureState outcome)
{
    future->runner = NULL;
    future->state = outcome;
    report(future, yes_if(rt_anyone_waits(&future->waiters)));
}

// A canceller's interrupt must land while this task is still the thread's, not on its next one.
static void wait_for_canceller(Future *future, Result outcome)
{
    future->runner = NULL;
    while (rt_await(future->state != FUTURE_INTERRUPTING, &future->waiters, WAIT_CANCELLER,
                    FOREVER) == RESULT_WAITS) {
        report(future, RESULT_WAITS);
        rt_park();
    }
    report(future, outcome);
}

// False if it was cancelled meanwhile.
static bool complete(Future *future, Thrown thrown)
{
    STEP(FUTURE_COMPLETE);
    if (!begin_completing(future))
        return false;
    STEP(FUTURE_PUBLISH);
    publish(future, thrown ? FUTURE_EXCEPTIONAL : FUTURE_NORMAL);
    while (rt_anyone_waits(&future->waiters)) {
        STEP(FUTURE_WAKE);
        wake_waiter(future);
    }
    return true;
}

void future_run_body(Task *task, TaskBody *body)
{
    ENTER_FOR(FUTURE_RUN, task);
    Future *future = task->future;

    STEP(FUTURE_CLAIM); // once
    if (claim(future) && complete(future, body(task)))
        return;
    STEP(FUTURE_LEAVE);
    wait_for_canceller(future, RESULT_YES);
}

bool future_run_and_reset(Task *task, TaskBody *body)
{
    ENTER_FOR(FUTURE_RUN, task);
    Future *future = task->future;

    STEP(FUTURE_CLAIM); // periodic
    Thrown thrown = claim(future) ? body(task) : THROWN_NOTHING;
    if (thrown && complete(future, thrown))
        return false;
    STEP(FUTURE_RESET);
    wait_for_canceller(future, yes_if(future->state == FUTURE_NEW));
    return future->state == FUTURE_NEW;
}

static bool mark_cancelled(Task *task, FutureState state)
{
    Future *future = task->future;
    if (!leave_new(future, state)) {
        report(future, RESULT_LOST);
        return false;
    }
    Fate met = future->runner ? FATE_NONE : task_set_fate(task, FATE_CANCELLED);
    ANNOUNCE(RESULT_WON, FACT_CANCELLED, .fate = met,
             .future = {.future = state, .is_hidden = future->is_wrapped});
    return true;
}

static void interrupt_runner(Future *future)
{
    Thread *runner = future->runner;
    if (runner)
        rt_interrupt(runner, INTERRUPT_CANCEL);
    future->state = FUTURE_INTERRUPTED;
    if (runner)
        REPORT(RESULT_YES, FACT_INTERRUPTED, .other = rt_id(runner),
               .interrupt.source = INTERRUPT_CANCEL);
    else
        report(future, RESULT_NO);
}

bool future_cancel(Task *task, bool may_interrupt)
{
    ENTER_FOR(FUTURE_CANCEL, task);
    Future *future = task->future;
    STEP(CANCEL_CAS);
    if (!mark_cancelled(task, may_interrupt ? FUTURE_INTERRUPTING : FUTURE_CANCELLED))
        return false;
    if (may_interrupt) {
        STEP(CANCEL_INTERRUPT);
        interrupt_runner(future);
    }
    while (rt_anyone_waits(&future->waiters)) {
        STEP(CANCEL_WAKE);
        wake_waiter(future);
    }
    return true;
}

static Result await_done(Future *future, Nanos timeout)
{
    for (bool has_waited = false;; has_waited = true) {
        FutureState state = future->state;
        bool gives_up = has_waited && future->prefers_interrupt && rt_is_interrupted(rt_self());
        Result result = rt_await(state > FUTURE_COMPLETING && !gives_up, &future->waiters,
                                 WAIT_FUTURE, timeout);
        ANNOUNCE(
            result, FACT_GET,
            .wait = {.kind = WAIT_FUTURE, .outcome = result, .duration = timeout, .future = state});
        if (result != RESULT_WAITS)
            return result;
        rt_park();
    }
}

Thrown future_get(Task *task, Nanos timeout)
{
    ENTER_FOR(FUTURE_GET, task);
    STEP(FUTURE_GET);
    Result result = await_done(task->future, timeout);
    return result == RESULT_YES ? thrown_by_future(task->future->state) : thrown_by_wait(result);
}
