// The names of a run's tasks, by number. Neighbours mostly have the same name, and then share an
// entry. Copies share their entries too, so a copy costs nothing. Start from {0}.
#pragma once

#include "engine/trace/header.h"

typedef struct {
    GArray *entries; // NULL until a task has a name
    guint count;     // of those that are this copy's
} TaskNames;

TaskNames task_names_copy(const TaskNames *names);
void task_names_clear(TaskNames *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TaskNames, task_names_clear)

// For each FACT_OFFERED, in order.
void task_names_add(TaskNames *names, const TraceHeader *header, const Event *offered);

// NULL if it has none.
const char *task_name_in(const TaskNames *names, TaskId task);

// The latest task of that name, or 0. `last` is the latest of all.
TaskId task_called_in(const TaskNames *names, const char *name, TaskId last);
