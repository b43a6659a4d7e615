#include "engine/pool/queue.h"

#include "engine/pool/putters.h"

// One round of waiting for a task, as rt_await() has it.
typedef Result TakeRound(Queue *queue, Nanos timeout, bool has_waited, Task **task);

static inline bool ends_by_interrupt(void)
{
    bool interrupted = rt_clear_interrupt();
    if (interrupted)
        rt_wait_over();
    return interrupted;
}

static bool put_in_array(Queue *queue, Task *task, Thread **receiver)
{
    (void)receiver;
    bool fits = fifo_push(&queue->tasks, task, queue->config.capacity);
    if (fits && rt_anyone_waits(&queue->takers))
        rt_signal_oldest(&queue->takers, NULL);
    return fits;
}

// An interrupt comes before any waiting task, unless a signal came before the interrupt.
__attribute__((always_inline)) static inline Result take_from_array(Queue *queue, Nanos timeout,
                                                                    bool has_waited, Task **task)
{
    if (!(has_waited && rt_signalled()) && ends_by_interrupt())
        return RESULT_INTERRUPTED;
    for (int tries = 0; !(*task = fifo_pop(&queue->tasks)); tries++)
        if (!rt_linger(tries) && queue_size(queue) == 0)
            break;
    return rt_await(*task, &queue->takers, WAIT_QUEUE, timeout);
}

static bool put_in_list(Queue *queue, Task *task, Thread **receiver)
{
    (void)receiver;
    size_t ticket = fifo_push(&queue->tasks, task, queue->config.capacity);
    if (ticket && rt_anyone_waits(&queue->takers) && fifo_is_next(&queue->tasks, ticket))
        rt_signal_oldest(&queue->takers, NULL);
    return ticket;
}

static Result take_from_list(Queue *queue, Nanos timeout, bool has_waited, Task **task)
{
    Result result = take_from_array(queue, timeout, has_waited, task);
    if (*task && rt_anyone_waits(&queue->takers) && queue_size(queue) > 0)
        rt_signal_oldest(&queue->takers, NULL);
    return result;
}

static bool hand_over(Queue *queue, Task *task, Thread **receiver)
{
    rt_expect_waiter(&queue->takers);
    spin_lock(&queue->hand_off);
    *receiver = rt_signal_newest(&queue->takers, task);
    spin_unlock(&queue->hand_off);
    return *receiver;
}

static Result receive(Queue *queue, Nanos timeout, bool has_waited, Task **task)
{
    if (!has_waited && ends_by_interrupt())
        return RESULT_INTERRUPTED;
    spin_lock(&queue->hand_off);
    *task = rt_handed_item();
    if (!*task)
        *task = take_from_putter(queue);
    Result result = rt_await(*task, &queue->takers, WAIT_QUEUE, timeout);
    spin_unlock(&queue->hand_off);
    return result;
}

__attribute__((always_inline)) static inline Thrown take(Queue *queue, Nanos timeout, Task **task,
                                                         TakeRound *round, Dequeue how)
{
    for (bool has_waited = false;; has_waited = true) {
        Result result = round(queue, timeout, has_waited, task);
        if (result == RESULT_YES)
            break;
        REPORT(result, FACT_WAIT,
               .wait = {.kind = WAIT_QUEUE, .outcome = result, .duration = timeout});
        if (result != RESULT_WAITS)
            return thrown_by_wait(result);
        rt_park();
    }
    ANNOUNCE(RESULT_YES, FACT_DEQUEUED, .task = task_id(*task),
             .queue = {.size = queue_size(queue), .how = how});
    signal_room(queue, how == DEQUEUE_TAKEN);
    return THROWN_NOTHING;
}

static Thrown take_linked(Queue *queue, Nanos timeout, Task **task)
{
    return take(queue, timeout, task, take_from_list, DEQUEUE_TAKEN);
}

static Thrown take_array(Queue *queue, Nanos timeout, Task **task)
{
    return take(queue, timeout, task, take_from_array, DEQUEUE_TAKEN);
}

static Thrown take_sync(Queue *queue, Nanos timeout, Task **task)
{
    return take(queue, timeout, task, receive, DEQUEUE_HANDED_OVER);
}

static bool remove_one(Queue *queue, Task *task)
{
    return fifo_remove(&queue->tasks, task);
}

static int drain(Queue *queue, Fifo *drained)
{
    return fifo_take_all(&queue->tasks, drained);
}

static int purge(Queue *queue, Fifo *cancelled)
{
    return fifo_take_cancelled(&queue->tasks, cancelled);
}

void queue_init(Queue *queue, QueueConfig config)
{
#define IN_ORDER_OF_ARRIVAL .remove = remove_one, .drain = drain, .purge = purge
    static const QueueOperations operations[] = {
        [QUEUE_LINKED] = {.put = put_in_list, .take = take_linked, IN_ORDER_OF_ARRIVAL},
        [QUEUE_ARRAY] = {.put = put_in_array, .take = take_array, IN_ORDER_OF_ARRIVAL},
        [QUEUE_SYNC] = {.put = hand_over, .take = take_sync, IN_ORDER_OF_ARRIVAL},
    };
    if (config.kind == QUEUE_LINKED && config.capacity == 0)
        config.capacity = UNBOUNDED;
    queue->config = config;
    queue->operations = &operations[config.kind];
}

static void report_refusal(const Queue *queue, Gate gate, Result verdict)
{
    REPORT(verdict, FACT_ASKED,
           .gate = {.which = gate,
                    .verdict = verdict,
                    .found = queue_size(queue),
                    .limit = queue->config.capacity});
}

static inline bool offer(Queue *queue, Task *task, Gate gate)
{
    Thread *receiver = NULL;
    task_hold(task);
    if (!queue->operations->put(queue, task, &receiver)) {
        report_refusal(queue, gate, RESULT_FULL);
        task_drop(task);
        return false;
    }
    ANNOUNCE(RESULT_YES, FACT_QUEUED, .other = rt_id(receiver),
             .queue = {.size = queue_size(queue),
                       .capacity = queue->config.capacity,
                       .is_second_offer = gate == GATE_SECOND_OFFER});
    pass_room_on(queue);
    return true;
}

bool queue_offer(Queue *queue, Task *task)
{
    if (!queue->config.declines || !queue->config.declines(queue->config.context))
        return offer(queue, task, GATE_QUEUE);
    report_refusal(queue, GATE_QUEUE, RESULT_NO);
    return false;
}

bool queue_offer_again(Queue *queue, Task *task)
{
    return offer(queue, task, GATE_SECOND_OFFER);
}

// Reports a task that has left the queue unrun, or that there was none.
static void drop(Queue *queue, Task *task, Fate fate, Dequeue how, const Task *newcomer)
{
    Fate met = task_set_fate(task, fate);
    ANNOUNCE(yes_if(task), task ? FACT_DEQUEUED : NOTE_QUEUE, .task = task_id(task), .fate = met,
             .queue = {.size = queue_size(queue), .how = how, .for_task = task_id(newcomer)});
    signal_room(queue, task != NULL);
    if (task)
        task_drop(task);
}

bool queue_remove(Queue *queue, Task *task, Fate fate)
{
    bool removed = queue->operations->remove(queue, task);
    drop(queue, removed ? task : NULL, fate, DEQUEUE_REMOVED, NULL);
    return removed;
}

void queue_drop_head(Queue *queue, const Task *newcomer)
{
    Task *head = fifo_pop(&queue->tasks);
    drop(queue, head ? head : take_from_putter(queue), FATE_DISCARDED, DEQUEUE_DISPLACED, newcomer);
}

int queue_drain(Queue *queue, Fifo *drained)
{
    int count = queue->operations->drain(queue, drained);
    ANNOUNCE(RESULT_YES, FACT_DRAINED, .sweep.removed = count);
    signal_room(queue, count);
    return count + drain_putters(queue, drained);
}

void queue_purge(Queue *queue, Fifo *cancelled)
{
    int count = queue->operations->purge(queue, cancelled);
    ANNOUNCE(RESULT_YES, FACT_PURGED, .sweep = {.size = queue_size(queue), .removed = count});
    signal_room(queue, count);
}
