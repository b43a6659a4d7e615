// How a virtual thread waits: it joins the crowd, and gives its carrier back unless it is pinned.
#include "engine/interpreter/virtual.h"

static VirtualExecutor *executor(void)
{
    return current_interpreter()->virtual;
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
    crowd_add(&executor()->crowd, self, deadline);
    return RESULT_WAITS;
}

VirtualThread *virtual_end_wait(VirtualThread *thread, Result result)
{
    if (!thread || !thread->place)
        return NULL;
    crowd_remove(&executor()->crowd, thread);
    thread->wait_result = result;
    return thread;
}

static void park_on_carrier(VirtualThread *self, WaitKind kind)
{
    WaitList *carrier = &executor()->carriers[self->carrier];
    Result result;
    do {
        STEP(SITE_VIRTUAL_PINNED);
        result = rt_await(self->state != VIRTUAL_PINNED, carrier, kind, FOREVER);
        REPORT(result, .a = kind);
    } while (result == RESULT_WAITS);
}

// True if it has unmounted. Another carrier may then have it already, so it must not be touched.
static bool park(VirtualThread *self, WaitKind kind)
{
    ENTER(METHOD_VIRTUAL_PARK);
    STEP(SITE_VIRTUAL_PARK);
    Result result = self->has_permit ? RESULT_LOST : yes_if(!job_action(&self->job)->pinned);
    self->has_permit = false;
    if (result == RESULT_YES) {
        self->state = VIRTUAL_PARKED;
    } else if (result == RESULT_NO) {
        self->state = VIRTUAL_PINNED;
        self->carrier = (uint16_t)(thread_number(rt_id(rt_self())) - 1);
    }
    ANNOUNCE(result, .a = kind);
    if (result == RESULT_NO)
        park_on_carrier(self, kind);
    return result == RESULT_YES;
}

void virtual_unpark(VirtualThread *thread)
{
    if (!thread)
        return;
    ENTER(METHOD_VIRTUAL_UNPARK);
    ABOUT(thread->job.task.id);
    STEP(SITE_VIRTUAL_UNPARK);
    VirtualState was = thread->state;
    thread->state = VIRTUAL_RUNNABLE;
    thread->has_permit = was == VIRTUAL_RUNNABLE;
    if (was == VIRTUAL_PINNED)
        rt_signal_oldest(&executor()->carriers[thread->carrier], NULL);
    REPORT(was == VIRTUAL_RUNNABLE ? RESULT_LOST : yes_if(was == VIRTUAL_PARKED));
    if (was == VIRTUAL_PARKED)
        forkjoin_push(current_interpreter()->forkjoin, &thread->job.task);
}

// One platform thread keeps the time for all the sleepers.
static void run_unparker(void *argument)
{
    ENTER(METHOD_UNPARKER);
    VirtualExecutor *virtual = argument;
    for (;;) {
        STEP(SITE_UNPARKER_WAIT);
        rt_wait_over();
        CrowdEntry first = crowd_first(&virtual->crowd);
        Nanos left = first.deadline == FOREVER ? FOREVER : first.deadline - rt_now();
        VirtualThread *due = left <= 0 ? virtual_end_wait(first.thread, RESULT_YES) : NULL;
        if (!due)
            rt_wait(&virtual->unparker, left == FOREVER ? WAIT_QUEUE : WAIT_SLEEP, left);
        REPORT(due ? RESULT_YES : RESULT_WAITS,
               .task = left == FOREVER ? 0 : first.thread->job.task.id, .value = left);
        virtual_unpark(due);
    }
}

// Inside a step, when the first deadline may have changed. False if its thread cannot start.
static bool alert_unparker(VirtualExecutor *virtual)
{
    rt_signal_oldest(&virtual->unparker, NULL);
    if (virtual->has_unparker)
        return true;
    Thread *thread = thread_new(thread_id(THREAD_SERVICE, SERVICE_UNPARKER), SITE_UNPARKER_WAIT,
                                run_unparker, virtual);
    thread->daemon = true;
    return virtual->has_unparker = thread_start(thread);
}

Result virtual_sleep(Job *job, Nanos duration)
{
    VirtualThread *self = virtual_thread_of(job);
    interpreter_check_clock();
    for (;;) {
        STEP(SITE_VIRTUAL_SLEEP);
        bool was_cut_short = self->wait_result == RESULT_INTERRUPTED;
        Result result = await(self, false, rt_now() + duration);
        bool is_timed = (self->place != 1 && !was_cut_short) || alert_unparker(executor());
        REPORT(result, .value = duration);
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
    Fifo *queue = &executor()->permit_queues[resource];
    for (;;) {
        STEP(SITE_TASK_ACQUIRE);
        bool takes_one = self->wait_result == RESULT_WAITS && !is_interrupted(self) &&
                         semaphore->in_use < semaphore->permits;
        semaphore->in_use += takes_one;
        Result result = await(self, takes_one, FOREVER);
        if (result == RESULT_WAITS)
            fifo_push(queue, &job->task, UNBOUNDED);
        ANNOUNCE(result, .a = resource, .b = semaphore->in_use, .c = fifo_size(queue));
        if (result != RESULT_WAITS || park(self, WAIT_RESOURCE))
            return result;
    }
}

void virtual_release(int resource)
{
    Semaphore *semaphore = &current_interpreter()->resources[resource];
    Fifo *queue = &executor()->permit_queues[resource];
    STEP(SITE_TASK_RELEASE);
    Task *next = fifo_pop(queue);
    VirtualThread *heir =
        next ? virtual_end_wait(virtual_thread_of(job_of(next)), RESULT_YES) : NULL;
    semaphore->in_use -= !heir;
    ANNOUNCE(RESULT_YES, .a = resource, .b = semaphore->in_use, .c = fifo_size(queue));
    virtual_unpark(heir);
}

Result virtual_join(Job *job, Job *child)
{
    VirtualThread *self = virtual_thread_of(job);
    for (;;) {
        STEP(SITE_VIRTUAL_JOIN);
        FutureState outcome = service_outcome(&child->task);
        Result result = await(self, outcome != FUTURE_NEW, FOREVER);
        virtual_thread_of(child)->joiner = result == RESULT_WAITS ? self : NULL;
        REPORT(result, .a = outcome, .b = (int32_t)child->task.id);
        if (result == RESULT_YES && outcome != FUTURE_NORMAL)
            return RESULT_THREW;
        if (result != RESULT_WAITS || park(self, WAIT_FUTURE))
            return result;
    }
}
