// Tasks in the order that they came. A Fifo starts zeroed, and each build has its own: a
// linked list where steps are observed, and a ring for the plain build's speed.
#pragma once

#include "engine/pool/task.h"

#include <limits.h>

// Both also provide:
//   fifo_size(fifo)
//   FOR_EACH_TASK (task, fifo)   oldest first, while no other thread changes it
//   fifo_is_next(fifo, ticket)   whether no task is ahead of the one that got this ticket
#ifdef POOL_OBSERVED
#include "engine/pool/fifo_observed.h"
#else
#include "engine/pool/fifo_plain.h"
#endif

// The task's ticket, from 1; or 0 if it holds `capacity` tasks already.
size_t fifo_push(Fifo *fifo, Task *task, int capacity);

// NULL if it is empty.
Task *fifo_pop(Fifo *fifo);

// False if the task is not in it.
bool fifo_remove(Fifo *fifo, Task *task);

// These move all the tasks, or the cancelled ones, to `taken`, oldest first, and count them.
int fifo_take_all(Fifo *fifo, Fifo *taken);
int fifo_take_cancelled(Fifo *fifo, Fifo *taken);

// Drops the tasks that are left, and frees what it used.
void fifo_clear(Fifo *fifo);
