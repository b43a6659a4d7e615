// A line of waiting tasks, as the view keeps it: the pool's queue, or one of a ForkJoinPool's.
//
// Tasks mostly stand in the order of their numbers, so finding one is a binary search. Start from
// {0}.
#pragma once

#include "engine/trace/event.h"

#include <glib.h>

typedef struct {
    TaskId task : 31;
    bool cancelled : 1;
} QueuedTask;

typedef struct {
    GArray *tasks;     // of QueuedTask, from `base` on; NULL until it has had one
    GArray *cancelled; // of TaskId: those marked since the last purge, or NULL
    guint base;
    bool is_shuffled; // a task may stand behind one with a higher number
} DequeView;

DequeView deque_view_copy(const DequeView *deque);
void deque_view_clear(DequeView *deque);

static inline int deque_view_size(const DequeView *deque)
{
    return deque->tasks ? (int)(deque->tasks->len - deque->base) : 0;
}

// Index 0 is the base, the oldest.
static inline QueuedTask deque_view_at(const DequeView *deque, int index)
{
    return g_array_index(deque->tasks, QueuedTask, deque->base + (guint)index);
}

static inline TaskId deque_view_task(const DequeView *deque, int index)
{
    return deque_view_at(deque, index).task;
}

// Where the task stands, or -1.
int deque_view_find(const DequeView *deque, TaskId task);

void deque_view_push(DequeView *deque, TaskId task);

// These two do nothing if the task is not there.
void deque_view_remove(DequeView *deque, TaskId task);
void deque_view_cancel(DequeView *deque, TaskId task);

// Removes those that are marked as cancelled.
void deque_view_purge(DequeView *deque);
