// fifo.h for the plain build: a growing ring with a spin lock at each end, so that producers and
// takers do not touch each other's memory while tasks are waiting.
#pragma once

#include "engine/pool/task.h"

typedef struct {
    OWN_CACHE_LINE SpinLock tail_lock;
    size_t head_seen;
    OWN_CACHE_LINE atomic_size_t tail;
    OWN_CACHE_LINE SpinLock head_lock;
    size_t tail_seen;
    atomic_size_t head;
    OWN_CACHE_LINE Task **slots; // these two change only under both spin locks
    size_t room;
} Fifo;

static inline int fifo_glance(const Fifo *fifo)
{
    size_t head = fifo->head;
    return (int)(fifo->tail - head);
}

// "Empty" is confirmed under the producers' spin lock. So a push is either counted, or comes later
// and sees all that the caller has done, such as starting to wait. This spares each push a fence.
static inline int fifo_size(const Fifo *fifo)
{
    int size = fifo_glance(fifo);
    if (size == 0) {
        SpinLock *lock = (SpinLock *)&fifo->tail_lock;
        spin_lock(lock);
        size = fifo_glance(fifo);
        spin_unlock(lock);
    }
    return size;
}

static inline Task **fifo_slot(const Fifo *fifo, size_t place)
{
    return &fifo->slots[place & (fifo->room - 1)];
}

#define FOR_EACH_TASK(task, fifo)                                     \
    for (size_t place = (fifo)->head; place != (fifo)->tail; place++) \
        for (Task *task = *fifo_slot(fifo, place); (task) != NULL; (task) = NULL)

static inline bool fifo_is_next(const Fifo *fifo, size_t ticket)
{
    return fifo->head + 1 >= ticket;
}
