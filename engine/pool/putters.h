// Threads that wait in put() for room in a queue. Only the block policy calls that, so the plain
// build has none.
#pragma once

#include "engine/pool/queue.h"

#ifdef POOL_OBSERVED

// Call it in a step, which it reports. Nothing, or INTERRUPTED.
Thrown queue_put(Queue *queue, Task *task);

void wake_putters(Queue *queue, int count);

// Inside a step, for a taker at a synchronous queue. NULL if nobody waits to hand a task over.
Task *take_from_putter(Queue *queue);

// After the step that drained the queue. A synchronous one gives up its putters' tasks too, and
// their put() returns as if a worker had taken them. Returns how many.
int drain_putters(Queue *queue, Fifo *drained);

// After the step that took that many tasks out. An array queue wakes a putter for each. A linked
// one wakes one if it was full, and leaves the rest to pass_room_on().
static inline void signal_room(Queue *queue, int freed)
{
    if (rt_anyone_waits(&queue->putters) && freed > 0 && queue->config.kind != QUEUE_SYNC)
        wake_putters(queue, queue->config.kind == QUEUE_ARRAY
                                ? freed
                                : queue_size(queue) + freed == queue->config.capacity);
}

// After the step that put a task in.
static inline void pass_room_on(Queue *queue)
{
    if (rt_anyone_waits(&queue->putters) && queue->config.kind == QUEUE_LINKED)
        wake_putters(queue, queue_size(queue) < queue->config.capacity);
}

#else

#define take_from_putter(queue) NULL
#define drain_putters(queue, drained) 0
#define signal_room(queue, freed) ((void)0)
#define pass_room_on(queue) ((void)0)

#endif
