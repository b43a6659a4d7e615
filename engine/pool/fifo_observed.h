// fifo.h for the observed build: a list that runs through its tasks, so each is in one at a time.
#pragma once

#include "engine/pool/task.h"

typedef struct {
    LinkedList tasks;
    uint32_t tickets;
} Fifo;

static inline Task *task_of(ListNode *link)
{
    return link ? CONTAINER_OF(link, Task, in_fifo) : NULL;
}

// These two give NULL if it is empty.
static inline Task *fifo_oldest(const Fifo *fifo)
{
    return task_of(fifo->tasks.head);
}

static inline Task *fifo_newest(const Fifo *fifo)
{
    return task_of(fifo->tasks.tail);
}

#define FOR_EACH_TASK(task, fifo) \
    for (Task *task = fifo_oldest(fifo); (task) != NULL; (task) = task_of((task)->in_fifo.next))

static inline int fifo_size(const Fifo *fifo)
{
    return fifo->tasks.length;
}

static inline bool fifo_is_next(const Fifo *fifo, size_t ticket)
{
    return fifo_oldest(fifo)->ticket + 1ULL == ticket;
}

// As fifo_take_all(), for one of its tasks.
void fifo_take(Task *task, Fifo *taken);
