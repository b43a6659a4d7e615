#include "engine/recording/translator.h"

// The count is capped, so that a damaged record cannot make the screen loop over millions of
// workers.
Ctl read_ctl(const Step *step)
{
    enum { MOST_WORKERS = 1 << 20 };
    Ctl c = (Ctl)step->record->value;
    return step->thread->ctl =
               ctl_of(MAX(run_state_of(c), STATE_RUNNING), MIN(worker_count_of(c), MOST_WORKERS));
}

bool follow_cas(const Step *step)
{
    Ctl expected = step->thread->ctl, found = read_ctl(step);
    step->thread->ctl = expected;
    if (step->record->extra)
        step->pool->totals->ctl = found;
    else
        EMIT(step, RESULT_LOST, NOTE_LOST_CAS, .ctl = found,
             .cas.expected = (Ctl)step->record->subject);
    return step->record->extra;
}

// The pool's own code calls remove() too, just after these steps.
static bool is_inside_pool(const JavaThread *thread)
{
    return (thread->last_site == SITE_EXECUTE_RECHECK && !is_running(thread->ctl)) ||
           thread->last_site == SITE_SCHEDULE_RECHECK || thread->last_site == SITE_REPEAT_RECHECK ||
           site_method(thread->last_site) == METHOD_FUTURE_CANCEL;
}

void on_call(const Step *step)
{
    static const StatementInfo calls[RECORD_KIND_COUNT] = {
        [RECORD_CALL_SHUTDOWN] = {.operation = OPERATION_SHUTDOWN},
        [RECORD_CALL_SHUTDOWN_NOW] = {.operation = OPERATION_SHUTDOWN_NOW},
        [RECORD_CALL_AWAIT] = {.operation = OPERATION_AWAIT, .purpose = PURPOSE_AWAIT},
        [RECORD_CALL_REMOVE] = {.operation = OPERATION_REMOVE},
        [RECORD_CALL_PURGE] = {.operation = OPERATION_PURGE},
        [RECORD_CALL_PRESTART] = {.operation = OPERATION_PRESTART},
        [RECORD_CALL_PRESTART_ALL] = {.operation = OPERATION_PRESTART_ALL},
    };
    JavaThread *thread = step->thread;
    RecordKind kind = step->record->kind;
    if (kind == RECORD_CALL_SETTER) {
        thread->setter_line = step->record->subject;
        return;
    }
    if (kind == RECORD_CALL_REMOVE && is_inside_pool(thread))
        return;
    if (kind == RECORD_CALL_SHUTDOWN || kind == RECORD_CALL_SHUTDOWN_NOW)
        thread->target = kind == RECORD_CALL_SHUTDOWN ? STATE_SHUTDOWN : STATE_STOP;
    thread->is_awaiting = kind == RECORD_CALL_AWAIT;
    thread->timeout = 0;
    begin_statement(step, step->record->subject, calls[kind]);
    EMIT(step, RESULT_YES, FACT_NONE);
}

// A getter may hold the lock too. That is not recorded, and nor is the moment's wait for it.
void on_main_lock(const Step *step)
{
    JavaPool *pool = step->pool;
    JavaThread *thread = step->thread;
    void *java_id = GUINT_TO_POINTER(thread->java_id);
    if (step->record->value) {
        g_queue_remove(&pool->lock_waiters, java_id);
        EMIT(step, RESULT_YES, FACT_MAIN_LOCK, .main_lock.holds = ++pool->holds);
        pool->lock_holder = thread->id;
    } else if (pool->holds && !thread->waits) {
        emit_endless_wait(step, WAIT_MAIN_LOCK)->other = pool->lock_holder;
        g_queue_push_tail(&pool->lock_waiters, java_id);
    }
}

static JavaThread *pop_waiter(const Step *step, GQueue *waiters)
{
    return thread_find(step->recording, GPOINTER_TO_UINT(g_queue_pop_head(waiters)));
}

void on_main_unlock(const Step *step)
{
    JavaPool *pool = step->pool;
    pool->holds = MAX(pool->holds - 1, 0);
    Event *event = EMIT(step, RESULT_YES, FACT_MAIN_LOCK, .main_lock.holds = pool->holds);
    if (!pool->holds)
        wake_thread(step, event, pop_waiter(step, &pool->lock_waiters));
    if (step->site == SITE_UNDO_UNLOCK)
        leave_add_worker(step);
}

void count_workers_left(const Step *step)
{
    Ctl c = step->thread->ctl;
    EMIT_AT(step, SITE_TERMINATE_WORKERS, yes_if(worker_count_of(c) != 0), NOTE_COUNT, .ctl = c);
}

void on_terminate_check(const Step *step)
{
    Ctl c = read_ctl(step);
    EMIT(step, at_least(c, STATE_TIDYING) ? RESULT_CLOSED : yes_if(!is_running(c)), FACT_NONE,
         .ctl = c);
    if (run_state_of(c) == STATE_STOP)
        count_workers_left(step);
}

void on_state_cas(const Step *step)
{
    if (!follow_cas(step))
        return;
    EMIT(step, RESULT_WON, FACT_STATE, .ctl = step->pool->totals->ctl,
         .cas.expected = (Ctl)step->record->subject);
    bool has_hooks = step->pool->has_hooks;
    if (step->site == SITE_TERMINATE_CAS)
        EMIT_AT(step, SITE_TERMINATE_HOOK, yes_if(has_hooks), has_hooks ? FACT_HOOK : FACT_NONE,
                .hook.which = has_hooks ? HOOK_TERMINATED : HOOK_BEFORE);
}

void on_terminate_done(const Step *step)
{
    GQueue *waiters = &step->pool->termination_waiters;
    step->pool->totals->ctl = read_ctl(step);
    EMIT(step, yes_if(waiters->length), FACT_STATE, .ctl = step->pool->totals->ctl);
    while (waiters->length) {
        JavaThread *waiter = pop_waiter(step, waiters);
        wake_thread(step, EMIT_AT(step, SITE_TERMINATE_SIGNAL, yes_if(waiters->length), FACT_NONE),
                    waiter);
    }
}

void on_idle_flag(const Step *step)
{
    step->thread->other = step->record->subject;
    EMIT(step, yes_if(step->record->value), FACT_NONE, .other = other_id(step));
}

void on_idle_lock(const Step *step)
{
    ThreadId id = other_id(step);
    JavaThread *worker = thread_find(step->recording, step->thread->other);
    if (!id)
        return;
    WorkerLock found = worker->lock;
    if (step->site == SITE_IDLE_TRY_LOCK) {
        bool won = step->record->value;
        worker->lock = won ? WORKER_LOCKED : found;
        EMIT(step, won_if(won), FACT_WORKER_LOCK, .other = id,
             .worker_lock = {.lock = worker->lock, .found = found, .is_refused = !won});
        return;
    }
    worker->lock = WORKER_FREE;
    Event *event = EMIT(step, RESULT_YES, FACT_WORKER_LOCK, .other = id,
                        .worker_lock = {.lock = WORKER_FREE, .found = found});
    if (worker->waits == WAIT_WORKER_LOCK)
        wake_thread(step, event, worker);
}

void interrupt_other(const Step *step, Site site, InterruptSource source, TaskId task)
{
    JavaThread *other = thread_find(step->recording, step->thread->other);
    if (!other || !other->id)
        return;
    other->is_interrupted = true;
    Event *event = EMIT_AT(step, site, RESULT_YES, FACT_INTERRUPTED, .task = task,
                           .other = other->id, .interrupt.source = source);
    if (wait_is_interruptible(other->waits))
        wake_thread(step, event, other);
}

void on_interrupt(const Step *step)
{
    Method caller = step->thread->callers[METHOD_INTERRUPT_IDLE];
    interrupt_other(step, step->site,
                    caller == METHOD_TRY_TERMINATE ? INTERRUPT_RELAY
                    : caller == METHOD_SETTER      ? INTERRUPT_SETTER
                                                   : INTERRUPT_SHUTDOWN,
                    0);
}

void on_advance_read(const Step *step)
{
    Ctl c = read_ctl(step);
    RunState target = step->thread->target;
    EMIT(step, yes_if(!at_least(c, target)), NOTE_TARGET, .ctl = c, .target.wanted = target);
}

// The flag is read only if the worker has begun.
void on_stop_flag(const Step *step)
{
    step->thread->must_interrupt = !step->record->value;
}

void on_stop_worker(const Step *step)
{
    JavaThread *thread = step->thread;
    thread->other = step->record->subject;
    const JavaThread *worker = thread_find(step->recording, thread->other);
    if (other_id(step))
        EMIT(step, yes_if(thread->must_interrupt), NOTE_WORKER_LOCK, .other = worker->id,
             .worker_lock = {.lock = worker->lock, .found = worker->lock});
    if (thread->must_interrupt)
        interrupt_other(step, SITE_STOP_INTERRUPT, INTERRUPT_STOP, 0);
    thread->must_interrupt = false;
}

static Result outcome_of_await(const Step *step)
{
    const Record *record = step->record;
    if (record->kind == RECORD_AWAIT_WAIT)
        return record->phase == PHASE_THREW ? RESULT_INTERRUPTED : RESULT_WAITS;
    if (record->kind == RECORD_AWAIT_ENDS)
        return RESULT_TIMED_OUT;
    return yes_if(at_least(read_ctl(step), STATE_TERMINATED));
}

void on_await(const Step *step)
{
    JavaThread *thread = step->thread;
    Result outcome = outcome_of_await(step);
    if (!thread->is_awaiting || outcome == RESULT_NO)
        return;
    void *java_id = GUINT_TO_POINTER(thread->java_id);
    bool is_endless = step->record->value >= DURATION_LIMIT;
    Nanos left = is_endless ? FOREVER : bounded_time(step->record->value);
    g_queue_remove(&step->pool->termination_waiters, java_id);
    thread->is_awaiting = outcome == RESULT_WAITS;
    if (thread->is_awaiting)
        thread->timeout = MAX(thread->timeout, left);
    Event *event =
        EMIT(step, outcome, FACT_WAIT, .ctl = step->pool->totals->ctl,
             .wait = {.kind = WAIT_TERMINATION, .outcome = outcome, .duration = thread->timeout});
    if (thread->is_awaiting) {
        begin_wait(step, event, WAIT_TERMINATION, left);
        g_queue_push_tail(&step->pool->termination_waiters, java_id);
    }
}

static int64_t value_of(const PoolSpec *settings, Setting setting)
{
    const int64_t values[] = {[SETTING_CORE] = settings->core,
                              [SETTING_MAX] = settings->max,
                              [SETTING_KEEP_ALIVE] = settings->keep_alive.mean,
                              [SETTING_CORE_TIMEOUT] = settings->core_times_out,
                              [SETTING_POLICY] = settings->policy.kind};
    return values[setting];
}

G_STATIC_ASSERT(RECORD_HANDLER - RECORD_CORE == SETTING_POLICY - SETTING_CORE);

void on_setting(const Step *step)
{
    JavaThread *thread = step->thread;
    pool_take_setting(step->recording, step->pool,
                      &(Entry){.record = *step->record, .text = step->text});
    if (step->site == SITE_NONE)
        return;
    thread->setting = (Setting)(step->record->kind - RECORD_CORE);
    begin_statement(step, thread->setter_line,
                    (StatementInfo){.operation = OPERATION_SET,
                                    .purpose = PURPOSE_SET,
                                    .setting = thread->setting});
    EMIT(step, RESULT_YES, FACT_SETTING,
         .setting = {.which = thread->setting,
                     .value = value_of(&step->pool->totals->settings, thread->setting)});
}

void on_surplus(const Step *step)
{
    Ctl c = read_ctl(step);
    Setting setting = step->thread->setting;
    int64_t size = value_of(&step->pool->totals->settings, setting);
    EMIT(step, yes_if(worker_count_of(c) > size), NOTE_SETTING, .ctl = c,
         .setting = {.which = setting, .value = size});
}

void on_prestart(const Step *step)
{
    Ctl c = read_ctl(step);
    int count = worker_count_of(c), core = step->pool->totals->settings.core;
    bool needs_one = step->site == SITE_ENSURE_WORKER && count == 0 && core == 0;
    EMIT(step, needs_one ? RESULT_FULL : yes_if(count < core), NOTE_LOAD, .ctl = c,
         .load.limit = core);
}
