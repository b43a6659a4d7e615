#include "engine/base/order.h"
#include "engine/pool/fifo.h"

#include <stdlib.h>

static Fifo *fifo_of(const Task *task)
{
    return CONTAINER_OF(task->in_fifo.list, Fifo, tasks);
}

static void seat_cancelled(Fifo *fifo, uint32_t place, Task *task)
{
    fifo->cancelled[place - 1] = task;
    task->future->cancelled_place = place;
}

void fifo_note_cancelled(Task *task)
{
    if (!task->is_shared)
        return;
    Fifo *fifo = fifo_of(task);
    if (fifo->cancelled_count == fifo->cancelled_room)
        fifo->cancelled = rt_grow(fifo->cancelled, &fifo->cancelled_room, sizeof(Task *));
    seat_cancelled(fifo, ++fifo->cancelled_count, task);
}

size_t fifo_push(Fifo *fifo, Task *task, int capacity)
{
    if (fifo_size(fifo) >= capacity)
        return 0;
    linked_list_append(&fifo->tasks, &task->in_fifo);
    task->is_shared = true;
    task->ticket = fifo->tickets++;
    if (future_is_cancelled(task))
        fifo_note_cancelled(task);
    return task->ticket + 1ULL;
}

static void take_out(Task *task)
{
    Fifo *fifo = fifo_of(task);
    linked_list_remove(&task->in_fifo);
    if (!task->is_shared)
        return;
    task->is_shared = false;
    if (task->future && task->future->cancelled_place) {
        seat_cancelled(fifo, task->future->cancelled_place,
                       fifo->cancelled[--fifo->cancelled_count]);
        task->future->cancelled_place = 0;
    }
}

bool fifo_remove(Fifo *fifo, Task *task)
{
    bool is_in = task->is_shared && task->in_fifo.list == &fifo->tasks;
    if (is_in)
        take_out(task);
    return is_in;
}

Task *fifo_pop(Fifo *fifo)
{
    Task *task = fifo_oldest(fifo);
    if (task)
        take_out(task);
    return task;
}

// Taken tasks are not shared, so their taker can go through them outside any step.
void fifo_take(Task *task, Fifo *taken)
{
    take_out(task);
    linked_list_append(&taken->tasks, &task->in_fifo);
}

int fifo_take_all(Fifo *fifo, Fifo *taken)
{
    int count = fifo_size(fifo);
    for (Task *task; (task = fifo_oldest(fifo));)
        fifo_take(task, taken);
    return count;
}

static int compare_tickets(const void *one, const void *other)
{
    return compare_uint32(&(*(Task *const *)one)->ticket, &(*(Task *const *)other)->ticket);
}

int fifo_take_cancelled(Fifo *fifo, Fifo *taken)
{
    uint32_t count = fifo->cancelled_count;
    if (count > 1)
        qsort((void *)fifo->cancelled, count, sizeof(Task *), compare_tickets);
    for (uint32_t i = 0; i < count; i++) {
        Task *task = fifo->cancelled[i];
        task->future->cancelled_place = 0;
        fifo_take(task, taken);
    }
    fifo->cancelled_count = 0;
    return (int)count;
}

void fifo_clear(Fifo *fifo)
{
    for (Task *task; (task = fifo_pop(fifo));)
        task_drop(task);
}
