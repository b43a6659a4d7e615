#include "engine/view/fold.h"

static const struct {
    size_t size; // of its own part
    int queues;  // at the start
    void (*fold)(const Fold *fold);
} kinds[EXECUTOR_COUNT] = {
    [EXECUTOR_THREAD_POOL] = {sizeof(ThreadPoolView), 1, fold_thread_pool},
    [EXECUTOR_FORK_JOIN] = {sizeof(ForkJoinView), SUBMISSION_QUEUES, fold_fork_join},
    [EXECUTOR_VIRTUAL] = {sizeof(VirtualView), SUBMISSION_QUEUES, fold_virtual},
    [EXECUTOR_THREAD_PER_TASK] = {0, 1, fold_thread_per_task},
};

static GArray *new_queues(int count)
{
    GArray *queues = g_array_new(FALSE, TRUE, sizeof(QueueView));
    g_array_set_clear_func(queues, (GDestroyNotify)queue_view_clear);
    return g_array_set_size(queues, (guint)count);
}

PoolView pool_view_new(const TraceHeader *header, PoolId id)
{
    const PoolSpec *spec = &header->pools[id];
    return (PoolView){
        .id = id,
        .settings = *spec,
        .keep_alive = pool_spec_keep_alive(spec, header->seed),
        .ctl = ctl_of(STATE_RUNNING, 0),
        .ctl_before = ctl_of(STATE_RUNNING, 0),
        .queues = new_queues(kinds[spec->executor].queues),
        .call = {.taken = BRANCH_UNDECIDED},
        .schedule = pool_is_scheduled(spec) ? g_new0(ScheduleView, 1) : NULL,
        .own_part = g_malloc0(kinds[spec->executor].size),
    };
}

PoolView pool_view_copy(const PoolView *pool)
{
    PoolView copy = *pool;
    copy.own_part = g_memdup2(pool->own_part, kinds[pool->settings.executor].size);
    copy.schedule = g_memdup2(pool->schedule, sizeof *pool->schedule);
    copy.queues = new_queues(pool_queue_count(pool));
    for (int i = 0; i < pool_queue_count(pool); i++)
        *pool_view_queue(&copy, i) = queue_view_copy(pool_queue(pool, i));
    return copy;
}

void pool_view_clear(PoolView *pool)
{
    g_array_unref(pool->queues);
    g_free(pool->schedule);
    g_free(pool->own_part);
}

size_t pool_view_weight(const PoolView *pool)
{
    return sizeof *pool + kinds[pool->settings.executor].size +
           (pool->schedule ? sizeof *pool->schedule : 0) + pool->queues->len * sizeof(QueueView) +
           (size_t)pool->queued *
               (sizeof(QueuedTask) + (pool_is_scheduled(&pool->settings) ? sizeof(Due) : 0));
}

void pool_view_fold(const Fold *fold)
{
    kinds[fold->pool->settings.executor].fold(fold);
    if (fold->pool->schedule)
        fold_series(fold);
}

QueueView *pool_view_queue(PoolView *pool, int index)
{
    if (index >= pool_queue_count(pool))
        g_array_set_size(pool->queues, (guint)index + 1);
    return &g_array_index(pool->queues, QueueView, index);
}

void pool_view_dequeue(PoolView *pool, int index, TaskId task)
{
    QueueView *queue = pool_view_queue(pool, index);
    int before = queue_view_size(queue);
    queue_view_remove(queue, task);
    pool->queued -= before - queue_view_size(queue);
}

void pool_view_note_rejection(PoolView *pool, const Call *call)
{
    pool->rejections[pool->rejection_count++ % VIEW_RECENT] = *call;
}

const StealLog *pool_steals(const PoolView *pool)
{
    if (as_fork_join(pool))
        return &as_fork_join(pool)->steals;
    return as_virtual(pool) ? &as_virtual(pool)->steals : NULL;
}

bool pool_has_stored(const PoolView *pool, TaskId task)
{
    for (int i = 0; as_thread_pool(pool) && i < VIEW_STORED; i++)
        if (as_thread_pool(pool)->store[i] == task)
            return true;
    return false;
}

bool pool_has_queued(const PoolView *pool, TaskId task)
{
    for (int i = 0; i < pool_queue_count(pool); i++)
        if (queue_view_find(pool_queue(pool, i), task) >= 0)
            return true;
    return false;
}

const Outcome *pool_outcome(const PoolView *pool, int age)
{
    int index = ring_index(pool->outcome_count, VIEW_RECENT, age);
    return index < 0 ? NULL : &pool->outcomes[index];
}

const Outcome *pool_outcome_of(const PoolView *pool, TaskId task)
{
    const Outcome *outcome;
    for (int age = 0; (outcome = pool_outcome(pool, age)) && outcome->task != task; age++)
        continue;
    return outcome;
}

const Call *pool_rejection(const PoolView *pool, int age)
{
    int index = ring_index(pool->rejection_count, VIEW_RECENT, age);
    return index < 0 ? NULL : &pool->rejections[index];
}

const ScheduledRun *pool_run(const PoolView *pool, int age)
{
    int index = pool->schedule ? ring_index(pool->schedule->run_count, VIEW_RUNS, age) : -1;
    return index < 0 ? NULL : &pool->schedule->runs[index];
}

const TaskSeries *pool_series_of(const PoolView *pool, TaskId task)
{
    for (int i = 0; pool->schedule && i < pool->schedule->series_count; i++)
        if (pool->schedule->series[i].task == task)
            return &pool->schedule->series[i];
    return NULL;
}
