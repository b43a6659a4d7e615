// What the parts of the view's fold share.
#pragma once

#include "engine/view/view.h"

// One step, on its way through the fold.
typedef struct {
    View *view;
    PoolView *pool;     // that the event is about
    ThreadView *thread; // that took the step
    const Event *event;
} Fold;

// Each kind of pool has one of these, for what it does in its own way.
void fold_thread_pool(const Fold *fold);
void fold_fork_join(const Fold *fold);
void fold_virtual(const Fold *fold);
void fold_thread_per_task(const Fold *fold);

// What fork/join and virtual threads have in common: workers that steal, and no policy.
void fold_stealing(const Fold *fold, StealLog *steals);

// A task enters or leaves a scheduled pool's queue.
void fold_delayed_queue(const Fold *fold);

// A scheduled pool's periodic tasks, and its latest runs.
void fold_series(const Fold *fold);

// Follows the thread's call of execute() through its branches.
void fold_call(const Fold *fold, ThreadPoolView *thread_pool);

// What the step does to the threads, before and after the pool's own part of the fold.
void fold_threads(const Fold *fold);
void fold_schedule(const Fold *fold);

// The stages that wait for their source.
void fold_stages(View *view, const Event *event);

// The stages that follow one another, and the thread that runs each.
void fold_chains(const Fold *fold);

// The values of ThreadLocals.
void fold_locals(const Fold *fold);

// Adds the thread if it is new.
ThreadView *view_ensure_thread(View *view, ThreadId id);
// Does nothing unless that thread has ended.
void view_forget_thread(View *view, ThreadId id);

PoolView pool_view_new(const TraceHeader *header, PoolId id);
PoolView pool_view_copy(const PoolView *pool);
void pool_view_clear(PoolView *pool);
size_t pool_view_weight(const PoolView *pool);
void pool_view_fold(const Fold *fold);

// Adds queues up to that one if need be.
QueueView *pool_view_queue(PoolView *pool, int index);
void pool_view_dequeue(PoolView *pool, int index, TaskId task);
void pool_view_note_rejection(PoolView *pool, const Call *call);

// The place in a ring of the entry of that age, or -1.
int ring_index(int64_t count, int size, int age);
