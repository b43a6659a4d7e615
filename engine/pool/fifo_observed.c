#include "engine/pool/fifo.h"

size_t fifo_push(Fifo *fifo, Task *task, int capacity)
{
    if (fifo_size(fifo) >= capacity)
        return 0;
    linked_list_append(&fifo->tasks, &task->in_fifo);
    task->is_shared = true;
    task->ticket = fifo->tickets++;
    return task->ticket + 1ULL;
}

static void take_out(Task *task)
{
    linked_list_remove(&task->in_fifo);
    task->is_shared = false;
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

int fifo_take_cancelled(Fifo *fifo, Fifo *taken)
{
    int before = fifo_size(fifo);
    for (Task *task = fifo_oldest(fifo), *next; task; task = next) {
        next = task_of(task->in_fifo.next);
        if (future_is_cancelled(task))
            fifo_take(task, taken);
    }
    return before - fifo_size(fifo);
}

void fifo_clear(Fifo *fifo)
{
    for (Task *task; (task = fifo_pop(fifo));)
        task_drop(task);
}
