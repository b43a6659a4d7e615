// DelayedWorkQueue. The Queue's own fifo says which tasks are in it, and the heap says in what
// order.
#pragma once

#include "engine/scheduled/scheduled.h"

void delayed_queue_install(Queue *queue, DelayedQueue *delayed);

// In the order of the heap's array, from 0.
static inline Task *delayed_queue_at(const DelayedQueue *delayed, uint32_t index)
{
    return CONTAINER_OF(delayed->heap.entries[index + 1].member, ScheduledFuture, slot)->task;
}

// What toArray() gives. It holds its tasks until it is freed.
typedef struct {
    uint32_t count;
    Task **tasks;
} QueueCopy;

QueueCopy delayed_queue_copy(const DelayedQueue *delayed);
void delayed_queue_free_copy(QueueCopy copy);

static inline bool looks_cancelled(const Task *task)
{
    return future_is_cancelled(task) && !task->future->is_wrapped;
}
