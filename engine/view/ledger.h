// The results of a run, folded from its announced steps: a row for each task, and the log.
#pragma once

#include "engine/trace/event.h"

#include <glib.h>

typedef enum __attribute__((packed)) { RAN_NOWHERE, RAN_ON_POOL, RAN_ON_CALLER } RanOn;

typedef struct {
    Nanos offered;
    Nanos start, end; // FOREVER until they happen
    ThreadId thread;
    Fate fate;
    RanOn ran_on;
} TaskRow;

typedef struct {
    GArray *rows;  // of TaskRow, task 1 first; NULL if they are not kept
    GArray *log;   // of script.result events
    GArray *hooks; // of the events at which a hook was called; NULL along with the rows
    int64_t fate_counts[FATE_COUNT];
} Ledger;

Ledger *ledger_new(bool keep_rows);
Ledger *ledger_copy(const Ledger *ledger);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

// The part of ledger_apply() that most steps of a summary can skip.
void ledger_write(Ledger *ledger, const Event *event);

static inline void ledger_apply(Ledger *ledger, const Event *event)
{
    if (event->fate)
        ledger->fate_counts[event->fate]++;
    if (ledger->rows || event->site == SITE_SCRIPT_RESULT)
        ledger_write(ledger, event);
}

// NULL if there is no such task yet.
const TaskRow *ledger_row(const Ledger *ledger, TaskId task);

// The name of its fate, or else "queued" or "running".
const char *task_row_outcome(const TaskRow *row);
