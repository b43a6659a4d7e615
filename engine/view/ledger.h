// The results of a run, folded from its announced steps: a row for each task, and the log.
#pragma once

#include "engine/trace/event.h"

#include <glib.h>

typedef enum ONE_BYTE { RAN_NOWHERE, RAN_ON_POOL, RAN_ON_CALLER } RanOn;

// A task, with its first run. Most have no other.
typedef struct {
    Nanos offered;
    Nanos start, end; // FOREVER until they happen
    ThreadId thread;
    PoolId pool;
    Fate fate;
    RanOn ran_on;
    bool is_running;
} TaskRow;

typedef struct {
    TaskId task;
    Nanos start, end;
} Rerun;

typedef struct {
    GArray *rows;   // of TaskRow, task 1 first; NULL if they are not kept
    GArray *reruns; // of Rerun, in the order that they started; NULL along with the rows
    GArray *log;    // of the events that give a statement's result; with rows, of tasks' reads too
    GArray *hooks;  // of the events at which a hook was called; NULL along with the rows
    int64_t fate_counts[FATE_COUNT];
} Ledger;

Ledger *ledger_new(bool keep_rows);
Ledger *ledger_copy(const Ledger *ledger);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

// The part of ledger_apply() that most steps of a summary can skip.
void ledger_write(Ledger *ledger, const Event *event);

static inline bool event_is_logged(const Event *event)
{
    return event->kind == FACT_RESULT || event->kind == FACT_STATS || event_reads_local(event);
}

static inline void ledger_apply(Ledger *ledger, const Event *event)
{
    if (event->fate)
        ledger->fate_counts[event->fate]++;
    if (ledger->rows || event_is_logged(event))
        ledger_write(ledger, event);
}

// NULL if there is no such task yet.
const TaskRow *ledger_row(const Ledger *ledger, TaskId task);

// The name of its fate, or else "queued" or "running".
const char *task_row_outcome(const TaskRow *row);
