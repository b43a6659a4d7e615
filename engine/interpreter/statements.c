// What each statement does when a thread runs it.
#include "engine/interpreter/script.h"

static Nanos call_duration(const Invocation *call)
{
    return statement_duration(current_interpreter()->scenario, call->statement);
}

// The same for a time that the thread may spend waiting, which the horizon must leave room for.
static Nanos call_time_out(const Invocation *call)
{
    Nanos duration = call_duration(call);
    horizon_put_off(nanos_add(rt_now(), duration));
    return duration;
}

static inline TaskId named_task(const Invocation *call)
{
    return call->job ? call->job->task.id : 0;
}

static void log_value(const Invocation *call, LoggedForm form, int number)
{
    REMEMBER(number);
    STEP(SCRIPT_RESULT);
    ANNOUNCE(RESULT_YES, FACT_RESULT, .task = named_task(call),
             .logged = {.form = form, .number = number});
}

static void log_thrown(const Invocation *call, Thrown thrown)
{
    REMEMBER(thrown);
    STEP(SCRIPT_RESULT);
    ANNOUNCE(RESULT_THREW, FACT_RESULT, .task = named_task(call),
             .logged = {.form = LOGGED_THROWN, .thrown = thrown});
}

static JobOrder order_of(const Statement *statement)
{
    return (JobOrder){.body = statement->body, .is_learners = statement->is_skipped_by_script};
}

static void run_offers(const Invocation *call)
{
    const Statement *statement = call->statement;
    JobOrder order = order_of(statement);
    order.with_future = statement->kind == STATEMENT_SUBMIT;
    order.stage = statement->kind == STATEMENT_ASYNC ? STAGE_ASYNC : STAGE_NONE;
    for (int left = statement->count; left > 0; left--) {
        job_offer(&order, NULL);
        if (left > 1 && statement->kind != STATEMENT_BURST)
            rt_give_way();
    }
}

static void run_schedule(const Invocation *call)
{
    const Statement *statement = call->statement;
    JobOrder order = order_of(statement);
    order.with_future = true;
    order.timing.delay = statement_delay(current_interpreter()->scenario, statement);
    order.timing.repeat = statement_repeat(statement);
    if (order.timing.repeat)
        order.timing.period = MAX(call_duration(call), 1);
    job_offer(&order, NULL);
}

static void run_then(const Invocation *call)
{
    JobOrder order = order_of(call->statement);
    order.stage = call->statement->kind == STATEMENT_THEN ? STAGE_THEN : STAGE_THEN_ASYNC;
    order.source = call->job;
    stage_attach(&order);
}

static void run_invoke_all(const Invocation *call)
{
    JobOrder order = order_of(call->statement);
    order.with_future = true;
    int cancelled;
    Thrown thrown = invoke_all(&order, call->statement->count, call_time_out(call), &cancelled);
    if (thrown)
        log_thrown(call, thrown);
    else
        log_value(call, LOGGED_NUMBER, cancelled);
}

static void run_local(const Invocation *call)
{
    local_access(&call->statement->local, NULL);
}

static void run_load(const Invocation *call)
{
    const Statement *load = call->statement;
    const JobOrder order = order_of(load);
    uint32_t which = (uint32_t)load->count;
    Nanos end = rt_now() + draw_duration(&load->lasts, DRAW_GAP, which, 0);
    horizon_put_off(end);
    Nanos gap = draw_duration(&load->duration, DRAW_GAP, which, 1);
    for (uint64_t next = 2; rt_now() + gap <= end; next++) {
        if (!pause_for(SITE_SCRIPT_WAIT, WAIT_SLEEP, gap))
            return;
        // Drawn early, so that the processor works the logarithm out during the offer.
        gap = draw_duration(&load->duration, DRAW_GAP, which, next);
        job_offer(&order, NULL);
    }
}

static void run_wait(const Invocation *call)
{
    if (!pause_for(SITE_SCRIPT_WAIT, WAIT_SLEEP, call_time_out(call)))
        log_thrown(call, THROWN_INTERRUPTED);
}

static void run_stats(const Invocation *call)
{
    PoolStats stats = call->pool->executor->stats(call->pool);
    REMEMBER(hash_mix(hash_mix((uint64_t)stats.set_size << 32 | (uint32_t)stats.active_count,
                               (uint64_t)stats.queued << 32 | (uint32_t)stats.state),
                      (uint64_t)stats.completed_task_count));
    STEP(SCRIPT_RESULT);
    ANNOUNCE(RESULT_YES, FACT_STATS, .ctl = ctl_of(stats.state, 0),
             .stats = {.pool_size = stats.set_size,
                       .active = stats.active_count,
                       .queued = stats.queued,
                       .completed = (int)stats.completed_task_count});
}

static void run_shutdown(const Invocation *call)
{
    shut_pool_down(call->pool);
}

static void run_shutdown_now(const Invocation *call)
{
    log_value(call, LOGGED_NUMBER, shut_pool_down_now(call->pool));
}

static void run_await(const Invocation *call)
{
    Thrown thrown = call->pool->executor->await(call->pool, call_time_out(call));
    if (thrown == THROWN_INTERRUPTED)
        log_thrown(call, thrown);
    else
        log_value(call, LOGGED_TRUTH, !thrown);
}

// An interrupt turns it into shutdownNow(). It waits on, and then sets the flag again. Only the
// cancel of a task that caller-runs gave to a script can interrupt one.
static void run_close(const Invocation *call)
{
    const Pool *pool = call->pool->thread_pool;
    if (pool && at_least(pool->ctl, STATE_TERMINATED))
        return;
    shut_pool_down(call->pool);
    if (call->pool->spec->is_common || !call->pool->executor->await(call->pool, FOREVER))
        return;
    shut_pool_down_now(call->pool);
    call->pool->executor->await(call->pool, FOREVER);
    rt_interrupt(rt_self(), INTERRUPT_CANCEL);
}

static Thrown call_setter(const Invocation *call)
{
    Pool *pool = call->pool->thread_pool;
    const Statement *set = call->statement;
    switch (set->setting) {
    case SETTING_CORE:
        return pool_set_core_size(pool, set->value);
    case SETTING_MAX:
        return pool_set_max_size(pool, set->value);
    case SETTING_KEEP_ALIVE:
        return pool_set_keep_alive(pool, call_duration(call));
    case SETTING_CORE_TIMEOUT:
        return pool_allow_core_timeout(pool, set->value);
    case SETTING_FACTORY:
        return pool_set_factory(pool, factory_of(call->pool, set->value));
    default:
        return pool_set_policy(pool, policy_for(call->pool, &set->policy));
    }
}

static void run_set(const Invocation *call)
{
    log_thrown(call, call_setter(call));
}

static void run_get(const Invocation *call)
{
    Job *job = call->job;
    Nanos timeout = call_time_out(call);
    log_thrown(call, job->stage ? stage_get(job, timeout) : future_get(&job->task, timeout));
}

static void run_cancel(const Invocation *call)
{
    log_value(call, LOGGED_TRUTH, job_cancel(call->job));
}

// The caller can pass only what it holds, and the queue may hold a wrapper instead.
static void run_remove(const Invocation *call)
{
    Task *task = &call->job->task;
    bool is_wrapped = call->job->stage ||
                      (task->future && (task->future->is_wrapped || !call->job->gives_future));
    Task unwrapped = {.id = task->id};
    log_value(call, LOGGED_TRUTH,
              pool_remove(call->pool->thread_pool, is_wrapped ? &unwrapped : task));
}

static void run_purge(const Invocation *call)
{
    pool_purge(call->pool->thread_pool);
}

static void run_prestart(const Invocation *call)
{
    log_value(call, LOGGED_TRUTH, pool_prestart_core_thread(call->pool->thread_pool));
}

static void run_prestart_all(const Invocation *call)
{
    log_value(call, LOGGED_NUMBER, pool_prestart_all_core_threads(call->pool->thread_pool));
}

static void run_exit(const Invocation *call)
{
    (void)call;
    jvm_exit(true);
}

void statement_run(const Invocation *call)
{
    static void (*const runners[STATEMENT_KIND_COUNT])(const Invocation *) = {
        [STATEMENT_EXECUTE] = run_offers,
        [STATEMENT_SUBMIT] = run_offers,
        [STATEMENT_BURST] = run_offers,
        [STATEMENT_LOAD] = run_load,
        [STATEMENT_WAIT] = run_wait,
        [STATEMENT_STATS] = run_stats,
        [STATEMENT_SHUTDOWN] = run_shutdown,
        [STATEMENT_SHUTDOWN_NOW] = run_shutdown_now,
        [STATEMENT_AWAIT] = run_await,
        [STATEMENT_SET] = run_set,
        [STATEMENT_GET] = run_get,
        [STATEMENT_CANCEL] = run_cancel,
        [STATEMENT_REMOVE] = run_remove,
        [STATEMENT_PURGE] = run_purge,
        [STATEMENT_PRESTART] = run_prestart,
        [STATEMENT_PRESTART_ALL] = run_prestart_all,
        [STATEMENT_EXIT] = run_exit,
        [STATEMENT_DELAY] = run_schedule,
        [STATEMENT_AT_FIXED_RATE] = run_schedule,
        [STATEMENT_WITH_FIXED_DELAY] = run_schedule,
        [STATEMENT_ASYNC] = run_offers,
        [STATEMENT_THEN] = run_then,
        [STATEMENT_THEN_ASYNC] = run_then,
        [STATEMENT_INVOKE_ALL] = run_invoke_all,
        [STATEMENT_CLOSE] = run_close,
        [STATEMENT_STORE] = run_local,
        [STATEMENT_READ] = run_local,
        [STATEMENT_CLEAR] = run_local,
    };
    if (verb_is_action(verb_of(call->statement)))
        runners[call->statement->kind](call);
}
