#include "engine/pool/fifo.h"

enum { FIRST_ROOM = 4 };

typedef bool TaskTest(const Task *task, const Task *wanted);

static void grow(Fifo *fifo)
{
    size_t room = fifo->room ? 2 * fifo->room : FIRST_ROOM;
    Task **slots = rt_alloc(room * sizeof(Task *));
    spin_lock(&fifo->head_lock);
    for (size_t place = fifo->head, tail = fifo->tail; place != tail; place++)
        slots[place & (room - 1)] = *fifo_slot(fifo, place);
    rt_free(fifo->slots, fifo->room * sizeof(Task *));
    fifo->slots = slots;
    fifo->room = room;
    spin_unlock(&fifo->head_lock);
}

size_t fifo_push(Fifo *fifo, Task *task, int capacity)
{
    spin_lock(&fifo->tail_lock);
    size_t tail = atomic_load_explicit(&fifo->tail, memory_order_relaxed);
    if (tail - fifo->head_seen >= fifo->room || tail - fifo->head_seen >= (size_t)capacity)
        fifo->head_seen = fifo->head;
    bool fits = tail - fifo->head_seen < (size_t)capacity;
    if (fits) {
        if (tail - fifo->head_seen == fifo->room)
            grow(fifo);
        *fifo_slot(fifo, tail) = task;
        atomic_store_explicit(&fifo->tail, tail + 1, memory_order_release);
    }
    spin_unlock(&fifo->tail_lock);
    return fits ? tail + 1 : 0;
}

Task *fifo_pop(Fifo *fifo)
{
    Task *task = NULL;
    spin_lock(&fifo->head_lock);
    size_t head = atomic_load_explicit(&fifo->head, memory_order_relaxed);
    if (head >= fifo->tail_seen)
        fifo->tail_seen = fifo->tail;
    if (head < fifo->tail_seen) {
        task = *fifo_slot(fifo, head);
        atomic_store_explicit(&fifo->head, head + 1, memory_order_release);
    }
    spin_unlock(&fifo->head_lock);
    return task;
}

// Moves the first `most` tasks that pass the test to `taken`, if there is one, and counts them.
static int extract(Fifo *fifo, TaskTest *test, const Task *wanted, int most, Fifo *taken)
{
    spin_lock(&fifo->tail_lock);
    spin_lock(&fifo->head_lock);
    size_t head = fifo->head, end = head;
    int count = 0;
    for (; end != fifo->tail && count < most; end++) {
        if (test(*fifo_slot(fifo, end), wanted)) {
            if (taken)
                fifo_push(taken, *fifo_slot(fifo, end), UNBOUNDED);
            *fifo_slot(fifo, end) = NULL;
            count++;
        }
    }
    // The gaps close towards the tail, so both ends only ever move forwards.
    size_t kept = end;
    for (size_t place = end; place-- != head;)
        if (*fifo_slot(fifo, place))
            *fifo_slot(fifo, --kept) = *fifo_slot(fifo, place);
    fifo->head = kept;
    spin_unlock(&fifo->head_lock);
    spin_unlock(&fifo->tail_lock);
    return count;
}

static bool is_wanted(const Task *task, const Task *wanted)
{
    return !wanted || task == wanted;
}

static bool is_cancelled(const Task *task, const Task *wanted)
{
    (void)wanted;
    return future_is_cancelled(task);
}

bool fifo_remove(Fifo *fifo, Task *task)
{
    return extract(fifo, is_wanted, task, 1, NULL);
}

int fifo_take_all(Fifo *fifo, Fifo *taken)
{
    return extract(fifo, is_wanted, NULL, UNBOUNDED, taken);
}

int fifo_take_cancelled(Fifo *fifo, Fifo *taken)
{
    return extract(fifo, is_cancelled, NULL, UNBOUNDED, taken);
}

void fifo_clear(Fifo *fifo)
{
    for (Task *task; (task = fifo_pop(fifo));)
        task_drop(task);
    rt_free(fifo->slots, fifo->room * sizeof(Task *));
    fifo->slots = NULL;
    fifo->room = 0;
}
