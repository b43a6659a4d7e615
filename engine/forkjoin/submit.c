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

WorkQueue *forkjoin_own_queue(const ForkJoinPool *pool)
{
    WorkQueue *queue = rt_self()->work_queue;
    return queue && queue->pool == pool ? queue : NULL;
}

static WorkQueue *submission_queue(const ForkJoinPool *pool)
{
    ThreadId id = rt_id(rt_self());
    return pool->queues[(thread_role(id) - THREAD_SCRIPT + thread_number(id)) % SUBMISSION_QUEUES];
}

void forkjoin_create_worker(ForkJoinPool *pool, WorkerOrigin origin)
{
    const ThreadFactory *factory = pool->config.factory;
    STEP(FJ_CREATE);
    WorkQueue *queue = new_queue(pool);
    Thread *thread = factory->new_thread(factory->context, forkjoin_run_worker, queue);
    queue->owner = rt_id(thread);
    thread->work_queue = queue;
    bool started = rt_thread_start(thread);
    queue->thread = started ? thread : NULL;
    pool->workers -= !started;
    if (pool->workers > pool->largest)
        pool->largest = pool->workers;
    if (started) {
        ANNOUNCE(RESULT_YES, FACT_WORKER_JOINED, .other = queue->owner,
                 .worker = {.pool_size = pool->workers,
                            .deque = (uint16_t)queue->index,
                            .origin = origin,
                            .is_daemon = true});
    } else {
        REPORT(RESULT_THREW, FACT_WORKER_FAILED, .worker.reason = LEAVE_OUT_OF_THREADS);
        pool->config.out_of_threads();
    }
}

void forkjoin_signal_work(ForkJoinPool *pool)
{
    ENTER(FJ_SIGNAL);
    STEP(FJ_SIGNAL);
    int parallelism = pool->config.parallelism;
    bool wanted = active_workers(pool) < parallelism && pool->queued > 0 && !is_stopped(pool);
    bool wakes = wanted && rt_signal_newest(&pool->idle, NULL);
    bool adds = wanted && !wakes && pool->workers < parallelism;
    pool->workers += adds;
    REPORT(wakes || adds ? yes_if(wakes) : RESULT_FULL, NOTE_LOAD,
           .load = {.active = active_workers(pool), .limit = parallelism});
    if (adds)
        forkjoin_create_worker(pool, ORIGIN_QUEUE);
}

Thrown forkjoin_push(ForkJoinPool *pool, Task *task)
{
    ENTER_FOR(FJ_PUSH, task);
    WorkQueue *own = forkjoin_own_queue(pool);
    WorkQueue *queue = own ? own : submission_queue(pool);

    STEP(FJ_PUSH);
    if (!own && pool->service.state != STATE_RUNNING)
        return service_reject(task);
    bool was_empty = fifo_size(&queue->tasks) == 0;
    task_hold(task);
    task->depth = (uint8_t)(own ? own->depth + 1 : 0);
    fifo_push(&queue->tasks, task, UNBOUNDED);
    pool->queued++;
    pool->has_tasks[queue->index] = true;
    REPORT(RESULT_YES, FACT_QUEUED, AT_QUEUE(queue), .queue.capacity = UNBOUNDED);

    // Otherwise someone has been called already, and each thief calls the next.
    if (was_empty)
        forkjoin_signal_work(pool);
    return THROWN_NOTHING;
}

// Workers leave one after another once the pool is quiet, so waking one is enough.
static void try_terminate_pool(ForkJoinPool *pool)
{
    STEP(FJ_QUIET);
    bool quiet = pool->queued == 0 && pool->idle.length == pool->workers;
    bool deserted = quiet && !rt_signal_newest(&pool->idle, NULL);
    REPORT(yes_if(quiet), NOTE_LOAD,
           .load = {.active = pool->workers - pool->idle.length, .queued = pool->queued});
    if (deserted)
        service_terminate(&pool->service);
}

void forkjoin_shutdown(ForkJoinPool *pool)
{
    ENTER(FJ_SHUTDOWN);
    service_advance(&pool->service, STATE_SHUTDOWN);
    try_terminate_pool(pool);
}

static void interrupt_owner(const WorkQueue *queue)
{
    if (queue->thread) {
        rt_interrupt(queue->thread, INTERRUPT_STOP);
        REPORT(RESULT_NO, FACT_INTERRUPTED, .other = queue->owner,
               .interrupt.source = INTERRUPT_STOP);
    } else {
        REPORT(RESULT_NO, NOTE_QUEUE, AT_QUEUE(queue));
    }
}

static void stop_queue(WorkQueue *queue)
{
    for (;;) {
        STEP(FJ_STOP);
        Task *task = take_oldest(queue);
        if (!task)
            break;
        bool any = service_complete(task, FUTURE_CANCELLED);
        Fate met = task_set_fate(task, FATE_CANCELLED);
        ANNOUNCE(RESULT_YES, FACT_DEQUEUED, .task = task->id, .fate = met, AT_QUEUE(queue),
                 .queue.how = DEQUEUE_CANCELLED);
        service_wake_waiters(task, any);
        task_drop(task);
    }
    interrupt_owner(queue);
}

void forkjoin_shutdown_now(ForkJoinPool *pool)
{
    ENTER(FJ_SHUTDOWN);
    service_advance(&pool->service, STATE_STOP);
    for (int index = 0; index < pool->queue_count; index++)
        stop_queue(pool->queues[index]);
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
