#include "engine/explore/monitor.h"

#include "engine/explore/hash.h"
#include "engine/runtime/host.h"
#include "engine/scheduled/delayed_queue.h"

#include <string.h>

#define BROKEN_IF(condition, id) ((condition) ? property_bit(PROPERTY_##id) : 0)

uint64_t explored_thread_shape(const ExploredRun *explored, ThreadId thread)
{
    if (thread_role(thread) == THREAD_SCRIPT)
        return explored->script_shapes[thread_number(thread)];
    return thread_role(thread) == THREAD_WORKER ? THREAD_WORKER : thread;
}

void monitor_start(Monitor *monitor, const ExploredRun *explored)
{
    memset(monitor, 0, sizeof *monitor);
    monitor->pool_count = explored->scenario->pool_count;
    for (int i = 0; i < monitor->pool_count; i++)
        monitor->pools[i] =
            (PoolRecord){.state = STATE_RUNNING, .highest_max = explored->scenario->pools[i].max};
}

static void add_task(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    uint8_t parent = (uint8_t)event->offer.parent;
    uint64_t siblings = 0;
    for (int i = 0; i < monitor->task_count; i++)
        siblings += monitor->tasks[i].parent == parent &&
                    (parent || monitor->tasks[i].creator == event->thread);
    uint64_t origin =
        parent ? monitor->tasks[parent - 1].kind : explored_thread_shape(explored, event->thread);
    monitor->tasks[monitor->task_count++] =
        (TaskRecord){.kind = hash_mix(origin, siblings),
                     .creator = event->thread,
                     .pool = event->pool,
                     .parent = parent,
                     .is_periodic = event->offer.repeat != REPEAT_NEVER,
                     .is_inline = event->offer.stage == STAGE_THEN};
}

static const Thread *living_thread(const ExploredRun *explored, ThreadId id)
{
    for (ListNode *link = explored->runtime->state.living.head; link; link = link->next)
        if (thread_of_living(link)->id == id)
            return thread_of_living(link);
    return NULL;
}

static bool disturbs_task(const PoolRecord *pool, InterruptSource source)
{
    return pool->state < STATE_STOP && source != INTERRUPT_NONE && source < INTERRUPT_STOP;
}

// Otherwise a caller runs it, or it is part of another task's turn on a worker.
static bool runs_on_pool(const TaskRecord *task)
{
    return task->running && !task->on_caller && !task->is_inline;
}

static PropertySet start_task(const PoolRecord *pool, const ExploredRun *explored, TaskRecord *task,
                              const Event *event)
{
    bool twice = task->is_periodic ? task->running : task->started;
    task->started = task->running = true;
    task->on_caller = event->run.on_caller;
    task->holder = event->thread;
    task->interrupted = event->run.is_interrupted;

    bool on_pool = runs_on_pool(task);
    InterruptSource source = living_thread(explored, event->thread)->interrupt;
    return BROKEN_IF(twice || task->fate, TASK_RUNS_TWICE) | BROKEN_IF(task->late, LATE_TASK) |
           BROKEN_IF(on_pool && pool->state >= STATE_TIDYING, WORK_AFTER_TIDYING) |
           BROKEN_IF(on_pool && disturbs_task(pool, source), TASK_INTERRUPTED) |
           BROKEN_IF(on_pool && pool->stop_has_interrupted && !task->interrupted, STOP_MISSES_TASK);
}

static PropertySet follow_task(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    TaskRecord *task = &monitor->tasks[event->task - 1];
    const PoolRecord *pool = &monitor->pools[task->pool];
    if (event->fate)
        task->fate = event->fate;
    switch (event->kind) {
    case FACT_ASKED:
        if (event->gate.which == GATE_CORE)
            task->late = !is_running(event->ctl);
        break;
    case FACT_WORKER_MADE:
    case FACT_QUEUED:
        task->holder = event->other;
        break;
    case FACT_GIVEN_UP:
        task->last_place = 0;
        task->holder = 0;
        break;
    case FACT_DEQUEUED:
        task->last_place = 0;
        if (event->queue.how > DEQUEUE_HANDED_OVER)
            break;
        task->holder = event->thread;
        return BROKEN_IF(event->queue.how == DEQUEUE_TAKEN && event->task != pool->queue_head,
                         QUEUE_ORDER);
    case FACT_STARTED:
        return start_task(pool, explored, task, event);
    case FACT_ENDED:
        task->running = task->interrupted = false;
        task->holder = task->on_caller || task->is_inline ? 0 : task->holder;
        break;
    case FACT_WORKER_LEFT:
    case FACT_FINISHED:
        task->holder = 0;
        break;
    case FACT_FUTURE:
    case FACT_SKIPPED:
    case FACT_CANCELLED:
        task->future = event->future.future;
        break;
    case FACT_INTERRUPTED:
        if (event->interrupt.source == INTERRUPT_CANCEL && task->future == FUTURE_INTERRUPTING)
            task->future = FUTURE_INTERRUPTED;
        break;
    default:
        break;
    }
    return 0;
}

static PropertySet follow_interrupt(Monitor *monitor, const Event *event)
{
    const PoolRecord *pool = &monitor->pools[event->pool];
    PropertySet broken = 0;
    for (TaskRecord *task = monitor->tasks; task < monitor->tasks + monitor->task_count; task++) {
        if (task->running && task->holder == event->other) {
            task->interrupted = true;
            broken |= BROKEN_IF(disturbs_task(pool, event->interrupt.source), TASK_INTERRUPTED);
        }
    }
    return broken;
}

static bool any_pool_task(const Monitor *monitor, PoolId pool, bool uninterrupted_only)
{
    for (const TaskRecord *task = monitor->tasks; task < monitor->tasks + monitor->task_count;
         task++)
        if (task->pool == pool && runs_on_pool(task) && !(uninterrupted_only && task->interrupted))
            return true;
    return false;
}

static PropertySet follow_ctl(Monitor *monitor, const Event *event)
{
    PoolRecord *pool = &monitor->pools[event->pool];
    pool->counted += (event->kind == FACT_COUNTED) - (event->kind == FACT_WORKER_LEFT);
    RunState before = pool->state;
    pool->state = run_state_of(event->ctl);
    return BROKEN_IF(pool->state < before, STATE_FALLS) |
           BROKEN_IF(pool->counted > pool->highest_max, COUNT_ABOVE_MAX) |
           BROKEN_IF(pool->counted != worker_count_of(event->ctl), COUNT_WRONG) |
           BROKEN_IF(pool->state >= STATE_TIDYING && any_pool_task(monitor, event->pool, false),
                     WORK_AFTER_TIDYING);
}

static void note_result(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    const Statement *statement = scenario_statement(explored->scenario, event->statement);
    uint32_t position = 0;
    if (thread_role(event->thread) == THREAD_SCRIPT) {
        const Script *script = explored->scenario->scripts->pdata[thread_number(event->thread)];
        position = statement->number - ((const Statement *)script->statements->pdata[0])->number;
    }
    monitor->log += hash_mix(hash_mix(explored_thread_shape(explored, event->thread), position),
                             hash_values(event));
}

static PropertySet follow_pool(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    PoolRecord *pool = &monitor->pools[event->pool];
    switch (event->kind) {
    case FACT_WORKER_FAILED:
        pool->factory_failed |= event->worker.reason == LEAVE_NO_THREAD;
        return 0;
    case FACT_WORKER_JOINED:
        pool->backed_out = false;
        return BROKEN_IF(pool->state >= (event->task ? STATE_SHUTDOWN : STATE_STOP), LATE_WORKER);
    case FACT_WORKER_LEFT:
        pool->backed_out |= event->worker.reason == LEAVE_ROLLED_BACK && event->other &&
                            pool->state == STATE_SHUTDOWN && worker_count_of(event->ctl) == 0 &&
                            pool->queue_head;
        return 0;
    case FACT_DEQUEUED:
        pool->oldest_dropped |= event->queue.how == DEQUEUE_DISPLACED && event->queue.size == 0 &&
                                pool->state == STATE_SHUTDOWN;
        return 0;
    case FACT_INTERRUPTED:
        return follow_interrupt(monitor, event);
    case FACT_DRAINED: // shutdownNow() has sent all its interrupts
        pool->stop_has_interrupted = true;
        return BROKEN_IF(any_pool_task(monitor, event->pool, true), STOP_MISSES_TASK);
    case FACT_SETTING:
        // JDK 8 lets core rise above max, and the count with it.
        if (event->setting.which == SETTING_MAX ||
            (event->setting.which == SETTING_CORE && explored->scenario->jdk == JDK_8))
            pool->highest_max = MAX(pool->highest_max, (int)event->setting.value);
        return 0;
    case FACT_RESULT:
    case FACT_STATS:
        note_result(monitor, explored, event);
        return 0;
    case FACT_LOCAL:
        if (event_reads_local(event) && event->task)
            monitor->log += hash_mix(monitor->tasks[event->task - 1].kind,
                                     hash_mix(event->local.key, event->local.value));
        else if (event_reads_local(event))
            note_result(monitor, explored, event);
        return 0;
    case FACT_HALTED:
        return BROKEN_IF(event->exit.ending == ENDING_PROBLEM, SCENARIO_ERROR);
    default:
        return 0;
    }
}

static TaskId head_of_queue(const PoolInstance *pool)
{
    if (!pool->scheduled)
        return task_id(fifo_oldest(&pool->thread_pool->queue.tasks));
    const DelayedQueue *delayed = &pool->scheduled->queue;
    return delayed->heap.count ? delayed_queue_at(delayed, 0)->id : 0;
}

static PropertySet check_totals(PoolRecord *record, const PoolInstance *pool)
{
    PoolStats stats = pool_peek(pool->thread_pool);
    bool fell = stats.completed_task_count < record->completed ||
                stats.largest_pool_size < MAX(record->largest, stats.set_size);
    record->completed = stats.completed_task_count;
    record->largest = stats.largest_pool_size;
    record->queue_head = head_of_queue(pool);
    return BROKEN_IF(fell, TOTALS_FALL) |
           BROKEN_IF(stats.queued > pool->thread_pool->queue.config.capacity, QUEUE_ORDER);
}

// shutdownNow() and purge() take tasks out together, and then give them up in the queue's order.
static void follow_queue(Monitor *monitor, const Pool *pool, const Event *event)
{
    for (TaskRecord *task = monitor->tasks; task < monitor->tasks + monitor->task_count; task++)
        if (task->pool == event->pool && task->last_place && !task->holder)
            task->holder = event->thread;
    uint8_t place = 1;
    FOR_EACH_TASK (queued, &pool->queue.tasks) {
        monitor->tasks[queued->id - 1].last_place = place++;
        monitor->tasks[queued->id - 1].holder = 0;
    }
}

static bool changes_queue(const Event *event)
{
    return event->kind == FACT_QUEUED || event->kind == FACT_DEQUEUED ||
           event->kind == FACT_DRAINED || event->kind == FACT_PURGED;
}

PropertySet monitor_step(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    PropertySet broken = 0;
    if (event->kind == FACT_OFFERED)
        add_task(monitor, explored, event);
    if (event->task && (int)event->task <= monitor->task_count)
        broken |= follow_task(monitor, explored, event);
    if (changes_queue(event))
        follow_queue(monitor, explored_pool(explored, event->pool), event);
    if (event_changes_ctl(event))
        broken |= follow_ctl(monitor, event);
    broken |= follow_pool(monitor, explored, event);
    return broken |
           check_totals(&monitor->pools[event->pool], &explored->interpreter->pools[event->pool]);
}

static bool has_unfinished_task(const Monitor *monitor)
{
    for (int i = 0; i < monitor->task_count; i++)
        if (!monitor->tasks[i].fate)
            return true;
    return false;
}

static bool has_blocked_thread(const ExploredRun *explored, bool workers)
{
    for (ListNode *link = explored->runtime->state.living.head; link; link = link->next) {
        const Thread *thread = thread_of_living(link);
        if ((thread_role(thread->id) == THREAD_WORKER) == workers && thread->waits != WAIT_QUEUE)
            return true;
    }
    return false;
}

static bool is_stuck(const PoolRecord *pool)
{
    return pool->state > STATE_RUNNING && pool->state < STATE_TERMINATED;
}

// One fault brings others with it, so only the first cause is named.
static PropertySet check_end(const Monitor *monitor, const ExploredRun *explored)
{
    if (has_blocked_thread(explored, true))
        return property_bit(PROPERTY_DEADLOCK);
    bool any_is_stuck = false;
    for (const PoolRecord *pool = monitor->pools; pool < monitor->pools + monitor->pool_count;
         pool++) {
        if (is_stuck(pool) && pool->backed_out && pool->counted == 0 && pool->queue_head)
            return property_bit(PROPERTY_JDK_ROLLBACK_RACE);
        if (is_stuck(pool) && pool->oldest_dropped && !pool->queue_head)
            return property_bit(PROPERTY_JDK_DISCARD_OLDEST_RACE);
        bool is_scheduled = pool_is_scheduled(&explored->scenario->pools[pool - monitor->pools]);
        if (is_scheduled && pool->state == STATE_TERMINATED && pool->queue_head)
            return property_bit(PROPERTY_JDK_SCHEDULE_RACE);
        any_is_stuck |= is_stuck(pool);
    }
    if (has_unfinished_task(monitor))
        return property_bit(PROPERTY_TASK_LOST);
    if (any_is_stuck)
        return property_bit(PROPERTY_NEVER_TERMINATES);
    return BROKEN_IF(has_blocked_thread(explored, false), DEADLOCK);
}

static PropertySet check_pool_at_rest(const PoolRecord *record, const Pool *pool)
{
    int count = worker_count_of(pool->ctl);
    bool unattended = record->state == STATE_RUNNING && !record->factory_failed &&
                      record->queue_head && count == 0;
    return BROKEN_IF(count != pool->workers.length, COUNT_WRONG) | BROKEN_IF(unattended, TASK_LOST);
}

PropertySet monitor_rest(const Monitor *monitor, const ExploredRun *explored, bool final)
{
    if (runtime_is_halted(explored->runtime))
        return 0;
    PropertySet broken = final ? check_end(monitor, explored) : 0;
    for (int i = 0; i < monitor->pool_count; i++)
        broken |= check_pool_at_rest(&monitor->pools[i], explored_pool(explored, i));
    return broken;
}

uint64_t monitor_outcome(const Monitor *monitor, const ExploredRun *explored)
{
    const Interpreter *interpreter = explored->interpreter;
    uint64_t hash = HASH_PARTS(monitor->log, interpreter->ending, interpreter->scripts_running);
    for (int i = 0; i < monitor->pool_count; i++)
        hash = hash_mix(hash, (uint32_t)explored_pool(explored, i)->ctl);
    for (const TaskRecord *task = monitor->tasks; task < monitor->tasks + monitor->task_count;
         task++)
        hash += hash_mix(task->kind, pack(pack(task->fate, 1, task->on_caller), 1, task->running));
    return hash;
}
