// How a task waits on a platform thread: the thread waits with it.
#include "engine/interpreter/interpreter.h"

static Semaphore *semaphore_of(int resource)
{
    Interpreter *interpreter = current_interpreter();
    return resource == RESOURCE_CPUS ? &interpreter->processors : &interpreter->resources[resource];
}

void announce_permits(Result result, int resource, int in_use, int waiting)
{
    ANNOUNCE(
        result, FACT_PERMIT,
        .permit = {.resource = resource, .in_use = in_use, .waiting = waiting, .outcome = result});
}

static void pass_permit_on(Semaphore *semaphore)
{
    if (!rt_signal_oldest(&semaphore->waiters, NULL))
        semaphore->in_use--;
}

static Result try_acquire(Semaphore *semaphore, WaitKind kind)
{
    bool granted = rt_signalled();
    if (wait_is_interruptible(kind) && rt_clear_interrupt()) {
        rt_wait_over();
        if (granted)
            pass_permit_on(semaphore);
        return RESULT_INTERRUPTED;
    }
    if (!granted && semaphore->in_use < semaphore->permits) {
        semaphore->in_use++;
        granted = true;
    }
    return rt_await(granted, &semaphore->waiters, kind, FOREVER);
}

Result platform_acquire(Job *job, int resource)
{
    (void)job;
    Semaphore *semaphore = semaphore_of(resource);
    Result result;
    do {
        STEP(TASK_ACQUIRE);
        result = try_acquire(semaphore, resource == RESOURCE_CPUS ? WAIT_PROCESSOR : WAIT_RESOURCE);
        announce_permits(result, resource, semaphore->in_use, semaphore->waiters.length);
    } while (result == RESULT_WAITS);
    return result;
}

void platform_release(int resource)
{
    Semaphore *semaphore = semaphore_of(resource);
    STEP(TASK_RELEASE);
    pass_permit_on(semaphore);
    announce_permits(RESULT_YES, resource, semaphore->in_use, semaphore->waiters.length);
}

Result platform_sleep(Job *job, Nanos duration)
{
    (void)job;
    return timed_step(SITE_TASK_SLEEP, WAIT_SLEEP, duration);
}
