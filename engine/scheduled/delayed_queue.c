#include "engine/scheduled/delayed_queue.h"

static DelayedQueue *delayed_of(const Queue *queue)
{
    return queue->config.context;
}

// FOREVER if the queue is empty.
static Nanos first_due(const DelayedQueue *delayed)
{
    return delayed->heap.count ? heap_earliest(&delayed->heap)->deadline : FOREVER;
}

// A new first task makes the leader's wait too long, so the lead is open again.
static bool insert(Queue *queue, Task *task, Thread **receiver)
{
    (void)receiver;
    DelayedQueue *delayed = delayed_of(queue);
    ScheduledFuture *entry = scheduled_future_of(task);
    fifo_push(&queue->tasks, task, UNBOUNDED);
    heap_add(&delayed->heap, &entry->slot, entry->due, entry->serial);
    if (entry->slot == 1) {
        delayed->leader = NULL;
        rt_signal_oldest(&queue->takers, NULL);
    }
    return true;
}

// Nobody is woken, so a leader may wait on for a task that has gone. A spinner needs no telling.
static void take_out_of_heap(Queue *queue, const Task *task)
{
    DelayedQueue *delayed = delayed_of(queue);
    heap_remove(&delayed->heap, &scheduled_future_of(task)->slot);
    if (delayed->is_spinning)
        rt_signal_oldest(&queue->takers, NULL);
    delayed->is_spinning = false;
}

static bool remove_one(Queue *queue, Task *task)
{
    bool found = fifo_remove(&queue->tasks, task);
    if (found)
        take_out_of_heap(queue, task);
    return found;
}

// The leader waits until the first task is due. The others wait to be woken, or until `end`.
static void wait_for_task(Queue *queue, Nanos end)
{
    DelayedQueue *delayed = delayed_of(queue);
    TakerRole role = delayed->heap.count ? TAKER_FOLLOWER : TAKER_PLAIN;
    if (role == TAKER_FOLLOWER && end <= rt_now()) {
        role = TAKER_SPINNER;
        delayed->is_spinning = true;
    } else if (role == TAKER_FOLLOWER && !delayed->leader && first_due(delayed) <= end) {
        role = TAKER_LEADER;
        delayed->leader = rt_self();
    }
    Nanos until = role == TAKER_LEADER || role == TAKER_SPINNER ? first_due(delayed) : end;
    Nanos duration = until == FOREVER ? FOREVER : until - rt_now();
    rt_wait(&queue->takers, WAIT_QUEUE, duration);
    REPORT(
        RESULT_WAITS, FACT_WAIT,
        .wait = {.kind = WAIT_QUEUE, .outcome = RESULT_WAITS, .duration = duration, .role = role});
}

// Java's last worker polls without a pause if its keep-alive is 0, which would stop a simulated
// clock. So its second fruitless poll in a row lasts until something changes.
static bool would_spin(DelayedQueue *delayed, Nanos timeout)
{
    bool spins = timeout == 0 && delayed->heap.count && delayed->poller == rt_id(rt_self());
    delayed->poller = timeout == 0 && !spins ? rt_id(rt_self()) : 0;
    return spins;
}

// YES with a task, TIMED_OUT, INTERRUPTED, or WAITS if the thread is to wait again.
static Result look(Queue *queue, Nanos timeout, Nanos end, Task **task)
{
    DelayedQueue *delayed = delayed_of(queue);
    bool was_signalled = rt_signalled();
    rt_wait_over();
    delayed->is_spinning = false;
    if (delayed->leader == rt_self())
        delayed->leader = NULL;

    if (!was_signalled && rt_clear_interrupt())
        return RESULT_INTERRUPTED;
    if (first_due(delayed) <= rt_now()) {
        *task = delayed_queue_at(delayed, 0);
        remove_one(queue, *task);
        delayed->poller = 0;
        return RESULT_YES;
    }
    if (end <= rt_now() && !would_spin(delayed, timeout))
        return RESULT_TIMED_OUT;
    return rt_clear_interrupt() ? RESULT_INTERRUPTED : RESULT_WAITS;
}

static Thrown take(Queue *queue, Nanos timeout, Task **task)
{
    const DelayedQueue *delayed = delayed_of(queue);
    Nanos end = nanos_add(rt_now(), timeout);
    rt_self()->poll_ends = timeout == FOREVER ? 0 : end;
    Result result;
    while ((result = look(queue, timeout, end, task)) == RESULT_WAITS) {
        wait_for_task(queue, end);
        rt_park();
    }
    rt_self()->poll_ends = 0;

    // Whoever leaves makes sure that somebody will lead.
    if (!delayed->leader && delayed->heap.count)
        rt_signal_oldest(&queue->takers, NULL);
    if (*task)
        ANNOUNCE(RESULT_YES, FACT_DEQUEUED, .task = (*task)->id,
                 .queue = {.size = queue_size(queue), .how = DEQUEUE_TAKEN});
    else
        REPORT(result, FACT_WAIT,
               .wait = {.kind = WAIT_QUEUE, .outcome = result, .duration = timeout});
    return thrown_by_wait(result);
}

QueueCopy delayed_queue_copy(const DelayedQueue *delayed)
{
    QueueCopy copy = {.count = delayed->heap.count,
                      .tasks = rt_alloc(delayed->heap.count * sizeof(Task *))};
    for (uint32_t i = 0; i < copy.count; i++)
        task_hold(copy.tasks[i] = delayed_queue_at(delayed, i));
    return copy;
}

void delayed_queue_free_copy(QueueCopy copy)
{
    for (uint32_t i = 0; i < copy.count; i++)
        task_drop(copy.tasks[i]);
    rt_free((void *)copy.tasks, copy.count * sizeof(Task *));
}

static void move_out(Queue *queue, Task *task, Fifo *taken)
{
    take_out_of_heap(queue, task);
    fifo_take(task, taken);
}

static void move_in_array_order(Queue *queue, bool cancelled_only, Fifo *taken)
{
    QueueCopy copy = delayed_queue_copy(delayed_of(queue));
    for (uint32_t i = 0; i < copy.count; i++)
        if (!cancelled_only || looks_cancelled(copy.tasks[i]))
            move_out(queue, copy.tasks[i], taken);
    delayed_queue_free_copy(copy);
}

// Java's drainTo() gives only the tasks that are due. The rest follow unsorted.
static int drain(Queue *queue, Fifo *drained)
{
    int count = queue_size(queue);
    while (first_due(delayed_of(queue)) <= rt_now())
        move_out(queue, delayed_queue_at(delayed_of(queue), 0), drained);
    move_in_array_order(queue, false, drained);
    return count;
}

static int purge(Queue *queue, Fifo *cancelled)
{
    int before = queue_size(queue);
    move_in_array_order(queue, true, cancelled);
    return before - queue_size(queue);
}

void delayed_queue_install(Queue *queue, DelayedQueue *delayed)
{
    static const QueueOperations operations = {
        .put = insert, .take = take, .remove = remove_one, .drain = drain, .purge = purge};
    queue->config = (QueueConfig){.kind = QUEUE_DELAYED, .capacity = UNBOUNDED, .context = delayed};
    queue->operations = &operations;
}
