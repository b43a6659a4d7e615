#include "tui/cli/reports/data.h"
#include "tui/cli/reports/report.h"

#include <stdio.h>

static json_t *milliseconds(Nanos time)
{
    if (time % MILLISECOND == 0)
        return json_integer(time / MILLISECOND);
    return json_real((double)time / (double)MILLISECOND);
}

static json_t *log_of(const Report *report)
{
    json_t *log = json_array();
    for (guint i = 0; i < report->ledger->log->len; i++) {
        const Event *event = &g_array_index(report->ledger->log, Event, i);
        int line = header_statement(report->header, event->statement)->place.line;
        json_array_append_new(log, json_pack("{si so ss}", "line", line, "time_ms",
                                             milliseconds(event->time), "result",
                                             event_result_text(event).text));
    }
    return log;
}

static json_t *outcomes_of(const Ledger *ledger)
{
    json_t *counts = json_object();
    for (int fate = FATE_NONE + 1; fate < FATE_COUNT; fate++)
        json_object_set_new(counts, fate_name((Fate)fate), json_integer(ledger->fate_counts[fate]));
    return counts;
}

static json_t *totals_of(const Report *report)
{
    const RunSummary *run = &report->summary;
    json_t *totals =
        json_pack("{ss so sb si si si si sI so ss*}", "state", run_state_name(run->pool.state),
                  "time_ms", milliseconds(run->time), "script_finished", run->script_finished,
                  "pool_size", run->pool.pool_size, "largest_pool_size",
                  run->pool.largest_pool_size, "threads_created", run->threads_created, "queued",
                  run->pool.queued, "completed", (json_int_t)run->pool.completed_task_count,
                  "outcomes", outcomes_of(report->ledger), "error", error_of_ending(run->ending));
    json_object_set_new(totals, "jvm_exits", json_boolean(run->jvm_exits));
    json_object_set_new(totals, "metrics", json_of_figures(&report->figures));
    json_object_set_new(totals, "findings", json_of_diagnosis(&report->diagnosis, report->advice));
    json_object_set_new(totals, "log", log_of(report));
    return totals;
}

enum { WORDS_IN_ROW = 128 }; // bytes, besides its four numbers

static char *put_time(char *end, Nanos time)
{
    return g_stpcpy(end, time == FOREVER ? "null" : nanos_in_unit(time, MILLISECOND).text);
}

// A row holds only numbers and our own words, and there may be millions: no tree is built.
static void print_row(TaskId id, const TaskRow *row)
{
    static const char *const places[] = {
        [RAN_NOWHERE] = "null", [RAN_ON_POOL] = "\"pool\"", [RAN_ON_CALLER] = "\"caller\""};
    char line[4 * sizeof(ShortText) + WORDS_IN_ROW];
    char *end = g_stpcpy(line, id > 1 ? ",\n{\"id\":" : "\n{\"id\":");
    end = g_stpcpy(end, number_text(id).text);
    end = g_stpcpy(g_stpcpy(end, ",\"outcome\":\""), task_row_outcome(row));
    end = g_stpcpy(g_stpcpy(end, "\",\"ran_on\":"), places[row->ran_on]);
    end = put_time(g_stpcpy(end, ",\"offered_ms\":"), row->offered);
    end = put_time(g_stpcpy(end, ",\"start_ms\":"), row->start);
    end = put_time(g_stpcpy(end, ",\"end_ms\":"), row->end);
    *end++ = '}';
    fwrite(line, 1, (size_t)(end - line), stdout);
}

static void print_hooks(const Report *report)
{
    const GArray *hooks = report->ledger->hooks;
    fputs(",\"hooks\":[", stdout);
    for (guint i = 0; i < hooks->len; i++) {
        const Event *event = &g_array_index(hooks, Event, i);
        bool has_throwable = event->hook.which == HOOK_AFTER && event->hook.thrown;
        json_t *call =
            json_pack("{ss so ss so? ss?}", "hook", report_hook_name(event), "time_ms",
                      milliseconds(event->time), "thread",
                      header_thread_name(report->header, event->thread).text, "task",
                      event->hook.which == HOOK_TERMINATED ? NULL : json_integer(event->task),
                      "throwable", has_throwable ? thrown_name(event->hook.thrown) : NULL);
        fputs(i ? ",\n" : "\n", stdout);
        json_dumpf(call, stdout, JSON_DUMP_FLAGS);
        json_decref(call);
    }
    putchar(']');
}

void report_print_json(const Report *report)
{
    json_t *totals = totals_of(report);
    putchar('{');
    json_dumpf(totals, stdout, JSON_DUMP_FLAGS | JSON_EMBED);
    json_decref(totals);
    if (report->ledger->rows) {
        if (report->header->pools[0].logs_hooks)
            print_hooks(report);
        fputs(",\"tasks\":[", stdout);
        for (TaskId id = 1; id <= report->ledger->rows->len; id++)
            print_row(id, ledger_row(report->ledger, id));
        putchar(']');
    }
    puts("}");
}
