#include "engine/pool/queue.h"

static bool hand_over(Queue *queue, Task *task, Thread **receiver)
{
    spin_lock(&queue->hand_off);
    *receiver = rt_signal_newest(&queue->takers, task);
    spin_unlock(&queue->hand_off);
    return *receiver;
}

static bool enqueue(Queue *queue, Task *task)
{
    size_t ticket = fifo_push(&queue->tasks, task, queue->config.capacity);
    if (!ticket)
        return false;
    if (rt_anyone_waits(&queue->takers) &&
        (queue->config.kind == QUEUE_ARRAY || fifo_is_next(&queue->tasks, ticket)))
        rt_signal_oldest(&queue->takers, NULL);
    return true;
}

bool queue_offer(Queue *queue, Task *task, Site site)
{
    const QueueConfig *config = &queue->config;
    Thread *receiver = NULL;
    Result result = RESULT_NO;
    task_hold(task);

    STEP(site);
    if (site != SITE_EXECUTE_OFFER || !config->declines || !config->declines(config->context)) {
        bool taken =
            config->kind == QUEUE_SYNC ? hand_over(queue, task, &receiver) : enqueue(queue, task);
        result = taken ? RESULT_YES : RESULT_FULL;
    }
    ANNOUNCE(result, .a = queue_size(queue), .b = config->capacity, .other = rt_id(receiver));

    if (result != RESULT_YES)
        task_drop(task);
    return result == RESULT_YES;
}

static Result wait_unless(Queue *queue, const Task *task, Nanos timeout)
{
    if (!task && timeout == 0)
        return RESULT_TIMED_OUT;
    return rt_await(task, &queue->takers, WAIT_QUEUE, timeout);
}

static Result receive(Queue *queue, Nanos timeout, Task **task)
{
    spin_lock(&queue->hand_off);
    *task = rt_handed_item();
    Result result = wait_unless(queue, *task, timeout);
    spin_unlock(&queue->hand_off);
    return result;
}

static Result dequeue(Queue *queue, Nanos timeout, Task **task)
{
    for (int tries = 0; !(*task = fifo_pop(&queue->tasks)); tries++)
        if (!rt_linger(tries) && queue_size(queue) == 0)
            break;
    Result result = wait_unless(queue, *task, timeout);
    if (*task && rt_anyone_waits(&queue->takers) && queue->config.kind == QUEUE_LINKED &&
        queue_size(queue) > 0)
        rt_signal_oldest(&queue->takers, NULL);
    return result;
}

// An interrupt comes before any waiting task, unless a signal came before the interrupt.
static Result try_take(Queue *queue, Nanos timeout, bool has_waited, Task **task)
{
    bool is_sync = queue->config.kind == QUEUE_SYNC;
    bool heeds_interrupt = !has_waited || (!is_sync && !rt_signalled());
    if (heeds_interrupt && rt_clear_interrupt()) {
        rt_wait_over();
        return RESULT_INTERRUPTED;
    }
    return is_sync ? receive(queue, timeout, task) : dequeue(queue, timeout, task);
}

Thrown queue_take(Queue *queue, Nanos timeout, Task **task)
{
    *task = NULL;
    for (bool has_waited = false;; has_waited = true) {
        STEP(timeout == FOREVER ? SITE_GET_TAKE : SITE_GET_POLL);
        Result result = try_take(queue, timeout, has_waited, task);
        if (result == RESULT_YES) {
            ANNOUNCE(result, .task = task_id(*task), .a = queue_size(queue),
                     .b = queue->config.kind == QUEUE_SYNC, .value = timeout);
            return THROWN_NOTHING;
        }
        REPORT(result, .a = queue_size(queue), .value = timeout);
        if (result != RESULT_WAITS)
            return thrown_by_wait(result);
        rt_park();
    }
}

bool queue_has_work(const Queue *queue, Site site)
{
    STEP(site);
    int size = queue_size(queue);
    REPORT(yes_if(size > 0), .a = size);
    return size > 0;
}
