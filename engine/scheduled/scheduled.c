#include "engine/scheduled/delayed_queue.h"
#include "engine/scheduled/notes.h"

// Whether a task outlives shutdown(). JDK 8 makes no exception for those that are due already.
static bool is_kept(const ScheduledPool *scheduled, const ScheduledFuture *entry)
{
    if (entry->repeat != REPEAT_NEVER)
        return scheduled->policies.keeps_periodic;
    return scheduled->policies.keeps_delayed ||
           (entry->due <= rt_now() && scheduled->pool->jdk != JDK_8);
}

static bool can_run(const ScheduledPool *scheduled, const Task *task)
{
    Ctl c = scheduled->pool->ctl;
    return is_running(c) ||
           (!at_least(c, STATE_STOP) && is_kept(scheduled, scheduled_future_of(task)));
}

static void set_due(ScheduledFuture *entry, Nanos due)
{
    entry->due = due;
    entry->run++;
    ANNOUNCE(RESULT_YES, FACT_DUE, .due = {.at = due, .run = entry->run, .repeat = entry->repeat});
}

static void drop_task(Task *task, Fate fate)
{
    STEP(SCHEDULED_DROP);
    give_up_task(task, fate, THROWN_NOTHING);
}

bool scheduled_cancel(ScheduledPool *scheduled, Task *task, bool may_interrupt)
{
    ENTER_FOR(SCHEDULED_CANCEL, task);
    bool cancelled = future_cancel(task, may_interrupt);
    if (cancelled && scheduled->policies.removes_on_cancel && !task->future->is_wrapped) {
        STEP(CANCEL_QUEUED, note_answer(scheduled->pool, scheduled_future_of(task)->slot));
        if (scheduled_future_of(task)->slot)
            remove_task(scheduled->pool, task, FATE_NONE);
    }
    return cancelled;
}

// The pool can cancel only its own wrapper. A future inside that never finishes.
static void cancel_wrapper(ScheduledPool *scheduled, Task *task)
{
    if (task->future->is_wrapped)
        drop_task(task, FATE_CANCELLED);
    else
        scheduled_cancel(scheduled, task, false);
}

// The task may be far off, so a new worker never gets it as its first. Max plays no part.
static Thrown ensure_prestart(Pool *pool)
{
    ENTER_FOR(ENSURE_PRESTART, NULL);
    STEP(ENSURE_WORKER, note_workers(pool));
    int count = worker_count_of(pool->ctl);
    if (count < pool->core_size)
        return add_worker(pool, NULL, LIMIT_CORE).thrown;
    return count == 0 ? add_worker(pool, NULL, LIMIT_MAX).thrown : THROWN_NOTHING;
}

Thrown scheduled_schedule(ScheduledPool *scheduled, Task *task, Timing timing)
{
    ENTER_FOR(SCHEDULE, task);
    Pool *pool = scheduled->pool;
    ScheduledFuture *entry = scheduled_future_of(task);

    STEP(SCHEDULE_DUE);
    entry->future.overrides_run = true;
    entry->task = task;
    entry->period = timing.period;
    entry->repeat = timing.repeat;
    entry->serial = scheduled->serials++;
    set_due(entry, nanos_add(rt_now(), timing.delay));

    // Every task goes through the queue, which is never full. Only a shutdown rejects.
    STEP(SCHEDULE_STATE, note_open(pool));
    if (!is_running(pool->ctl))
        return reject_task(pool, task);
    STEP(SCHEDULE_OFFER);
    queue_offer(&pool->queue, task);

    STEP(SCHEDULE_RECHECK, note_answer(pool, can_run(scheduled, task)));
    if (can_run(scheduled, task) || !remove_task(pool, task, FATE_NONE))
        return ensure_prestart(pool);
    cancel_wrapper(scheduled, task);
    return THROWN_NOTHING;
}

// The task is out of the queue while it runs, so it never overlaps itself.
static void re_execute_periodic(ScheduledPool *scheduled, Task *task)
{
    ENTER(REPEAT);
    Pool *pool = scheduled->pool;

    STEP(REPEAT_CHECK, note_answer(pool, can_run(scheduled, task)));
    if (can_run(scheduled, task)) {
        STEP(REPEAT_OFFER);
        queue_offer(&pool->queue, task);
        STEP(REPEAT_RECHECK, note_answer(pool, can_run(scheduled, task)));
        if (can_run(scheduled, task) || !remove_task(pool, task, FATE_NONE)) {
            ensure_prestart(pool);
            return;
        }
    } else if (pool->jdk == JDK_8) {
        drop_task(task, FATE_DISCARDED);
        return;
    }
    scheduled_cancel(scheduled, task, false);
}

void scheduled_run(ScheduledPool *scheduled, Task *task, TaskBody *body)
{
    ENTER_FOR(SCHEDULED_RUN, task);
    ScheduledFuture *entry = scheduled_future_of(task);

    STEP(SCHEDULED_CHECK, note_answer(scheduled->pool, can_run(scheduled, task)));
    if (!can_run(scheduled, task)) {
        cancel_wrapper(scheduled, task);
    } else if (entry->repeat == REPEAT_NEVER) {
        future_run_body(task, body);
    } else if (future_run_and_reset(task, body)) {
        // A fixed rate counts from when the run was due, and a fixed delay from when it ended.
        STEP(SCHEDULED_NEXT);
        set_due(entry, (entry->repeat == REPEAT_AT_RATE ? entry->due : rt_now()) + entry->period);
        re_execute_periodic(scheduled, task);
    } else if (!task->fate) {
        drop_task(task, FATE_CANCELLED);
    }
}

static bool must_go(const ScheduledPool *scheduled, const Task *task)
{
    return !is_kept(scheduled, scheduled_future_of(task)) || looks_cancelled(task);
}

static void on_shutdown(Pool *pool)
{
    ENTER(ON_SHUTDOWN);
    ScheduledPool *scheduled = CONTAINER_OF(pool->queue.config.context, ScheduledPool, queue);

    STEP(SWEEP_COPY, note_queue(pool));
    QueueCopy copy = delayed_queue_copy(&scheduled->queue);
    for (uint32_t i = 0; i < copy.count; i++)
        REMEMBER(copy.tasks[i]->id);
    for (uint32_t i = 0; i < copy.count; i++) {
        Task *task = copy.tasks[i];
        ABOUT(task);
        STEP(SWEEP_CHECK, note_answer(pool, must_go(scheduled, task)));
        if (must_go(scheduled, task)) {
            STEP(SWEEP_REMOVE);
            if (queue_remove(&pool->queue, task, FATE_NONE))
                cancel_wrapper(scheduled, task);
        }
    }
    delayed_queue_free_copy(copy);
    ABOUT(NULL);
    try_terminate(pool);
}

ScheduledPool *scheduled_new(PoolConfig config, ScheduledPolicies policies)
{
    ScheduledPool *scheduled = rt_alloc(sizeof *scheduled);
    config.queue = (QueueConfig){0};
    scheduled->pool = pool_new(&config);
    scheduled->pool->on_shutdown = on_shutdown;
    scheduled->policies = policies;
    delayed_queue_install(&scheduled->pool->queue, &scheduled->queue);
    return scheduled;
}
