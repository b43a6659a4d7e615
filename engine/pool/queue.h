// The work queues. They differ in how many tasks they hold and in whom they wake.
#pragma once

#include "engine/pool/fifo.h"

typedef struct {
    QueueKind kind;
    int capacity; // a linked queue may leave it 0, for UNBOUNDED
    // Optional: lets the queue pretend to be full, which makes the pool grow first.
    bool (*declines)(void *context);
    void *context;
} QueueConfig;

typedef struct Queue Queue;

// What a kind of queue does in its own way.
typedef struct {
    // False if the queue is full. `receiver` is set if a waiting thread got the task directly.
    bool (*put)(Queue *queue, Task *task, Thread **receiver);
    Thrown (*take)(Queue *queue, Nanos timeout, Task **task);
    bool (*remove)(Queue *queue, Task *task);
    int (*drain)(Queue *queue, Fifo *drained);
    int (*purge)(Queue *queue, Fifo *cancelled);
} QueueOperations;

struct Queue {
    QueueConfig config;
    const QueueOperations *operations;
    Fifo tasks;
    SpinLock hand_off;
    WaitList takers;
#ifdef POOL_OBSERVED
    WaitList putters;
    Fifo offers; // at a synchronous queue, the putters' tasks, in the same order
#endif
};

static inline int queue_size(const Queue *queue)
{
    return fifo_size(&queue->tasks);
}

// The queue must start zeroed.
void queue_init(Queue *queue, QueueConfig config);

// Each of the rest is the one access of a step, and reports what it did.

// offer(), which never blocks. The second is for a policy: it does not let the queue decline.
bool queue_offer(Queue *queue, Task *task);
bool queue_offer_again(Queue *queue, Task *task);

// take() if the time-out is FOREVER, and otherwise poll(). The caller drops the task.
static inline Thrown queue_take(Queue *queue, Nanos timeout, Task **task)
{
    *task = NULL;
    return queue->operations->take(queue, timeout, task);
}

// False if the task is not there. Otherwise it meets that fate.
bool queue_remove(Queue *queue, Task *task, Fate fate);

// Discards the oldest task, if there is one.
void queue_drop_head(Queue *queue, const Task *newcomer);

// These move all the tasks, or the cancelled ones, to the list.
int queue_drain(Queue *queue, Fifo *drained);
void queue_purge(Queue *queue, Fifo *cancelled);
