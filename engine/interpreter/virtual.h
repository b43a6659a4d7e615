// `pool virtual`: a virtual thread for each task. Its carriers are the workers of a ForkJoinPool in
// async mode, and a virtual thread that can run is a task in that pool's queues.
//
//   virtual.c        starting, mounting and ending, and the executor
//   virtual_park.c   waiting: park, unpark, and the thread that ends sleeps
//
// Each wait is ended by exactly one thread, which takes the waiter out of the heap in one step and
// unparks it in the next.
#pragma once

#include "engine/interpreter/interpreter.h"

typedef enum ONE_BYTE {
    VIRTUAL_RUNNABLE, // queued or mounted
    VIRTUAL_PARKED,
    VIRTUAL_PINNED,
} VirtualState;

// All that there is of it: a million of these are the whole cost of a million threads.
struct VirtualThread {
    Job job;
    ChildTasks *children;
    VirtualThread *joiner;
    HeapIndex place;    // among those that wait; 0 unless it does
    uint16_t carrier;   // while it is pinned
    Result wait_result; // WAITS unless a wait has just been ended
    VirtualState state : 2;
    bool has_permit : 1; // it was unparked before it could park
    bool interrupted : 1;
};

struct VirtualExecutor {
    ExecutorService service;
    int alive;
    DeadlineHeap waiting; // among equal deadlines, the older task is first
    WaitList *carriers;   // each holds one carrier, while its thread cannot unmount
    bool has_unparker;
    WaitList unparker;
};

static inline VirtualThread *virtual_thread_of(Job *job)
{
    return CONTAINER_OF(job, VirtualThread, job);
}

// A `then` stage belongs to its source's pool, but gets no thread from it.
static inline bool job_is_virtual(const Job *job)
{
    return pool_of(job)->virtual && job->stage != STAGE_THEN;
}

// The waiting thread with the earliest deadline, or NULL.
static inline VirtualThread *virtual_first_waiter(const VirtualExecutor *virtual)
{
    const HeapEntry *first = heap_earliest(&virtual->waiting);
    return first ? CONTAINER_OF(first->member, VirtualThread, place) : NULL;
}

Result virtual_sleep(Job *job, WaitKind kind, Nanos duration);
Result virtual_acquire(Job *job, int resource);
Result virtual_join(Job *job, Job *child);

// For a task of another kind of pool. Does nothing unless it is done, and a virtual thread waits.
void virtual_wake_joiner(Job *child);

// Inside a step. NULL unless the thread was waiting; otherwise the thread, for virtual_unpark().
VirtualThread *virtual_end_wait(VirtualThread *thread, Result result);

// Does nothing for NULL.
void virtual_unpark(VirtualThread *thread);
