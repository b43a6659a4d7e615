// What the files of the ForkJoinPool share.
#pragma once

#include "engine/forkjoin/forkjoin.h"

#include <string.h>

// How a report names a queue, and what is left in it.
#define AT_QUEUE(at)                                             \
    .other = (at)->owner, .queue.size = fifo_size(&(at)->tasks), \
    .queue.index = (uint16_t)(at)->index

static inline int active_workers(const ForkJoinPool *pool)
{
    return pool->workers - pool->idle.length - pool->blocked;
}

static inline bool is_stopped(const ForkJoinPool *pool)
{
    return pool->service.state >= STATE_STOP;
}

// Inside a step. The first queue from that index on that has tasks, or NULL.
static inline WorkQueue *next_with_tasks(const ForkJoinPool *pool, int index)
{
    const bool *found = memchr(pool->has_tasks + index, true, (size_t)(pool->queue_count - index));
    return found ? pool->queues[found - pool->has_tasks] : NULL;
}

// Inside a step. These give NULL if the task is not there, or there is none.
static inline Task *take_task(WorkQueue *queue, Task *task)
{
    if (!task || !fifo_remove(&queue->tasks, task))
        return NULL;
    queue->pool->queued--;
    queue->pool->has_tasks[queue->index] = fifo_size(&queue->tasks) > 0;
    return task;
}

static inline Task *take_oldest(WorkQueue *queue)
{
    Task *task = take_task(queue, fifo_oldest(&queue->tasks));
    queue->base += task != NULL;
    return task;
}

void forkjoin_signal_work(ForkJoinPool *pool);

// For a thread that has raised the count of workers.
void forkjoin_create_worker(ForkJoinPool *pool, WorkerOrigin origin);
void forkjoin_run_worker(void *argument);

// Runs a task on the worker's own stack, on top of any that is in join().
void forkjoin_run(WorkQueue *self, Task *task);
