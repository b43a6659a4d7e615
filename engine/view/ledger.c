#include "engine/view/ledger.h"

Ledger *ledger_new(bool keep_rows)
{
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->log = g_array_new(FALSE, FALSE, sizeof(Event));
    if (keep_rows) {
        ledger->rows = g_array_new(FALSE, FALSE, sizeof(TaskRow));
        ledger->reruns = g_array_new(FALSE, FALSE, sizeof(Rerun));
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
        copy->reruns = g_array_copy(ledger->reruns);
        copy->hooks = g_array_copy(ledger->hooks);
    }
    return copy;
}

void ledger_free(Ledger *ledger)
{
    g_array_unref(ledger->log);
    if (ledger->rows) {
        g_array_unref(ledger->rows);
        g_array_unref(ledger->reruns);
        g_array_unref(ledger->hooks);
    }
    g_free(ledger);
}

static TaskRow *row_of(const Ledger *ledger, TaskId task)
{
    return &g_array_index(ledger->rows, TaskRow, task - 1);
}

static void start_run(Ledger *ledger, const Event *event)
{
    TaskRow *row = row_of(ledger, event->task);
    row->is_running = true;
    if (row->ran_on) {
        Rerun run = {.task = event->task, .start = event->time, .end = FOREVER};
        g_array_append_val(ledger->reruns, run);
        return;
    }
    row->start = event->time;
    row->thread = event->thread;
    row->ran_on = event->run.on_caller ? RAN_ON_CALLER : RAN_ON_POOL;
}

static void end_run(Ledger *ledger, const Event *event)
{
    TaskRow *row = row_of(ledger, event->task);
    row->is_running = false;
    if (row->end == FOREVER) {
        row->end = event->time;
        return;
    }
    for (guint i = ledger->reruns->len; i-- > 0;) {
        Rerun *run = &g_array_index(ledger->reruns, Rerun, i);
        if (run->task == event->task) {
            run->end = event->time;
            return;
        }
    }
}

static void fill_rows(Ledger *ledger, const Event *event)
{
    if (event->kind == FACT_OFFERED) {
        TaskRow row = {
            .offered = event->time, .start = FOREVER, .end = FOREVER, .pool = event->pool};
        g_array_append_val(ledger->rows, row);
    } else if (event->kind == FACT_STARTED) {
        start_run(ledger, event);
    } else if (event->kind == FACT_ENDED) {
        end_run(ledger, event);
    } else if (event->kind == FACT_HOOK && event->hook.which != HOOK_UNCAUGHT) {
        g_array_append_vals(ledger->hooks, event, 1);
    }
    if (event->fate)
        row_of(ledger, event->task)->fate = event->fate;
}

void ledger_write(Ledger *ledger, const Event *event)
{
    if (event_is_logged(event) && (ledger->rows || event->kind != FACT_LOCAL || !event->task))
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
    return row->is_running ? "running" : "queued";
}
