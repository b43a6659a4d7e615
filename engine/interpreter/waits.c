// How a task waits. A platform thread waits with it; virtual_park.c has the other kind.
#include "engine/interpreter/virtual.h"

static Semaphore *semaphore_of(int resource)
{
    Interpreter *interpreter = current_interpreter();
    return resource == RESOURCE_CPUS ? &interpreter->processors : &interpreter->resources[resource];
}

void announce_permits(Result result, int resource)
{
    const Semaphore *semaphore = semaphore_of(resource);
    ANNOUNCE(result, FACT_PERMIT,
             .permit = {.resource = resource,
                        .in_use = semaphore->in_use,
                        .waiting = fifo_size(&semaphore->line),
                        .outcome = result});
}

void refuse_nested_wait(void)
{
    const Job *mounted = rt_self()->mounted;
    if (mounted)
        interpreter_fail(
            scenario_statement(current_interpreter()->scenario, mounted->body->statement)->place,
            (Complaint){.message = N_("this virtual thread would wait inside a then stage or a "
                                      "rejection policy, which is not modelled; use thenAsync, or "
                                      "another policy")});
}

// False for a platform thread.
static bool waits_as_virtual(const Job *job)
{
    if (!rt_self()->mounted)
        return false;
    if (rt_self()->mounted != job)
        refuse_nested_wait();
    return true;
}

// Inside a step. Gives the virtual thread that is to be unparked, if that is who gets the permit.
static VirtualThread *pass_permit_on(Semaphore *semaphore, int resource)
{
    Task *next = fifo_pop(&semaphore->line);
    semaphore->in_use -= !next;
    // A virtual thread waits for a processor on its carrier.
    if (next && resource != RESOURCE_CPUS && job_is_virtual(job_of(next)))
        return virtual_end_wait(virtual_thread_of(job_of(next)), RESULT_YES);
    if (next)
        rt_signal_oldest(&semaphore->waiters, NULL);
    return NULL;
}

static Result try_acquire(Job *job, int resource, VirtualThread **next_holder)
{
    Semaphore *semaphore = semaphore_of(resource);
    WaitKind kind = resource == RESOURCE_CPUS ? WAIT_PROCESSOR : WAIT_RESOURCE;
    bool granted = rt_signalled();
    if (wait_is_interruptible(kind) && rt_clear_interrupt()) {
        rt_wait_over();
        fifo_remove(&semaphore->line, &job->task);
        if (granted)
            *next_holder = pass_permit_on(semaphore, resource);
        return RESULT_INTERRUPTED;
    }
    if (!granted && semaphore->in_use < semaphore->permits) {
        semaphore->in_use++;
        granted = true;
    }
    if (!granted && !job->task.in_fifo.list)
        fifo_push(&semaphore->line, &job->task, UNBOUNDED);
    return rt_await(granted, &semaphore->waiters, kind, FOREVER);
}

Result job_acquire(Job *job, int resource)
{
    if (resource != RESOURCE_CPUS && waits_as_virtual(job))
        return virtual_acquire(job, resource);
    VirtualThread *next_holder = NULL;
    Result result;
    do {
        STEP(TASK_ACQUIRE);
        result = try_acquire(job, resource, &next_holder);
        announce_permits(result, resource);
    } while (result == RESULT_WAITS);
    virtual_unpark(next_holder);
    return result;
}

void release_permit(int resource)
{
    STEP(TASK_RELEASE);
    VirtualThread *next_holder = pass_permit_on(semaphore_of(resource), resource);
    announce_permits(RESULT_YES, resource);
    virtual_unpark(next_holder);
}

Result job_sleep(Job *job, WaitKind kind, Nanos duration)
{
    if (!job->is_routine)
        horizon_put_off(rt_now() + duration);
    if (kind == WAIT_COMPUTE)
        return timed_step(SITE_TASK_COMPUTE, kind, duration);
    if (waits_as_virtual(job))
        return virtual_sleep(job, kind, duration);
    return timed_step(kind == WAIT_IO ? SITE_TASK_IO : SITE_TASK_SLEEP, kind, duration);
}

// Only a worker of the child's own ForkJoinPool can help it along.
Result job_join(Job *job, Job *child)
{
    if (waits_as_virtual(job))
        return virtual_join(job, child);
    ON_POOL(child->task.pool);
    ForkJoinPool *forkjoin = pool_of(child)->forkjoin;
    Thrown thrown = forkjoin && forkjoin_own_queue(forkjoin) ? forkjoin_join(forkjoin, &child->task)
                                                             : future_get(&child->task, FOREVER);
    if (thrown == THROWN_INTERRUPTED)
        return RESULT_INTERRUPTED;
    return thrown ? RESULT_THREW : RESULT_YES;
}
