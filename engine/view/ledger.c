#include "engine/view/ledger.h"

Ledger *ledger_new(bool keep_rows)
{
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->log = g_array_new(FALSE, FALSE, sizeof(Event));
    if (keep_rows) {
        ledger->rows = g_array_new(FALSE, FALSE, sizeof(TaskRow));
        ledger->hooks = g_array_new(FALSE, FALSE, sizeof(Event));
    }
    return ledger;
}

Ledger *ledger_copy(const Ledger *ledger)
{
    Ledger *copy = g_memdup2(ledger, sizeof *ledger);
    copy->log = g_array_copy(ledger->log);
    if (ledger->rows) {
        copy->rows = g_array_copy(ledger->rows);
        copy->hooks = g_array_copy(ledger->hooks);
    }
    return copy;
}

void ledger_free(Ledger *ledger)
{
    g_array_unref(ledger->log);
    if (ledger->rows) {
        g_array_unref(ledger->rows);
        g_array_unref(ledger->hooks);
    }
    g_free(ledger);
}

static TaskRow *row_of(const Ledger *ledger, TaskId task)
{
    return &g_array_index(ledger->rows, TaskRow, task - 1);
}

static bool calls_hook(const Event *event)
{
    return event->site == SITE_WORKER_BEFORE || event->site == SITE_WORKER_AFTER ||
           (event->site == SITE_TERMINATE_HOOK && event->result == RESULT_YES);
}

static void fill_rows(Ledger *ledger, const Event *event)
{
    if (event->site == SITE_SCRIPT_TASK) {
        g_array_append_vals(
            ledger->rows, &(TaskRow){.offered = event->time, .start = FOREVER, .end = FOREVER}, 1);
    } else if (event->site == SITE_TASK_START) {
        TaskRow *row = row_of(ledger, event->task);
        row->start = event->time;
        row->thread = event->thread;
        row->ran_on = event->a ? RAN_ON_CALLER : RAN_ON_POOL;
    } else if (event->site == SITE_TASK_END) {
        row_of(ledger, event->task)->end = event->time;
    } else if (calls_hook(event)) {
        g_array_append_vals(ledger->hooks, event, 1);
    }
    if (event->fate)
        row_of(ledger, event->task)->fate = event->fate;
}

void ledger_write(Ledger *ledger, const Event *event)
{
    if (event->site == SITE_SCRIPT_RESULT)
        g_array_append_vals(ledger->log, event, 1);
    if (ledger->rows)
        fill_rows(ledger, event);
}

const TaskRow *ledger_row(const Ledger *ledger, TaskId task)
{
    return ledger->rows && task >= 1 && task <= ledger->rows->len ? row_of(ledger, task) : NULL;
}

const char *task_row_outcome(const TaskRow *row)
{
    if (row->fate)
        return fate_name(row->fate);
    return row->ran_on ? "running" : "queued";
}
