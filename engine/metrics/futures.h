// What becomes of the futures that submit() returns: which will never finish, which hold a failure
// that nobody has asked for, and who waits for them.
//
// Only unfinished futures are kept, and a bounded number of those in trouble.
#pragma once

#include "engine/trace/header.h"

typedef enum {
    TROUBLE_NONE,
    TROUBLE_DROPPED, // its task was discarded, drained or removed, and nobody cancelled it
    TROUBLE_UNSEEN,  // its task threw, and nobody has called get()
    TROUBLE_COUNT
} FutureTrouble;

typedef struct {
    bool follows_children;
    GHashTable *states;  // of the futures that are kept
    GHashTable *waiters; // the task that each thread waits for in get()
    int64_t counts[TROUBLE_COUNT];
    int workers_waiting;
    bool any; // until something is submitted, no event matters
} Futures;

Futures futures_new(ExecutorKind executor);
Futures futures_copy(const Futures *futures);
void futures_clear(Futures *futures);

// Whether the future of the task that this event makes is followed. A ForkJoinPool or a virtual
// thread always joins its children, and is not blocked by them. Nobody waits for a periodic task.
static inline bool futures_follow(const Futures *futures, const Event *made)
{
    return made->offer.has_future && !made->offer.repeat &&
           (!made->offer.parent || futures->follows_children);
}

void futures_apply(Futures *futures, const TraceHeader *header, const Event *event);

// For an event of any pool, in case a stage or a virtual thread takes on one of these futures.
void futures_note_dependent(Futures *futures, const Event *event);

// The lowest-numbered task in that trouble, or 0.
TaskId futures_example(const Futures *futures, FutureTrouble trouble);

// A thread that waits for a dropped task's future, or 0.
ThreadId futures_stuck_thread(const Futures *futures);
