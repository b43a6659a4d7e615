// How a virtual thread waits: it joins the heap of waiters, and gives its carrier back unless it is
// pinned.
#include "engine/interpreter/virtual.h"

static VirtualExecutor *executor(void)
{
    return current_pool()->virtual;
}

static bool is_interrupted(const VirtualThread *self)
{
    return self->interrupted || executor()->service.state >= STATE_STOP;
}

// Inside a step: rt_await() for a virtual thread.
static Result await(VirtualThread *self, bool ready, Nanos deadline)
{
    Result result = self->wait_result;
    self->wait_result = RESULT_WAITS;
    if (result != RESULT_WAITS)
        return result;
    if (ready)
        return RESULT_YES;
    if (is_interrupted(self))
        return RESULT_INTERRUPTED;
    heap_add(&executor()->waiting, &self->place, deadline, self->job.task.id);
    return RESULT_WAITS;
}

VirtualThread *virtual_end_wait(VirtualThread *thread, Result result)
{
    if (!thread || !thread->place)
        return NULL;
    heap_remove(&pool_of(&thread->job)->virtual->waiting, &thread->place);
    thread->wait_result = result;
    return thread;
}

static void park_on_carrier(VirtualThread *self, WaitKind kind)
{
    WaitList *carrier = &executor()->carriers[self->carrier];
    Result result;
    do {
        STEP(VIRTUAL_PINNED);
        result = rt_await(self->state != VIRTUAL_PINNED, carrier, kind, FOREVER);
        REPORT(result, FACT_WAIT, .wait = {.kind = kind, .outcome = result, .duration = FOREVER});
    } while (result == RESULT_WAITS);
}

static bool is_pinned(const VirtualThread *self)
{
    return job_action(&self->job)->pinned && current_interpreter()->scenario->jdk < JDK_25;
}

// True if it has unmounted. Another carrier may then have it already, so it must not be touched.
static bool park(VirtualThread *self, WaitKind kind)
{
    ENTER(VIRTUAL_PARK);
    STEP(VIRTUAL_PARK);
    Result result = self->has_permit ? RESULT_LOST : yes_if(!is_pinned(self));
    self->has_permit = false;
    if (result == RESULT_YES) {
        self->state = VIRTUAL_PARKED;
    } else if (result == RESULT_NO) {
        self->state = VIRTUAL_PINNED;
        self->carrier =
            (uint16_t)(forkjoin_own_queue(current_pool()->forkjoin)->index - SUBMISSION_QUEUES);
    }
    REPORT(result, result == RESULT_LOST ? FACT_NONE : FACT_PARKED,
           .park = {.kind = kind, .is_pinned = result == RESULT_NO});
    if (result == RESULT_NO)
        park_on_carrier(self, kind);
    return result == RESULT_YES;
}

void virtual_unpark(VirtualThread *thread)
{
    if (!thread)
        return;
    ENTER_FOR(VIRTUAL_UNPARK, &thread->job.task);
    ON_POOL(thread->job.task.pool);
    STEP(VIRTUAL_UNPARK);
    VirtualState was = thread->state;
    thread->state = VIRTUAL_RUNNABLE;
    thread->has_permit = was == VIRTUAL_RUNNABLE;
    if (was == VIRTUAL_PINNED)
        rt_signal_oldest(&executor()->carriers[thread->carrier], NULL);
    if (was == VIRTUAL_RUNNABLE)
        REPORT(RESULT_LOST, FACT_NONE);
    else
        REPORT(yes_if(was == VIRTUAL_PARKED), FACT_UNPARKED,
               .park.is_pinned = was == VIRTUAL_PINNED);
    if (was == VIRTUAL_PARKED)
        forkjoin_push(current_pool()->forkjoin, &thread->job.task);
}

// One platform thread keeps the time for all the sleepers.
static void run_unparker(void *argument)
{
    ENTER(UNPARKER);
    VirtualExecutor *virtual = argument;
    for (;;) {
        STEP(UNPARKER_WAIT);
        rt_wait_over();
        VirtualThread *first = virtual_first_waiter(virtual);
        Nanos deadline = first ? heap_deadline(&virtual->waiting, first->place) : FOREVER;
        Nanos left = deadline == FOREVER ? FOREVER : MAX(deadline - rt_now(), 0);
        VirtualThread *due = left == 0 ? virtual_end_wait(first, RESULT_YES) : NULL;
        WaitKind kind = left == FOREVER ? WAIT_QUEUE : WAIT_SLEEP;
        Result result = due ? RESULT_YES : RESULT_WAITS;
        if (!due)
            rt_wait(&virtual->unparker, kind, left);
        REPORT(result, FACT_WAIT, .task = left == FOREVER ? 0 : first->job.task.id,
               .wait = {.kind = kind, .outcome = result, .duration = left});
        virtual_unpark(due);
    }
}

// Inside a step, when the first deadline may have changed. False if its thread cannot start.
static bool alert_unparker(VirtualExecutor *virtual)
{
    rt_signal_oldest(&virtual->unparker, NULL);
    if (virtual->has_unparker)
        return true;
    Thread *thread = thread_new(service_thread(SERVICE_UNPARKER, rt_self()->pool),
                                SITE_UNPARKER_WAIT, run_unparker, virtual);
    thread->daemon = true;
    return virtual->has_unparker = thread_start(thread);
}

Result virtual_sleep(Job *job, WaitKind kind, Nanos duration)
{
    VirtualThread *self = virtual_thread_of(job);
    interpreter_check_clock();
    for (;;) {
        STEP(VIRTUAL_SLEEP);
        bool was_cut_short = self->wait_result == RESULT_INTERRUPTED;
        Result result = await(self, false, rt_now() + duration);
        bool is_timed = (self->place != 1 && !was_cut_short) || alert_unparker(executor());
        REPORT(result, FACT_WAIT, .wait = {.kind = kind, .outcome = result, .duration = duration});
        if (!is_timed)
            jvm_halt(ENDING_OUT_OF_THREADS);
        if (result != RESULT_WAITS || park(self, WAIT_SLEEP))
            return result;
    }
}

Result virtual_acquire(Job *job, int resource)
{
    VirtualThread *self = virtual_thread_of(job);
    Semaphore *semaphore = &current_interpreter()->resources[resource];
    for (;;) {
        STEP(TASK_ACQUIRE);
        bool takes_one = self->wait_result == RESULT_WAITS && !is_interrupted(self) &&
                         semaphore->in_use < semaphore->permits;
        semaphore->in_use += takes_one;
        Result result = await(self, takes_one, FOREVER);
        if (result == RESULT_WAITS)
            fifo_push(&semaphore->line, &job->task, UNBOUNDED);
        announce_permits(result, resource);
        if (result != RESULT_WAITS || park(self, WAIT_RESOURCE))
            return result;
    }
}

// NULL for a task of another kind of pool that no virtual thread could join.
static VirtualThread **joiner_of(Job *child)
{
    if (job_is_virtual(child))
        return &virtual_thread_of(child)->joiner;
    return child->has_extras ? &job_extras(child)->joiner : NULL;
}

void virtual_wake_joiner(Job *child)
{
    VirtualThread **joiner = job_is_virtual(child) ? NULL : joiner_of(child);
    if (joiner && *joiner && future_is_done(&child->task))
        virtual_unpark(virtual_end_wait(g_steal_pointer(joiner), RESULT_YES));
}

Result virtual_join(Job *job, Job *child)
{
    VirtualThread *self = virtual_thread_of(job);
    for (;;) {
        STEP(VIRTUAL_JOIN);
        FutureState outcome = service_outcome(&child->task);
        Result result = await(self, outcome > FUTURE_COMPLETING, FOREVER);
        *joiner_of(child) = result == RESULT_WAITS ? self : NULL;
        // Another pool's figures must show that its task's result was read.
        if (rt_self()->reports || child->task.pool != job->task.pool)
            ANNOUNCE(result, FACT_JOIN,
                     .wait = {.kind = WAIT_FUTURE,
                              .outcome = result,
                              .duration = FOREVER,
                              .future = outcome,
                              .child = child->task.id});
        if (result == RESULT_YES && outcome != FUTURE_NORMAL)
            return RESULT_THREW;
        if (result != RESULT_WAITS || park(self, WAIT_FUTURE))
            return result;
    }
}
