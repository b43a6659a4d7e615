#include "engine/forkjoin/service.h"

void service_advance(ExecutorService *service, RunState state)
{
    STEP(SERVICE_STATE);
    bool rises = service->state < state;
    if (rises)
        service->state = state;
    REPORT(yes_if(rises), rises ? FACT_STATE : FACT_NONE, .ctl = ctl_of(service->state, 0));
}

void service_terminate(ExecutorService *service)
{
    ENTER_FOR(SERVICE_TERMINATE, NULL);
    bool any;
    do {
        STEP(SERVICE_TERMINATE);
        bool rises = service->state != STATE_TERMINATED;
        service->state = STATE_TERMINATED;
        rt_signal_oldest(&service->termination, NULL);
        any = rt_anyone_waits(&service->termination);
        REPORT(yes_if(rises), rises ? FACT_STATE : FACT_NONE, .ctl = ctl_of(STATE_TERMINATED, 0));
    } while (any);
}

Thrown service_await_termination(ExecutorService *service, Nanos timeout)
{
    ENTER(SERVICE_AWAIT);
    Result result;
    do {
        STEP(SERVICE_AWAIT);
        result = rt_await(service->state == STATE_TERMINATED, &service->termination,
                          WAIT_TERMINATION, timeout);
        REPORT(result, FACT_WAIT, .ctl = ctl_of(service->state, 0),
               .wait = {.kind = WAIT_TERMINATION, .outcome = result, .duration = timeout});
    } while (result == RESULT_WAITS);
    return thrown_by_wait(result);
}

Thrown service_reject(Task *task)
{
    Fate met = task_set_fate(task, FATE_REJECTED);
    ANNOUNCE(RESULT_CLOSED, FACT_GIVEN_UP, .fate = met, .rejection.thrown = THROWN_REJECTED);
    return THROWN_REJECTED;
}

bool service_claim(Task *task)
{
    if (task->future && task->future->state == FUTURE_NEW)
        task->future->runner = rt_self();
    return !future_is_cancelled(task);
}

bool service_complete(Task *task, FutureState outcome)
{
    Future *future = task->future;
    if (!future)
        return false;
    if (future->state == FUTURE_NEW)
        future->state = outcome;
    rt_signal_newest(&future->waiters, NULL);
    return rt_anyone_waits(&future->waiters);
}

void service_wake_waiters(Task *task, bool any)
{
    while (any) {
        STEP(SERVICE_WAKE);
        rt_signal_newest(&task->future->waiters, NULL);
        any = rt_anyone_waits(&task->future->waiters);
        REPORT(yes_if(any), FACT_NONE);
    }
}
