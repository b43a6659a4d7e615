#include "tui/stage/source/jdk_case.h"

enum { STEPS_LOOKED_BACK = 1024 };

static const PoolSpec *pool_of(const Session *session, const Event *event)
{
    return &session_view(session)->header->pools[event->pool];
}

// The thread's step before, leaving out timers and the rounds of a wait at the same site.
static const Event *step_before(const Session *session, const Event *event)
{
    static const Event none;
    const Event *before = event;
    for (int steps = 0; steps < STEPS_LOOKED_BACK; steps++) {
        before = session_event(session, before->previous);
        if (!before)
            break;
        if (before->step.site != SITE_TIMER &&
            (before->step.site != event->step.site || before->step.result != RESULT_WAITS))
            return before;
    }
    return &none;
}

// The thread's latest step at that site about the same task, or NULL.
static const Event *latest_at(const Session *session, const Event *event, Site site)
{
    TaskId task = event->task;
    for (int steps = 0; event && steps < STEPS_LOOKED_BACK; steps++) {
        if (event->step.site == site && event->task == task)
            return event;
        event = session_event(session, event->previous);
    }
    return NULL;
}

static StepCase of_result(const Event *event)
{
    switch (event->step.result) {
    case RESULT_YES:
    case RESULT_WON:
        return CASE_YES;
    case RESULT_CLOSED:
        return CASE_CLOSED;
    case RESULT_FULL:
        return CASE_FULL;
    case RESULT_WAITS:
        return CASE_WAITS;
    case RESULT_TIMED_OUT:
        return CASE_TIMED_OUT;
    case RESULT_INTERRUPTED:
        return CASE_INTERRUPTED;
    default:
        return CASE_NO;
    }
}

static StepCase of_get(const Event *event)
{
    StepCase result = of_result(event);
    if (event->wait.duration == FOREVER)
        return result;
    return result == CASE_YES ? CASE_TIMED : result == CASE_WAITS ? CASE_TIMED_WAITS : result;
}

// A time-out or an interrupt comes out of the call that waits.
static StepCase of_stage_get(const Event *event)
{
    if (event->step.result == RESULT_YES)
        return of_get(event);
    return event->wait.duration == FOREVER ? CASE_WAITS : CASE_TIMED_WAITS;
}

// Policies that the JDK lacks take some of the same steps, and so does a grow-first pool.
static StepCase of_policy(const Session *session, const Event *event)
{
    static const StepCase cases[] = {[POLICY_ABORT] = CASE_ABORT,
                                     [POLICY_CALLER_RUNS] = CASE_CALLER_RUNS,
                                     [POLICY_DISCARD] = CASE_DISCARD,
                                     [POLICY_DISCARD_OLDEST] = CASE_DISCARD_OLDEST};
    const Event *call = latest_at(session, event, SITE_REJECT_POLICY);
    if (!call || call->rejection.policy >= POLICY_CUSTOM ||
        (pool_of(session, event)->grows_first && step_before(session, event) == call))
        return CASE_NO_LINE;
    return cases[call->rejection.policy];
}

static StepCase of_setter(const Event *event)
{
    static const StepCase cases[SETTING_COUNT] = {
        [SETTING_CORE] = CASE_CORE,
        [SETTING_MAX] = CASE_MAX,
        [SETTING_KEEP_ALIVE] = CASE_KEEP_ALIVE,
        [SETTING_CORE_TIMEOUT] = CASE_CORE_TIMEOUT,
        [SETTING_POLICY] = CASE_POLICY,
        [SETTING_FACTORY] = CASE_FACTORY,
    };
    bool is_refused = event->step.site == SITE_SET_CHECK && event->step.result == RESULT_NO;
    if (is_refused && event->setting.which == SETTING_CORE)
        return event->setting.value < 0 ? CASE_CORE_NEGATIVE : CASE_CORE_ABOVE_MAX;
    if (is_refused && event->setting.which == SETTING_MAX && event->setting.value <= 0)
        return CASE_MAX_NOT_POSITIVE;
    return cases[event->setting.which];
}

static StepCase of_taker(const Session *session, const Event *event)
{
    if (!pool_is_scheduled(pool_of(session, event)))
        return CASE_ANY;
    if (event->kind == FACT_DEQUEUED)
        return CASE_DUE_TAKEN;
    if (event->step.result != RESULT_WAITS || event->wait.role == TAKER_SPINNER)
        return CASE_ANY;
    return event->wait.role == TAKER_LEADER     ? CASE_LEADER
           : event->wait.role == TAKER_FOLLOWER ? CASE_FOLLOWER
                                                : CASE_EMPTY;
}

static StepCase of_repeat(Repeat repeat)
{
    return repeat == REPEAT_NEVER     ? CASE_ANY
           : repeat == REPEAT_AT_RATE ? CASE_AT_RATE
                                      : CASE_WITH_DELAY;
}

// The view knows what a worker has taken only until its task schedules another.
static StepCase of_claim(const Session *session, const Event *claim)
{
    if (step_before(session, claim)->step.site != SITE_SCHEDULED_CHECK)
        return CASE_FUTURE;
    const ThreadView *thread = view_thread(session_view(session), claim->thread);
    const Event *since = thread ? &thread->last : NULL;
    for (int steps = 0; since && since->kind != FACT_DUE && steps < STEPS_LOOKED_BACK; steps++) {
        if (since->previous == claim->previous)
            return thread->due.repeat == REPEAT_NEVER ? CASE_FUTURE : CASE_PERIODIC;
        since = session_event(session, since->previous);
    }
    return CASE_NO_LINE;
}

static StepCase of_task(const Session *session, const Event *event)
{
    const Event *start = latest_at(session, event, SITE_TASK_START);
    if (!start)
        return CASE_NO_LINE;
    const Event *caller = step_before(session, start);
    if (caller->step.site == SITE_FUTURE_CLAIM)
        return of_claim(session, caller);
    if (caller->step.site == SITE_REJECT_STATE)
        return CASE_CALLER_RUNS;
    return site_method(caller->step.site) == METHOD_RUN_WORKER ? CASE_WORKER : CASE_NO_LINE;
}

static StepCase of_completion(const Session *session, const Event *event)
{
    const Event *end = latest_at(session, event, SITE_TASK_END);
    if (!end)
        return CASE_NO_LINE;
    // A task that is interrupted returns normally.
    return end->step.result == RESULT_THREW ? CASE_THREW : CASE_YES;
}

// The JDK leaves a cancelled future at once, and waits for nobody.
static StepCase of_leaving(const Session *session, const Event *event)
{
    bool waits = event->step.result == RESULT_WAITS;
    if (step_before(session, event)->step.site == SITE_FUTURE_CLAIM)
        return waits ? CASE_NO_LINE : CASE_SKIPPED;
    return waits ? CASE_WAITS : CASE_ANY;
}

static StepCase of_thread_pool(const Session *session, const Event *event)
{
    const PoolSpec *pool = pool_of(session, event);
    switch (event->step.site) {
    case SITE_REJECT_ABORT:
    case SITE_REJECT_STATE:
    case SITE_REJECT_DISCARD:
        return of_policy(session, event);
    case SITE_WORKER_AFTER:
        return event->hook.thrown ? CASE_THREW : CASE_ANY;
    case SITE_GET_POLL:
    case SITE_GET_TAKE:
        return of_taker(session, event);
    case SITE_SET_CHECK:
    case SITE_SET_STORE:
    case SITE_SET_SURPLUS:
        return of_setter(event);
    case SITE_SET_QUEUE:
        return step_before(session, event)->step.site == SITE_SET_SURPLUS ? CASE_ANY : CASE_AGAIN;
    case SITE_TASK_START:
    case SITE_TASK_END:
        return of_task(session, event);
    case SITE_FUTURE_CLAIM:
        return of_claim(session, event);
    case SITE_FUTURE_COMPLETE:
    case SITE_FUTURE_PUBLISH:
        return of_completion(session, event);
    case SITE_FUTURE_LEAVE:
    case SITE_FUTURE_RESET:
        return of_leaving(session, event);
    case SITE_FUTURE_GET:
        return of_get(event);
    case SITE_SCHEDULE_DUE:
    case SITE_SCHEDULED_NEXT:
        return of_repeat(event->due.repeat);
    case SITE_SWEEP_COPY:
    case SITE_SWEEP_CHECK:
    case SITE_SWEEP_REMOVE:
        return pool->keeps_delayed || pool->keeps_periodic ? CASE_ANY : CASE_KEEPS_NOTHING;
    default:
        return of_result(event);
    }
}

StepCase step_case(const Session *session, const Event *event)
{
    switch (event->step.site) {
    case SITE_STAGE_GET:
        return of_stage_get(event);
    case SITE_STAGE_ATTACH:
    case SITE_STAGE_POP:
    case SITE_STAGE_CANCEL:
        return of_result(event);
    default:
        // The other executors share the steps of a future, but not its class.
        return pool_of(session, event)->executor == EXECUTOR_THREAD_POOL
                   ? of_thread_pool(session, event)
                   : CASE_NO_LINE;
    }
}
