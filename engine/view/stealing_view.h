// The part of a view that only the other two executors have: the work queues and the steals from
// them, the tree of forked tasks, and the virtual threads that are parked. Apart from the queues,
// which take four bytes for each task in them, its size is fixed.
#pragma once

#include "engine/forkjoin/forkjoin.h"
#include "engine/view/queue_view.h"

enum { VIEW_STEALS = 16, VIEW_TREE_DEPTH = 6, VIEW_TREE_NODES = 192, VIEW_PARKED = 64 };

// A task taken from the base of a queue that is not the taker's own.
typedef struct {
    TaskId task;
    int queue;
    ThreadId victim; // 0 for a submission queue
    ThreadId thief;
    StepNumber step;
} Steal;

typedef enum __attribute__((packed)) {
    NODE_QUEUED,
    NODE_RUNNING,
    NODE_DONE,
    NODE_FAILED
} NodeState;

typedef struct {
    TaskId task, parent;
    ThreadId runner; // 0 until it starts
    int depth;
    NodeState state;
    bool stolen;
    bool has_more; // it has children that the tree had no room for
} TreeNode;

typedef struct {
    TaskId task;
    WaitKind waits; // SLEEP, RESOURCE or FUTURE
    int what;       // the resource, or the task that it joins
    Nanos since;
    Nanos deadline; // FOREVER unless it sleeps
} Parked;

typedef struct {
    GArray *deques; // of DequeView: the submission queues, then the workers'
    int queued;
    int64_t steal_count; // from other workers
    int64_t take_count;  // those, and the tasks taken from submission queues
    Steal takes[VIEW_STEALS];

    // By task, so a parent comes before its children. Finished trees give way to new tasks.
    TreeNode tree[VIEW_TREE_NODES];
    int tree_size;

    int alive; // virtual threads
    int parked_count, most_parked;
    Parked parked[VIEW_PARKED]; // some of them, in the order that they parked
    int parked_kept;
} StealingView;

static inline int stealing_deque_count(const StealingView *stealing)
{
    return (int)stealing->deques->len;
}

static inline const DequeView *stealing_deque(const StealingView *stealing, int index)
{
    return &g_array_index(stealing->deques, DequeView, index);
}

static inline int deque_index_of(ThreadId worker)
{
    return SUBMISSION_QUEUES + (int)thread_number(worker) - 1;
}

// Age 0 is the newest. NULL past the oldest that is kept.
const Steal *stealing_take(const StealingView *stealing, int age);

// NULL if it is not among those that are kept.
const TreeNode *stealing_node(const StealingView *stealing, TaskId task);
