#include "engine/recording/translator.h"

typedef struct {
    StepHandler *handle;
    Site site; // of its step, as far as the record's kind tells
} Translation;

// clang-format off
#define AS(record, handler, at) [RECORD_##record] = {on_##handler, SITE_##at}
#define SAME(name, handler) AS(name, handler, name)
#define MAIN_LOCK(part) SAME(part##_LOCK, main_lock), SAME(part##_UNLOCK, main_unlock)

static const Translation translations[RECORD_KIND_COUNT] = {
    AS(CORE, setting, SET_STORE),
    AS(MAX, setting, SET_STORE),
    AS(KEEP_ALIVE, setting, SET_STORE),
    AS(CORE_TIMEOUT, setting, SET_STORE),
    AS(HANDLER, setting, SET_STORE),
    AS(KEEP_DELAYED, setting, NONE),
    AS(KEEP_PERIODIC, setting, NONE),
    AS(REMOVE_ON_CANCEL, setting, NONE),
    AS(POOL, call, SCRIPT_CALL),
    AS(CALL_SHUTDOWN, call, SCRIPT_CALL),
    AS(CALL_SHUTDOWN_NOW, call, SCRIPT_CALL),
    AS(CALL_AWAIT, call, SCRIPT_CALL),
    AS(CALL_REMOVE, call, SCRIPT_CALL),
    AS(CALL_PURGE, call, SCRIPT_CALL),
    AS(CALL_PRESTART, call, SCRIPT_CALL),
    AS(CALL_PRESTART_ALL, call, SCRIPT_CALL),
    AS(CALL_SETTER, call, SCRIPT_CALL),
    AS(CALL_EXECUTE, execute, SCRIPT_TASK),
    AS(CALL_SCHEDULE, schedule, SCRIPT_TASK),

    SAME(EXECUTE_CORE, core),
    SAME(EXECUTE_REREAD, reread),
    SAME(EXECUTE_OFFER, offer),
    SAME(EXECUTE_RECHECK, recheck),
    AS(REJECT, reject, REJECT_POLICY),
    SAME(REJECT_STATE, reject_state),
    SAME(REJECT_OLDEST, remove),
    AS(ADD_WORKER, add_worker, ADD_CHECK),
    SAME(ADD_CHECK, add_check),
    AS(ADD_RECHECK, add_check, ADD_CHECK),
    SAME(ADD_QUEUE, queue_look),
    SAME(ADD_CAS, add_cas),
    SAME(ADD_NEW, add_new),
    SAME(ADD_JOIN, add_join),
    SAME(ADD_START, add_start),
    MAIN_LOCK(ADD),
    MAIN_LOCK(UNDO),

    AS(DECREMENT_BEGINS, decrement_begins, NONE),
    AS(DECREMENT, decrement, GET_LEAVE),
    AS(DECREMENT_CAS, decrement, GET_CAS),
    SAME(WORKER_BEGIN, worker_begin),
    SAME(WORKER_LOCK, worker_lock),
    SAME(WORKER_STATE, worker_state),
    SAME(WORKER_CLEAR, worker_clear),
    SAME(WORKER_RECHECK, worker_state),
    AS(WORKER_FLAG, worker_interrupt, WORKER_INTERRUPT),
    SAME(WORKER_INTERRUPT, worker_interrupt),
    SAME(WORKER_BEFORE, worker_hook),
    SAME(WORKER_AFTER, worker_hook),
    SAME(WORKER_UNLOCK, worker_unlock),
    AS(WORKER_EXIT, worker_exit, NONE),
    SAME(GET_CHECK, get_check),
    SAME(GET_QUEUE, queue_look),
    SAME(GET_LAST, queue_look),
    SAME(GET_TAKE, take),
    SAME(GET_POLL, take),
    MAIN_LOCK(EXIT),
    SAME(EXIT_REMOVE, exit_remove),
    SAME(EXIT_STATE, exit_state),
    AS(EXIT_QUEUE, queue_look, EXIT_FLOOR),

    SAME(TERMINATE_CHECK, terminate_check),
    SAME(TERMINATE_QUEUE, queue_look),
    MAIN_LOCK(TERMINATE),
    SAME(TERMINATE_CAS, state_cas),
    SAME(TERMINATE_DONE, terminate_done),
    MAIN_LOCK(IDLE),
    SAME(IDLE_FLAG, idle_flag),
    SAME(IDLE_TRY_LOCK, idle_lock),
    SAME(IDLE_INTERRUPT, interrupt),
    SAME(IDLE_RELEASE, idle_lock),
    SAME(ADVANCE_READ, advance_read),
    SAME(ADVANCE_CAS, state_cas),
    MAIN_LOCK(SHUTDOWN),
    MAIN_LOCK(STOP),
    AS(STOP_FLAG, stop_flag, STOP_STARTED),
    AS(STOP_WORKER, stop_worker, STOP_STARTED),
    SAME(STOP_DRAIN, drain),
    AS(STOP_REMOVE, remove, STOP_RETURN),
    AS(AWAIT_CHECK, await, AWAIT),
    AS(AWAIT_WAIT, await, AWAIT),
    AS(AWAIT_ENDS, await, AWAIT),
    SAME(REMOVE, remove),
    AS(PURGED, purged, PURGE_SCAN),
    SAME(SET_SURPLUS, surplus),
    SAME(PRESTART, prestart),
    SAME(ENSURE_WORKER, prestart),

    AS(MARK_ADDED, mark, REJECT_PUT),
    AS(MARK_WAITS, mark, REJECT_PUT),
    AS(MARK_TAKEN, mark, REJECT_OLDEST),
    AS(RUN, run, TASK_START),
    AS(STAGE_FAILS, stage_fails, NONE),
    AS(FUTURE_CALL, future_call, FUTURE_CLAIM),
    AS(FUTURE_DONE, future_done, FUTURE_COMPLETE),
    AS(FUTURE_CANCEL, future_cancel, CANCEL_CAS),
    AS(FUTURE_INTERRUPT, future_interrupt, CANCEL_INTERRUPT),
    AS(FUTURE_WAIT, future_get, FUTURE_GET),
    AS(FUTURE_WAIT_ENDS, future_get, FUTURE_GET),
    AS(FUTURE_REPORT, future_get, FUTURE_GET),
    AS(FUTURE_PERIOD, future_due, NONE),
    AS(FUTURE_DUE, future_due, SCHEDULED_NEXT),
    AS(FUTURE_CHECK, schedule_answer, SCHEDULED_CHECK),
    SAME(SCHEDULE_STATE, schedule_state),
    SAME(SCHEDULE_OFFER, offer),
    AS(SCHEDULE_CLOSED, schedule_answer, SCHEDULE_RECHECK),
    SAME(SCHEDULE_RECHECK, schedule_answer),
    SAME(REPEAT_CHECK, schedule_answer),
    SAME(REPEAT_OFFER, offer),
    SAME(REPEAT_RECHECK, schedule_answer),
    SAME(SWEEP_REMOVE, remove),
};
// clang-format on

Nanos bounded_time(int64_t nanos)
{
    return CLAMP(nanos, 0, DURATION_LIMIT);
}

Event *event_kept_back(Recording *recording, StepNumber step)
{
    return step > recording->steps_told ? &recording->events[step % EVENTS_KEPT_BACK] : NULL;
}

void release_events(Recording *recording, StepNumber until)
{
    const Observer *observer = &recording->setup.observer;
    while (recording->steps_told < until)
        observer->on_event(observer->context,
                           &recording->events[++recording->steps_told % EVENTS_KEPT_BACK]);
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

static void name_next_step(Recording *recording, const JavaThread *thread, Site next)
{
    Event *last = event_kept_back(recording, thread->last_step);
    if (last && !last->has_ended)
        last->step.next = next;
}

static Event *append_event(const Step *step, const Event *draft)
{
    Recording *recording = step->recording;
    JavaThread *thread = step->thread;
    Site site = draft->step.site;
    if (recording->state.steps - recording->steps_told == EVENTS_KEPT_BACK)
        release_events(recording, recording->steps_told + 1);
    if (site != SITE_TIMER)
        name_next_step(recording, thread, site);
    Event *event = event_kept_back(recording, ++recording->state.steps);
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
    // Until the thread's next record says better.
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

// A caller shows up with its first call, which is then a step that starts it.
static Event *introduce(const Step *step, Event *draft)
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
        return introduce(step, event);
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

// The same thread keeps the default turn until it begins a new call or task.
static void hold(const Step *step)
{
    JavaThread *thread = step->thread;
    Site site = step->site;
    if (site == SITE_GET_LEAVE || (site == SITE_GET_CAS && thread->is_leaving))
        site = thread->last_site == SITE_UNDO_LOCK ? SITE_UNDO_COUNT
               : thread->is_exiting                ? SITE_EXIT_COUNT
                                                   : SITE_GET_LEAVE;
    if (!thread->turn_since || site_method(thread->last_site) == METHOD_SCRIPT ||
        site == SITE_GET_CHECK)
        thread->turn_since = ++step->recording->turns;
    thread->held_as = thread->turn_since;
    name_next_step(step->recording, thread, site);
    Event *last = event_kept_back(step->recording, thread->last_step);
    if (last && last->woke == thread->id)
        last->step.woke_next = site;
}

static bool is_about_future(RecordKind kind)
{
    return kind >= RECORD_FUTURE_CALL || kind == RECORD_STAGE_FAILS;
}

void translate(Recording *recording, const Entry *entry)
{
    const Record *record = &entry->record;
    const Translation *translation = &translations[record->kind];
    JavaPool *pool = is_about_future(record->kind) ? NULL : pool_find(recording, record->owner);
    if (!translation->handle || !(pool || is_about_future(record->kind)))
        return;
    Step step = {
        .recording = recording,
        .record = record,
        .text = entry->text,
        .thread = thread_meet(recording, record->thread),
        .pool = pool,
        .site = translation->site,
        .now = MAX(bounded_time(record->time - recording->state.origin), recording->state.time)};
    step.thread->held_as = 0;
    if (record->phase == PHASE_HELD)
        hold(&step);
    else
        translation->handle(&step);
}
