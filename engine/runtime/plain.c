#include "engine/runtime/runtime.h"

#include "engine/base/timed_wait.h"

#include <stdlib.h>
#include <string.h>

enum {
    WAITER_SPINS = 2000,
    LINGER_TRIES = 8,
    LINGER_SPINS = 2000,
    PARK_SPINS = 2000,
    SPINS_SKIPPED = 8,
    PARK_YIELDS = 16
};

_Thread_local Thread *rt_current;

#define FRESH_THREAD .mutex = PTHREAD_MUTEX_INITIALIZER, .woken = PTHREAD_COND_INITIALIZER

void *rt_alloc(size_t size)
{
    void *block;
    if (posix_memalign(&block, CACHE_LINE, size) != 0)
        abort();
    return memset(block, 0, size);
}

void rt_free(void *block, size_t size)
{
    (void)size;
    free(block);
}

Thread *rt_adopt_caller(void)
{
    static _Thread_local Thread caller = {FRESH_THREAD};
    return rt_current = &caller;
}

Thread *rt_thread_new(ThreadBody *body, void *argument)
{
    Thread *thread = rt_alloc(sizeof *thread);
    *thread = (Thread){FRESH_THREAD, .body = body, .argument = argument};
    return thread;
}

void rt_thread_free(Thread *thread)
{
    pthread_mutex_destroy(&thread->mutex);
    pthread_cond_destroy(&thread->woken);
    free(thread);
}

static void *run_thread(void *argument)
{
    Thread *self = rt_current = argument;
    self->body(self->argument);
    rt_thread_free(self);
    return NULL;
}

bool rt_thread_start(Thread *thread)
{
    pthread_t handle;
    if (pthread_create(&handle, NULL, run_thread, thread) != 0)
        return false;
    pthread_detach(handle);
    return true;
}

static void raise_flag(Thread *thread, atomic_bool *flag)
{
    // A thread that parks says so before it looks at its flags, so one of the two sees the other.
    *flag = true;
    if (!thread->is_parked)
        return;
    pthread_mutex_lock(&thread->mutex);
    pthread_cond_signal(&thread->woken);
    pthread_mutex_unlock(&thread->mutex);
}

void rt_interrupt(Thread *thread, InterruptSource source)
{
    (void)source;
    raise_flag(thread, &thread->interrupted);
}

bool rt_linger(int tries)
{
    if (tries >= LINGER_TRIES)
        return false;
    // Keeping off the queue's memory for a while lets the producer get ahead.
    for (volatile int spin = 0; spin < LINGER_SPINS; spin = spin + 1)
        continue;
    sched_yield();
    return true;
}

void rt_expect_waiter(const WaitList *list)
{
    for (int i = 0; i < WAITER_SPINS && !rt_anyone_waits(list); i++)
        continue;
}

void rt_wait(WaitList *list, WaitKind kind, Nanos timeout)
{
    Thread *self = rt_self();
    if (!self->waits)
        self->deadline = timeout == FOREVER ? FOREVER : nanos_add(nanos_now(), timeout);
    self->waits = kind;
    self->list = list;
    spin_lock(&list->lock);
    // A thread that has only now joined may have missed its signal, so it tries again first.
    self->may_park = self->link.list;
    if (!self->may_park) {
        self->signalled = false;
        linked_list_append(&list->threads, &self->link);
        list->occupied = true;
    }
    spin_unlock(&list->lock);
}

// A signal that comes soon then costs neither side a sleep. A spin in vain may have kept the
// signaller off this very processor, so the next few are left out.
static void spin_for_signal(Thread *self)
{
    if (self->spins_to_skip-- == 0) {
        for (int i = 0; i < PARK_SPINS && !self->signalled; i++)
            continue;
        self->spins_to_skip = self->signalled ? 0 : SPINS_SKIPPED;
    }
}

void rt_park(void)
{
    Thread *self = rt_self();
    if (!self->may_park) {
        // Trying again at once would get in the way of a signaller that has just seen it join.
        spin_for_signal(self);
        return;
    }
    for (int i = 0; i < PARK_YIELDS && self->deadline == FOREVER && !self->signalled; i++)
        sched_yield();
    if (self->signalled)
        return;
    pthread_mutex_lock(&self->mutex);
    self->is_parked = true;
    while (!self->signalled && !(self->interrupted && wait_is_interruptible(self->waits))) {
        Nanos left = self->deadline == FOREVER ? FOREVER : self->deadline - nanos_now();
        self->timed_out = left <= 0;
        if (self->timed_out)
            break;
        timed_wait(&self->woken, &self->mutex, left);
    }
    self->is_parked = false;
    pthread_mutex_unlock(&self->mutex);
}

static void unlink_thread(WaitList *list, Thread *thread)
{
    linked_list_remove(&thread->link);
    list->occupied = list->threads.head != NULL;
}

void rt_leave_list(Thread *self)
{
    WaitList *list = self->list;
    spin_lock(&list->lock);
    unlink_thread(list, self);
    bool wasted_signal = take_flag(&self->signalled) && !self->item;
    self->item = NULL;
    spin_unlock(&list->lock);
    self->waits = WAIT_NONE;
    self->timed_out = false;
    if (wasted_signal)
        rt_signal_oldest(list, NULL);
}

static Thread *signal_one(WaitList *list, ListNode *const *end, void *item)
{
    if (!rt_anyone_waits(list))
        return NULL;
    spin_lock(&list->lock);
    Thread *thread = *end ? CONTAINER_OF(*end, Thread, link) : NULL;
    if (thread) {
        unlink_thread(list, thread);
        thread->item = item;
        // Under the spin lock, which keeps the thread from leaving and ending meanwhile.
        raise_flag(thread, &thread->signalled);
    }
    spin_unlock(&list->lock);
    return thread;
}

Thread *rt_signal_oldest(WaitList *list, void *item)
{
    return signal_one(list, &list->threads.head, item);
}

Thread *rt_signal_newest(WaitList *list, void *item)
{
    return signal_one(list, &list->threads.tail, item);
}
