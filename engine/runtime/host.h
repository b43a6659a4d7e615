// Inside the observed runtime: the scheduler's state, and what it asks of the host that gives the
// threads their stacks (model.c or live.c).
#pragma once

#include "engine/runtime/arena.h"
#include "engine/runtime/scheduler.h"

#include <glib.h>

typedef struct {
    void *(*open)(Runtime *runtime);
    void (*close)(Runtime *runtime);
    bool (*start)(Thread *thread);
    // Returns when the thread may take its step.
    void (*switch_point)(Thread *self);
    // Lets one thread, or any for NULL, take one step, and returns when all stand still again.
    void (*step)(Runtime *runtime, Thread *thread);
    void (*run)(Runtime *runtime);
    // The rest only matter where threads really run at once.
    void (*wake)(Thread *thread);
    void (*visit)(Runtime *runtime);
    void (*leave)(Runtime *runtime);
} Host;

extern const Host model_host, live_host;

// After a checkpoint has been put back: the table's keys are the fibers that its threads use.
void model_spare_all_but(Runtime *runtime, GHashTable *in_use);

// With the arena's pieces, all that a step can change.
typedef struct {
    _Atomic Nanos now;
    Nanos horizon;
    LinkedList runnable; // the one that stepped last stays first until it blocks
    LinkedList gave_way;
    LinkedList living;
    DeadlineHeap timers; // of Waiters; equal ones fire in the order that they were set
    uint64_t timers_set;
    StepNumber steps;
    int non_daemons; // among the living
    bool halted;
    Arena arena;
} RuntimeState;

struct Runtime {
    RuntimeState state;
    RuntimeOptions options;
    const Host *host;
    void *hosted;
    Thread visitor;

    bool stepping;
    bool pausing;
    Observer observer;
    Event event;     // of the step in progress
    Thread *stepper; // its thread, until that reaches its next switch point
    int choice;
};

static inline Thread *thread_of_turn(ListNode *link)
{
    return link ? CONTAINER_OF(link, Thread, turn) : NULL;
}

static inline Thread *thread_of_living(ListNode *link)
{
    return link ? CONTAINER_OF(link, Thread, living) : NULL;
}

static inline Thread *thread_of_timer(const HeapEntry *timer)
{
    return CONTAINER_OF(timer->member, Thread, waiter.timer);
}

static inline void scheduler_set_clock(Runtime *runtime, Nanos now)
{
    if (now > runtime->state.now)
        atomic_store_explicit(&runtime->state.now, now, memory_order_relaxed);
}

// A thread has reached a switch point.
void scheduler_arrive(Thread *self);

// A thread's body has returned. Frees it.
void scheduler_retire(Thread *self);

// Puts a thread that may step first in the run queue.
void scheduler_prefer(Thread *thread);

// It leaves the top of the timers vacant, since the thread that wakes will often set another.
void scheduler_fire_timer(Runtime *runtime);

// Completes an event from the step in progress and hands it on.
void scheduler_publish(Thread *thread, Event *event);
void scheduler_wake(Thread *thread);
