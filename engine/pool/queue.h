// The work queues. They differ in how many tasks they hold and in whom they wake.
#pragma once

#include "engine/pool/fifo.h"

typedef enum {
    QUEUE_LINKED, // wakes the longest waiter when it stops being empty; takers wake the next
    QUEUE_ARRAY,  // wakes the longest waiter for every task
    QUEUE_SYNC,   // holds nothing: hands the task to the newest waiter
} QueueKind;

typedef struct {
    QueueKind kind;
    int capacity; // a linked queue may leave it 0, for UNBOUNDED
    // Optional: lets the queue pretend to be full, which makes the pool grow first.
    bool (*declines)(void *context);
    void *context;
} QueueConfig;

typedef struct {
    QueueConfig config;
    Fifo tasks;
    SpinLock hand_off;
    WaitList takers;
} Queue;

static inline int queue_size(const Queue *queue)
{
    return fifo_size(&queue->tasks);
}

// offer(), as one step at `site`. It never blocks.
bool queue_offer(Queue *queue, Task *task, Site site);

// take() if the time-out is FOREVER, and otherwise poll(). The caller drops the task.
Thrown queue_take(Queue *queue, Nanos timeout, Task **task);

// isEmpty(), negated, as one step at `site`.
bool queue_has_work(const Queue *queue, Site site);
