// How tasks and workers come into a ForkJoinPool, and how it is shut down.
#include "engine/forkjoin/inside.h"

static WorkQueue *new_queue(ForkJoinPool *pool)
{
    WorkQueue *queue = rt_alloc(sizeof *queue);
    queue->pool = pool;
    queue->index = pool->queue_count++;
    queue->random = random_seeded((uint64_t)queue->index);
    return pool->queues[queue->index] = queue;
}

ForkJoinPool *forkjoin_new(ForkJoinConfig config)
{
    ForkJoinPool *pool = rt_alloc(sizeof *pool);
    pool->config = config;
    service_open(&pool->service);
    int most = SUBMISSION_QUEUES + config.parallelism + SPARE_LIMIT;
    pool->queues = rt_alloc((size_t)most * sizeof(WorkQueue *));
    pool->has_tasks = rt_alloc((size_t)most * sizeof(bool));
    while (pool->queue_count < SUBMISSION_QUEUES)
        new_queue(pool);
    return pool;
}

// Workers are numbered from 1 in the order that they are made, and so are their queues.
WorkQueue *forkjoin_own_queue(const ForkJoinPool *pool)
{
    ThreadId id = rt_id(rt_self());
    bool is_worker = thread_role(id) == THREAD_WORKER;
    return is_worker ? pool->queues[SUBMISSION_QUEUES + thread_number(id) - 1] : NULL;
}

static WorkQueue *submission_queue(const ForkJoinPool *pool)
{
    ThreadId id = rt_id(rt_self());
    return pool->queues[(thread_role(id) - THREAD_SCRIPT + thread_number(id)) % SUBMISSION_QUEUES];
}

void forkjoin_create_worker(ForkJoinPool *pool)
{
    const ThreadFactory *factory = pool->config.factory;
    STEP(SITE_FJ_CREATE);
    WorkQueue *queue = new_queue(pool);
    Thread *thread = factory->new_thread(factory->context, forkjoin_run_worker, queue);
    queue->owner = rt_id(thread);
    bool started = rt_thread_start(thread);
    queue->thread = started ? thread : NULL;
    pool->workers -= !started;
    if (pool->workers > pool->largest)
        pool->largest = pool->workers;
    ANNOUNCE(started ? RESULT_YES : RESULT_THREW, .a = pool->workers, .b = pool->config.parallelism,
             .other = rt_id(queue->thread));
    if (!started)
        pool->config.out_of_threads();
}

void forkjoin_signal_work(ForkJoinPool *pool)
{
    ENTER(METHOD_FJ_SIGNAL);
    STEP(SITE_FJ_SIGNAL);
    int parallelism = pool->config.parallelism;
    bool wanted = active_workers(pool) < parallelism && pool->queued > 0 && !is_stopped(pool);
    bool wakes = wanted && rt_signal_newest(&pool->idle, NULL);
    bool adds = wanted && !wakes && pool->workers < parallelism;
    pool->workers += adds;
    REPORT(wakes || adds ? yes_if(wakes) : RESULT_FULL, .a = active_workers(pool),
           .b = parallelism);
    if (adds)
        forkjoin_create_worker(pool);
}

Thrown forkjoin_push(ForkJoinPool *pool, Task *task)
{
    ENTER(METHOD_FJ_PUSH);
    ABOUT(task->id);
    WorkQueue *own = forkjoin_own_queue(pool);
    WorkQueue *queue = own ? own : submission_queue(pool);

    STEP(SITE_FJ_PUSH);
    if (!own && pool->service.state != STATE_RUNNING) {
        ANNOUNCE(RESULT_CLOSED, .fate = task_meet(task, FATE_REJECTED));
        return THROWN_REJECTED;
    }
    bool was_empty = fifo_size(&queue->tasks) == 0;
    task_hold(task);
    task->depth = (uint8_t)(own ? own->depth + 1 : 0);
    fifo_push(&queue->tasks, task, UNBOUNDED);
    pool->queued++;
    pool->has_tasks[queue->index] = true;
    REPORT(RESULT_YES, AT_QUEUE(queue));

    // Otherwise someone has been called already, and each thief calls the next.
    if (was_empty)
        forkjoin_signal_work(pool);
    return THROWN_NOTHING;
}

// Workers leave one after another once the pool is quiet, so waking one is enough.
static void try_terminate_pool(ForkJoinPool *pool)
{
    STEP(SITE_FJ_QUIET);
    bool quiet = pool->queued == 0 && pool->idle.length == pool->workers;
    bool deserted = quiet && !rt_signal_newest(&pool->idle, NULL);
    REPORT(yes_if(quiet), .a = pool->workers - pool->idle.length, .b = pool->queued);
    if (deserted)
        service_terminate(&pool->service);
}

void forkjoin_shutdown(ForkJoinPool *pool)
{
    ENTER(METHOD_FJ_SHUTDOWN);
    service_advance(&pool->service, STATE_SHUTDOWN);
    try_terminate_pool(pool);
}

// False when there are no more queues.
static bool stop_queue(ForkJoinPool *pool, int index)
{
    for (;;) {
        STEP(SITE_FJ_STOP);
        WorkQueue *queue = pool->queues[index];
        Task *task = take_oldest(queue);
        bool any = task && service_complete(task, FUTURE_CANCELLED);
        bool interrupts = !task && queue->thread;
        if (interrupts)
            rt_interrupt(queue->thread, INTERRUPT_STOP);
        bool more = index + 1 < pool->queue_count;
        ANNOUNCE(yes_if(task), .task = task_id(task), AT_QUEUE(queue), .c = interrupts,
                 .fate = task_meet(task, FATE_CANCELLED));
        if (!task)
            return more;
        service_wake_waiters(task, any);
        task_drop(task);
    }
}

void forkjoin_shutdown_now(ForkJoinPool *pool)
{
    ENTER(METHOD_FJ_SHUTDOWN);
    service_advance(&pool->service, STATE_STOP);
    for (int index = 0; stop_queue(pool, index);)
        index++;
    try_terminate_pool(pool);
}

PoolStats forkjoin_peek(const ForkJoinPool *pool)
{
    int busy = pool->workers - pool->idle.length;
    return (PoolStats){
        .state = pool->service.state,
        .pool_size = pool->workers,
        .set_size = pool->workers,
        .largest_pool_size = pool->largest,
        .active_count = busy,
        .queued = pool->queued,
        .completed_task_count = pool->service.completed,
        .task_count = pool->service.completed + busy + pool->queued,
    };
}
