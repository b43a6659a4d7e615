#include "engine/pool/putters.h"

void wake_putters(Queue *queue, int count)
{
    ENTER_FOR(NOT_FULL, NULL);
    for (; count > 0 && rt_anyone_waits(&queue->putters); count--) {
        REMEMBER_ONLY(count);
        STEP(QUEUE_ROOM);
        Thread *putter = rt_signal_oldest(&queue->putters, NULL);
        REPORT(yes_if(putter), FACT_NONE);
    }
}

static Task *release_newest_putter(Queue *queue)
{
    Task *task = fifo_newest(&queue->offers);
    if (task) {
        task_hold(task);
        rt_signal_newest(&queue->putters, task);
    }
    return task;
}

Task *take_from_putter(Queue *queue)
{
    Task *task = release_newest_putter(queue);
    if (task)
        fifo_remove(&queue->offers, task);
    return task;
}

int drain_putters(Queue *queue, Fifo *drained)
{
    ENTER_FOR(NOT_FULL, NULL);
    int count = 0;
    while (fifo_size(&queue->offers) > 0) {
        STEP(QUEUE_ROOM);
        Task *task = release_newest_putter(queue);
        if (task)
            fifo_take(task, drained);
        count += task != NULL;
        REPORT(yes_if(task), FACT_NONE);
    }
    return count;
}

static bool try_put(Queue *queue, Task *task)
{
    Thread *receiver = NULL;
    task_hold(task);
    if (!queue->operations->put(queue, task, &receiver)) {
        task_drop(task);
        return false;
    }
    rt_wait_over();
    ANNOUNCE(RESULT_YES, FACT_QUEUED, .other = rt_id(receiver),
             .queue = {.size = queue_size(queue),
                       .capacity = queue->config.capacity,
                       .is_second_offer = true});
    return true;
}

static void report_wait(Result result)
{
    ANNOUNCE(result, FACT_WAIT,
             .wait = {.kind = WAIT_ROOM, .outcome = result, .duration = FOREVER});
}

Thrown queue_put(Queue *queue, Task *task)
{
    bool is_sync = queue->config.kind == QUEUE_SYNC;
    for (;; rt_park()) {
        bool was_taken = rt_handed_item();
        bool is_offered = is_sync && task->in_fifo.list == &queue->offers.tasks;
        // As in take(), an interrupt comes first unless a signal came before it. The delayed
        // queue's put() is only an offer, and so never looks for one.
        bool is_interrupted =
            !rt_signalled() && rt_is_interrupted(rt_self()) && queue->config.kind != QUEUE_DELAYED;
        bool may_try = !was_taken && !is_offered && !is_interrupted;
        if (may_try && try_put(queue, task)) {
            pass_room_on(queue);
            return THROWN_NOTHING;
        }
        Result result = rt_await(was_taken, &queue->putters, WAIT_ROOM, FOREVER);
        if (result != RESULT_WAITS)
            fifo_remove(&queue->offers, task);
        else if (is_sync && !is_offered)
            fifo_push(&queue->offers, task, UNBOUNDED);
        report_wait(result);
        if (result != RESULT_WAITS)
            return thrown_by_wait(result);
    }
}
