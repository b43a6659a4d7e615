// Completes each event with what no record says: its thread, its task and its call path.
#include "engine/recording/translator.h"

Event *pending_event(Recording *recording, StepNumber step)
{
    return step > recording->steps_released ? &recording->events[step % MOST_PENDING_EVENTS] : NULL;
}

void release_events(Recording *recording, StepNumber until)
{
    const Observer *observer = &recording->setup.observer;
    while (recording->steps_released < until)
        observer->on_event(observer->context,
                           &recording->events[++recording->steps_released % MOST_PENDING_EVENTS]);
}

static Method outermost_method(const JavaThread *thread)
{
    return thread->frames->len ? METHOD_TASK : thread->home ? METHOD_NONE : METHOD_SCRIPT;
}

// No record says who called a method. Some have one caller, and for the rest it is the method of
// the thread's step before, or the one that called that.
static Method caller_of(const JavaThread *thread, Site site)
{
    Method method = site_method(site), before = site_method(thread->last_site);
    Method same = thread->callers[method];
    switch (method) {
    case METHOD_SCRIPT:
    case METHOD_RUN_WORKER:
    case METHOD_JVM:
    case METHOD_NONE:
        return METHOD_NONE;
    case METHOD_GET_TASK:
    case METHOD_WORKER_EXIT:
    case METHOD_SCHEDULED_RUN:
        return METHOD_RUN_WORKER;
    case METHOD_REPEAT:
        return METHOD_SCHEDULED_RUN;
    case METHOD_ADD_WORKER_FAILED:
        return METHOD_ADD_WORKER;
    case METHOD_ON_SHUTDOWN:
        return METHOD_SHUTDOWN;
    case METHOD_REJECT:
        return pool_is_scheduled(&thread->pool->totals->settings) ? METHOD_SCHEDULE
                                                                  : METHOD_EXECUTE;
    case METHOD_FUTURE_RUN:
    case METHOD_TASK:
        return frame_top(thread) && frame_top(thread)->is_on_caller ? METHOD_REJECT
                                                                    : METHOD_RUN_WORKER;
    case METHOD_INTERRUPT_IDLE:
        if (site != SITE_IDLE_LOCK || before == method)
            return same;
        return before == METHOD_ADVANCE_STATE ? METHOD_SHUTDOWN : before;
    case METHOD_TRY_TERMINATE:
        if (site != SITE_TERMINATE_CHECK || before == method)
            return same;
        return before == METHOD_INTERRUPT_IDLE || before == METHOD_FUTURE_CANCEL
                   ? METHOD_ON_SHUTDOWN
                   : before;
    case METHOD_ADVANCE_STATE:
        return thread->target == STATE_STOP ? METHOD_SHUTDOWN_NOW : METHOD_SHUTDOWN;
    case METHOD_ADD_WORKER:
        return same;
    case METHOD_ENSURE_PRESTART:
        return before == METHOD_REPEAT ? METHOD_REPEAT : METHOD_SCHEDULE;
    case METHOD_REMOVE:
        return before == METHOD_EXECUTE || before == METHOD_SCHEDULE || before == METHOD_REPEAT
                   ? before
                   : outermost_method(thread);
    default:
        return outermost_method(thread);
    }
}

static CallPath path_to(JavaThread *thread, Site site)
{
    Method method = site_method(site);
    if (method == site_method(thread->last_site) && method != METHOD_TASK)
        return thread->path;
    thread->callers[method] = caller_of(thread, site);
    CallPath path = 0;
    for (int depth = 0; depth < CALL_PATH_DEPTH && method; depth++) {
        path |= (CallPath)method << depth * CALL_PATH_BITS;
        method = thread->callers[method];
    }
    return thread->path = path;
}

static const JavaTask *task_of_site(const JavaThread *thread, Site site)
{
    switch (site_method(site)) {
    case METHOD_EXECUTE:
    case METHOD_REJECT:
    case METHOD_SCHEDULE:
        return thread->offer;
    case METHOD_ADD_WORKER:
    case METHOD_ADD_WORKER_FAILED:
        return thread->first;
    case METHOD_RUN_WORKER:
    case METHOD_SCHEDULED_RUN:
    case METHOD_REPEAT:
        return thread->taken;
    default:
        return NULL;
    }
}

void name_next_step(Recording *recording, const JavaThread *thread, Site next)
{
    Event *last = pending_event(recording, thread->last_step);
    if (last && !last->has_ended)
        last->step.next = next;
}

static Event *append_event(const Step *step, const Event *draft)
{
    Recording *recording = step->recording;
    JavaThread *thread = step->thread;
    Site site = draft->step.site;
    if (recording->state.steps - recording->steps_released == MOST_PENDING_EVENTS)
        release_events(recording, recording->steps_released + 1);
    if (site != SITE_TIMER)
        name_next_step(recording, thread, site);
    Event *event = pending_event(recording, ++recording->state.steps);
    *event = *draft;
    recording->program->is_quiet = false;
    thread->pool = step->pool;
    const JavaTask *task = event->task ? NULL : task_of_site(thread, site);
    if (task)
        event->task = task->id;
    event->time = recording->state.time = step->now;
    event->thread = thread->id;
    event->pool = step->pool->id;
    event->statement = thread->statement;
    event->deadline = FOREVER;
    event->is_interrupted = thread->is_interrupted;
    event->previous = thread->last_step;
    event->cause = thread->cause;
    event->step.path = site == SITE_TIMER ? 0 : path_to(thread, site);
    // A guess, until the thread's next record corrects it.
    event->step.next = site == SITE_TIMER    ? thread->last_site
                       : thread->frames->len ? SITE_TASK_END
                       : thread->home        ? SITE_GET_CHECK
                                             : SITE_SCRIPT_CALL;
    thread->cause = 0;
    thread->waits = WAIT_NONE;
    thread->last_step = recording->state.steps;
    if (site != SITE_TIMER)
        thread->last_site = site;
    return event;
}

// No record says that a calling thread has started, so its first call stands for that step.
static Event *emit_first_event(const Step *step, Event *draft)
{
    step->thread->id = thread_list(step->recording, step->thread);
    bool is_call = site_method(draft->step.site) == METHOD_SCRIPT;
    Event *first = append_event(step, is_call ? draft : &(Event){.step.site = SITE_SCRIPT_CALL});
    first->woke = first->thread;
    first->step.woke_next = is_call ? first->step.next : draft->step.site;
    return is_call ? first : append_event(step, draft);
}

Event *emit_event(const Step *step, Event *event)
{
    JavaThread *thread = step->thread;
    if (!thread->id)
        return emit_first_event(step, event);
    if (thread->waits && thread->deadline <= step->now) {
        Event *timer = append_event(
            step,
            &(Event){.kind = FACT_TIMER, .wait.kind = thread->waits, .step.site = SITE_TIMER});
        timer->woke = thread->id;
        timer->step.woke_next = thread->last_site;
    }
    return append_event(step, event);
}

void begin_wait(const Step *step, Event *event, WaitKind kind, Nanos timeout)
{
    step->thread->waits = event->waits = kind;
    step->thread->deadline = event->deadline = nanos_add(step->now, timeout);
    event->step.next = event->step.site;
}

Event *emit_endless_wait(const Step *step, WaitKind kind)
{
    Event *event = EMIT(step, RESULT_WAITS, FACT_WAIT,
                        .wait = {.kind = kind, .outcome = RESULT_WAITS, .duration = FOREVER});
    begin_wait(step, event, kind, FOREVER);
    return event;
}

void wake_thread(const Step *step, Event *event, JavaThread *thread)
{
    if (!thread || !thread->waits || !thread->id)
        return;
    event->woke = thread->id;
    event->step.woke_next = thread->last_site;
    thread->waits = WAIT_NONE;
    thread->cause = step->recording->state.steps;
}
