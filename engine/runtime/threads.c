// The runtime as a running thread sees it: observed.h.
#include "engine/runtime/host.h"

#include <string.h>

_Thread_local Thread *rt_current;

void *rt_alloc(size_t size)
{
    return arena_take(&rt_current->runtime->state.arena, size);
}

void rt_free(void *block, size_t size)
{
    arena_give_back(&rt_current->runtime->state.arena, block, size);
}

void *rt_grow(void *items, uint32_t *room, size_t item_size)
{
    enum { FIRST_ROOM = 4 };
    size_t old_size = *room * item_size;
    *room = items ? 2 * *room : FIRST_ROOM;
    void *grown = rt_alloc(*room * item_size);
    if (items)
        memcpy(grown, items, old_size);
    rt_free(items, old_size);
    return grown;
}

void rt_switch_point(Thread *self)
{
    self->runtime->host->switch_point(self);
}

void rt_report(Event *event)
{
    Thread *self = rt_current;
    event->step.site = self->site;
    if (!event->statement)
        event->statement = self->statement;
    if (!event->task)
        event->task = self->frame.task;
    scheduler_publish(self, event);
}

Thread *rt_thread_new(ThreadBody *body, void *argument)
{
    Thread *thread = rt_alloc(sizeof *thread);
    *thread = (Thread){
        .runtime = rt_current->runtime,
        .context = rt_current->context,
        .pool = rt_current->pool,
        .is_live = rt_current->is_live,
        .must_stop = true,
        .reports = true,
        .waits = WAIT_STARTUP,
        .body = body,
        .argument = argument,
    };
    return thread;
}

void rt_thread_free(Thread *thread)
{
    rt_free(thread, sizeof *thread);
}

bool rt_thread_start(Thread *thread)
{
    Runtime *runtime = thread->runtime;
    Site first = thread->site;
    if (runtime->state.living.length >= runtime->options.thread_limit ||
        !runtime->host->start(thread))
        return false;
    linked_list_append(&runtime->state.living, &thread->living);
    runtime->state.non_daemons += !thread->daemon;
    scheduler_wake(thread);
    runtime->event.step.woke_next = first;
    return true;
}

// A thread that is blocked stands at its switch point, so its next site can be read.
static void unblock(Thread *thread)
{
    if (thread->waits <= WAIT_TURN)
        return;
    scheduler_wake(thread);
    if (thread->runtime->stepping)
        thread->runtime->event.step.woke_next = thread->site;
}

// The thread stays in its wait list until it runs, so a signal can still reach it first.
void rt_interrupt(Thread *thread, InterruptSource source)
{
    thread->interrupt = source;
    if (wait_is_interruptible(thread->waits))
        unblock(thread);
}

void rt_wait(WaitList *list, WaitKind kind, Nanos timeout)
{
    Thread *self = rt_current;
    RuntimeState *state = &self->runtime->state;
    Waiter *waiter = &self->waiter;
    waiter->signalled = false;
    if (list && !waiter->link.list)
        linked_list_append(list, &waiter->link);
    if (timeout != FOREVER) {
        // A thread that waits again keeps its deadline, but sets its timer anew, as Java's does.
        Nanos deadline = waiter->timer ? heap_deadline(&state->timers, waiter->timer)
                                       : nanos_add(state->now, timeout);
        if (waiter->timer)
            heap_remove(&state->timers, &waiter->timer);
        heap_add(&state->timers, &waiter->timer, deadline, state->timers_set++);
    }
    self->waits = kind;
    self->must_stop = true;
    linked_list_remove(&self->turn);
}

bool rt_timer_is_due(void)
{
    const RuntimeState *state = &rt_current->runtime->state;
    return heap_deadline(&state->timers, rt_current->waiter.timer) <= state->now;
}

void rt_cancel_timer(void)
{
    heap_remove(&rt_current->runtime->state.timers, &rt_current->waiter.timer);
}

static Thread *signal_waiter(ListNode *link, void *item)
{
    if (!link)
        return NULL;
    Thread *thread = CONTAINER_OF(link, Thread, waiter.link);
    linked_list_remove(link);
    thread->waiter.signalled = true;
    thread->waiter.item = item;
    unblock(thread);
    return thread;
}

Thread *rt_signal_oldest(WaitList *list, void *item)
{
    return signal_waiter(list->head, item);
}

Thread *rt_signal_newest(WaitList *list, void *item)
{
    return signal_waiter(list->tail, item);
}

int rt_choose(int choices)
{
    Runtime *runtime = rt_current->runtime;
    return runtime->choice < choices ? runtime->choice : choices - 1;
}

Nanos rt_now(void)
{
    return rt_current->runtime->state.now;
}

void rt_give_way(void)
{
    rt_current->gives_way = rt_current->must_stop = true;
}

void rt_halt(void)
{
    rt_current->runtime->state.halted = rt_current->must_stop = true;
}

void rt_set_horizon(Nanos horizon)
{
    rt_current->runtime->state.horizon = horizon;
}

static bool has_foreground_thread(const LinkedList *turns)
{
    for (ListNode *link = turns->head; link; link = link->next)
        if (!thread_of_turn(link)->background)
            return true;
    return false;
}

// There are few background threads, so each of these searches ends soon.
bool rt_foreground_is_busy(void)
{
    RuntimeState *state = &rt_current->runtime->state;
    heap_close_up(&state->timers);
    for (uint32_t i = 1; i <= state->timers.count; i++)
        if (!thread_of_timer(&state->timers.entries[i])->background)
            return true;
    return has_foreground_thread(&state->runnable) || has_foreground_thread(&state->gave_way);
}

int rt_count_non_daemons(void)
{
    return rt_current->runtime->state.non_daemons;
}

int rt_become_daemon(void)
{
    rt_current->runtime->state.non_daemons -= !rt_current->daemon;
    rt_current->daemon = true;
    return rt_count_non_daemons();
}
