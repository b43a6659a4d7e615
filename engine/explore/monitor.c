#include "engine/explore/monitor.h"

#include "engine/explore/hash.h"
#include "engine/runtime/host.h"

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
    monitor->state = STATE_RUNNING;
    monitor->highest_max = explored->scenario->pool.max;
}

static void add_task(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    uint8_t parent = (uint8_t)event->b;
    uint64_t siblings = 0;
    for (int i = 0; i < monitor->task_count; i++)
        siblings += monitor->tasks[i].parent == parent &&
                    (parent || monitor->tasks[i].creator == event->thread);
    uint64_t origin =
        parent ? monitor->tasks[parent - 1].kind : explored_thread_shape(explored, event->thread);
    monitor->tasks[monitor->task_count++] = (TaskRecord){
        .kind = hash_mix(origin, siblings), .creator = event->thread, .parent = parent};
}

static const Thread *living_thread(const ExploredRun *explored, ThreadId id)
{
    for (ListNode *link = explored->runtime->state.living.head; link; link = link->next)
        if (thread_of_living(link)->id == id)
            return thread_of_living(link);
    return NULL;
}

static bool disturbs_task(const Monitor *monitor, InterruptSource source)
{
    return monitor->state < STATE_STOP && source != INTERRUPT_NONE && source < INTERRUPT_STOP;
}

static PropertySet start_task(Monitor *monitor, const ExploredRun *explored, TaskRecord *task,
                              const Event *event)
{
    bool twice = task->started, on_pool = !event->a;
    task->started = task->running = true;
    task->on_caller = !on_pool;
    task->holder = event->thread;
    task->interrupted = event->b;
    InterruptSource source = living_thread(explored, event->thread)->interrupt;
    return BROKEN_IF(twice || task->fate, TASK_RUNS_TWICE) | BROKEN_IF(task->late, LATE_TASK) |
           BROKEN_IF(on_pool && monitor->state >= STATE_TIDYING, WORK_AFTER_TIDYING) |
           BROKEN_IF(on_pool && disturbs_task(monitor, source), TASK_INTERRUPTED) |
           BROKEN_IF(on_pool && monitor->stop_returned && !task->interrupted, STOP_MISSES_TASK);
}

static PropertySet follow_task(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    TaskRecord *task = &monitor->tasks[event->task - 1];
    Method method = site_method(event->site);
    if (method == METHOD_FUTURE_RUN || method == METHOD_FUTURE_CANCEL)
        task->future = (uint8_t)event->a;
    if (event->fate)
        task->fate = event->fate;
    bool yes = event->result == RESULT_YES;
    switch (event->site) {
    case SITE_EXECUTE_CORE:
        task->late = run_state_of(event->ctl) > STATE_RUNNING;
        break;
    case SITE_ADD_NEW:
    case SITE_EXECUTE_OFFER:
    case SITE_REJECT_FORCE:
        task->holder = event->other;
        break;
    case SITE_GET_POLL:
    case SITE_GET_TAKE:
        task->holder = event->thread;
        return BROKEN_IF(yes && !event->b && event->task != monitor->queue_head, QUEUE_ORDER);
    case SITE_TASK_START:
        return start_task(monitor, explored, task, event);
    case SITE_TASK_END:
        task->running = task->interrupted = false;
        task->holder = task->on_caller ? 0 : task->holder;
        break;
    case SITE_UNDO_COUNT:
    case SITE_WORKER_UNLOCK:
        task->holder = 0;
        break;
    default:
        break;
    }
    return 0;
}

static PropertySet follow_interrupt(Monitor *monitor, ThreadId target, InterruptSource source)
{
    PropertySet broken = 0;
    for (TaskRecord *task = monitor->tasks; task < monitor->tasks + monitor->task_count; task++) {
        if (task->running && task->holder == target) {
            task->interrupted = true;
            broken |= BROKEN_IF(disturbs_task(monitor, source), TASK_INTERRUPTED);
        }
    }
    return broken;
}

static bool any_pool_task(const Monitor *monitor, bool uninterrupted_only)
{
    for (const TaskRecord *task = monitor->tasks; task < monitor->tasks + monitor->task_count;
         task++)
        if (task->running && !task->on_caller && !(uninterrupted_only && task->interrupted))
            return true;
    return false;
}

static PropertySet follow_ctl(Monitor *monitor, const Event *event)
{
    Method method = site_method(event->site);
    if (event->site == SITE_ADD_CAS)
        monitor->counted++;
    else if (method != METHOD_ADVANCE_STATE && method != METHOD_TRY_TERMINATE)
        monitor->counted--;
    RunState before = monitor->state;
    monitor->state = run_state_of(event->ctl);
    return BROKEN_IF(monitor->state < before, STATE_FALLS) |
           BROKEN_IF(monitor->counted > monitor->highest_max, COUNT_ABOVE_MAX) |
           BROKEN_IF(monitor->counted != worker_count_of(event->ctl), COUNT_WRONG) |
           BROKEN_IF(monitor->state >= STATE_TIDYING && any_pool_task(monitor, false),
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
    monitor->log +=
        HASH_PARTS(explored_thread_shape(explored, event->thread), position, event->result,
                   event->a, event->b, event->c, event->ctl, event->value);
}

static PropertySet follow_pool(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    bool yes = event->result == RESULT_YES;
    switch (event->site) {
    case SITE_ADD_NEW:
        monitor->factory_failed |= !yes;
        return 0;
    case SITE_ADD_JOIN:
        monitor->backed_out &= !yes;
        return BROKEN_IF(yes && monitor->state >= (event->task ? STATE_SHUTDOWN : STATE_STOP),
                         LATE_WORKER);
    case SITE_UNDO_COUNT:
        monitor->backed_out |= event->other && monitor->state == STATE_SHUTDOWN &&
                               worker_count_of(event->ctl) == 0 && monitor->queue_head;
        return 0;
    case SITE_REJECT_OLDEST:
        monitor->oldest_dropped |= yes && event->a == 0 && monitor->state == STATE_SHUTDOWN;
        return 0;
    case SITE_IDLE_INTERRUPT:
    case SITE_STOP_INTERRUPT:
        return follow_interrupt(monitor, event->other, (InterruptSource)event->a);
    case SITE_CANCEL_INTERRUPT:
        return follow_interrupt(monitor, event->other, INTERRUPT_CANCEL);
    case SITE_STOP_UNLOCK:
        monitor->stop_returned = true;
        return BROKEN_IF(any_pool_task(monitor, true), STOP_MISSES_TASK);
    case SITE_SET_STORE:
        if (event->a == SETTING_MAX)
            monitor->highest_max = MAX(monitor->highest_max, (int)event->value);
        return 0;
    case SITE_SCRIPT_RESULT:
        note_result(monitor, explored, event);
        return 0;
    case SITE_JVM_HALT:
        return BROKEN_IF(event->a == ENDING_PROBLEM, SCENARIO_ERROR);
    default:
        return 0;
    }
}

static PropertySet check_totals(Monitor *monitor, const Pool *pool)
{
    PoolStats stats = pool_peek(pool);
    bool fell = stats.completed_task_count < monitor->completed ||
                stats.largest_pool_size < MAX(monitor->largest, stats.set_size);
    monitor->completed = stats.completed_task_count;
    monitor->largest = stats.largest_pool_size;
    monitor->queue_head = task_id(fifo_oldest(&pool->queue.tasks));
    return BROKEN_IF(fell, TOTALS_FALL) |
           BROKEN_IF(stats.queued > pool->queue.config.capacity, QUEUE_ORDER);
}

PropertySet monitor_step(Monitor *monitor, const ExploredRun *explored, const Event *event)
{
    PropertySet broken = 0;
    if (event->site == SITE_SCRIPT_TASK)
        add_task(monitor, explored, event);
    if (event->task && (int)event->task <= monitor->task_count)
        broken |= follow_task(monitor, explored, event);
    if (site_is(event->site, SITE_SETS_CTL) && event->result != RESULT_LOST)
        broken |= follow_ctl(monitor, event);
    broken |= follow_pool(monitor, explored, event);
    return broken | check_totals(monitor, explored->interpreter->pool);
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

// One fault brings others with it, so only the first cause is named.
static PropertySet check_end(const Monitor *monitor, const ExploredRun *explored)
{
    bool stuck = monitor->state > STATE_RUNNING && monitor->state < STATE_TERMINATED;
    if (has_blocked_thread(explored, true))
        return property_bit(PROPERTY_DEADLOCK);
    if (stuck && monitor->backed_out && monitor->counted == 0 && monitor->queue_head)
        return property_bit(PROPERTY_JDK_ROLLBACK_RACE);
    if (stuck && monitor->oldest_dropped && !monitor->queue_head)
        return property_bit(PROPERTY_JDK_DISCARD_OLDEST_RACE);
    if (has_unfinished_task(monitor))
        return property_bit(PROPERTY_TASK_LOST);
    if (stuck)
        return property_bit(PROPERTY_NEVER_TERMINATES);
    return BROKEN_IF(has_blocked_thread(explored, false), DEADLOCK);
}

PropertySet monitor_rest(const Monitor *monitor, const ExploredRun *explored, bool final)
{
    const Pool *pool = explored->interpreter->pool;
    if (runtime_is_halted(explored->runtime))
        return 0;
    int count = worker_count_of(pool->ctl);
    bool unattended = monitor->state == STATE_RUNNING && !monitor->factory_failed &&
                      monitor->queue_head && count == 0;
    return BROKEN_IF(count != pool->workers.length, COUNT_WRONG) |
           BROKEN_IF(unattended, TASK_LOST) | (final ? check_end(monitor, explored) : 0);
}

uint64_t monitor_outcome(const Monitor *monitor, const ExploredRun *explored)
{
    const Interpreter *interpreter = explored->interpreter;
    uint64_t hash = HASH_PARTS(monitor->log, interpreter->pool->ctl, interpreter->ending,
                               interpreter->scripts_running);
    for (const TaskRecord *task = monitor->tasks; task < monitor->tasks + monitor->task_count;
         task++)
        hash += hash_mix(task->kind, pack(pack(task->fate, 1, task->on_caller), 1, task->running));
    return hash;
}
