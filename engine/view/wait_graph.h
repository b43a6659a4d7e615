// Which pools wait for which: a task in one waits for a task of another, or for room in its queue.
#pragma once

#include "engine/view/view.h"

// The waits that lead from one pool to another, or back to itself.
typedef struct {
    int count;
    ThreadId waiter; // of the first of them; 0 for a virtual thread
    TaskId task;     // that waits
    TaskId awaited;  // or, in put(), the task that it cannot hand in
    bool is_for_room;
    bool is_in_cycle; // it leads back to its own pool, and nobody on the way is free to end it
} WaitEdge;

typedef struct {
    WaitEdge between[POOL_LIMIT][POOL_LIMIT]; // from, to
} WaitGraph;

void wait_graph_find(WaitGraph *waits, const View *view);

// Whether this is a worker that waits in get() or put(). Its latest step names the other pool.
static inline bool thread_waits_for_pool(const ThreadView *thread)
{
    return thread_is_worker(thread) && thread->awaited && thread->last.kind != FACT_JOIN &&
           thread->waits > WAIT_TURN && !thread->ended;
}
