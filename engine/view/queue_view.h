// A line of waiting tasks, as the view keeps it: the pool's queue, or one of a ForkJoinPool's.
//
// Tasks mostly stand in the order of their numbers, so finding one is a binary search. Start from
// {0}.
#pragma once

#include "engine/base/nanos.h"
#include "engine/trace/terms.h"

#include <glib.h>

typedef struct {
    TaskId task : 30;
    bool cancelled : 1;
    bool survives_purge : 1; // the queue holds a wrapper, which is not cancelled
} QueuedTask;

// The run of a scheduled task that comes next, or that a worker has taken.
typedef struct {
    Nanos at;
    int run; // from 1; 0 if there is none
    Repeat repeat;
} Due;

typedef struct {
    GArray *tasks; // of QueuedTask, from `base` on; NULL until it has had one
    GArray *dues;  // of Due, beside those; only in a scheduled pool
    guint base;
    bool is_shuffled; // a task may stand behind one with a higher number
} QueueView;

QueueView queue_view_copy(const QueueView *queue);
void queue_view_clear(QueueView *queue);

static inline int queue_view_size(const QueueView *queue)
{
    return queue->tasks ? (int)(queue->tasks->len - queue->base) : 0;
}

// Index 0 is the base, the oldest.
static inline QueuedTask queue_view_at(const QueueView *queue, int index)
{
    return g_array_index(queue->tasks, QueuedTask, queue->base + (guint)index);
}

static inline TaskId queue_view_task(const QueueView *queue, int index)
{
    return queue_view_at(queue, index).task;
}

// NULL unless it is a scheduled pool's queue, whose tasks stand in the order that they are due.
static inline const Due *queue_view_due(const QueueView *queue, int index)
{
    return queue->dues ? &g_array_index(queue->dues, Due, queue->base + (guint)index) : NULL;
}

// Where the task stands, or -1.
int queue_view_find(const QueueView *queue, TaskId task);

void queue_view_push(QueueView *queue, TaskId task);

// Gives the index at which it now stands.
int queue_view_insert(QueueView *queue, TaskId task, Due due);

// These two do nothing if the task is not there.
void queue_view_remove(QueueView *queue, TaskId task);
void queue_view_cancel(QueueView *queue, TaskId task, bool survives_purge);

// Removes those that are marked as cancelled.
void queue_view_purge(QueueView *queue);
