#include "tui/cli/reports/data.h"
#include "tui/cli/reports/report.h"
#include "tui/narration/recording_words.h"

#include <stdio.h>
#include <string.h>

static json_t *milliseconds(Nanos time)
{
    if (time % MILLISECOND == 0)
        return json_integer(time / MILLISECOND);
    return json_real((double)time / (double)MILLISECOND);
}

static json_t *outcomes_of(const Ledger *ledger)
{
    json_t *counts = json_object();
    for (int fate = FATE_NONE + 1; fate < FATE_COUNT; fate++)
        json_object_set_new(counts, fate_name((Fate)fate), json_integer(ledger->fate_counts[fate]));
    return counts;
}

static json_t *pools_of(const Report *report)
{
    json_t *pools = json_array();
    for (int i = 0; i < report->header->pool_count; i++) {
        const PoolStats *pool = &report->summary.pools[i];
        Figures figures = figures_of(report->metrics->pools[i]);
        json_array_append_new(
            pools,
            json_pack("{ss ss si si si sI so*}", "name", pool_label(&report->header->pools[i]),
                      "state", run_state_name(pool->state), "pool_size", pool->pool_size,
                      "largest_pool_size", pool->largest_pool_size, "queued", pool->queued,
                      "completed", (json_int_t)pool->completed_task_count, "metrics",
                      report->header->pool_count > 1 ? json_of_figures(&figures) : NULL));
    }
    return pools;
}

static void add_program(json_t *totals, const Report *report)
{
    const RecordingState *state = report->recorded;
    json_t *notes = json_array();
    g_auto(GStrv) caveats = recording_caveats(state);
    for (char **caveat = caveats; *caveat; caveat++)
        json_array_append_new(notes, json_string(*caveat));
    json_object_set_new(totals, "jdk", json_integer(report->header->program->jdk));
    json_object_set_new(totals, "exit_status",
                        state->end == END_LEFT_RUNNING ? json_null()
                                                       : json_integer(state->exit_status));
    json_object_set_new(totals, "tasks_offered", json_integer(state->tasks));
    json_object_set_new(totals, "notes", notes);
    if (!report->header->pool_count) {
        json_object_set_new(totals, "state", json_null());
        json_object_set_new(totals, "metrics", json_null());
    }
}

// It may be too long to hold, so it goes out in parts that end between two characters.
static void print_output(FILE *output)
{
    enum { PART = 1 << 16, LONGEST_TAIL = 3, TAIL_MASK = 0xC0, TAIL = 0x80 };
    char bytes[PART + LONGEST_TAIL];
    fputs(",\"output\":\"", stdout);
    fseek(output, 0, SEEK_SET);
    for (size_t size = PART; size >= PART;) {
        size = fread(bytes, 1, PART, output);
        for (int next; size >= PART && size < sizeof bytes && (next = getc(output)) != EOF;) {
            if ((next & TAIL_MASK) != TAIL) {
                ungetc(next, output);
                break;
            }
            bytes[size++] = (char)next;
        }
        g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
        json_t *string = json_string(valid);
        char *text = json_dumps(string, JSON_ENCODE_ANY);
        fwrite(text + 1, 1, strlen(text) - 2, stdout);
        free(text);
        json_decref(string);
    }
    putchar('"');
}

static json_t *totals_of(const Report *report)
{
    const RunSummary *run = &report->summary;
    json_t *totals = json_pack(
        "{ss so sb si si si si sI so ss*}", "state", run_state_name(run->pool.state), "time_ms",
        milliseconds(run->time), "script_finished", run->script_finished, "pool_size",
        run->pool.pool_size, "largest_pool_size", run->pool.largest_pool_size, "threads_created",
        run->threads_created, "queued", run->pool.queued, "completed",
        (json_int_t)run->pool.completed_task_count, "outcomes", outcomes_of(report->ledger),
        "error", error_of_ending(run->ending, report->header->jdk));
    if (run->ending == ENDING_HORIZON)
        json_object_set_new(totals, "horizon_ms", milliseconds(run->time));
    json_object_set_new(totals, "jdk", json_integer(report->header->jdk));
    json_object_set_new(totals, "pools", pools_of(report));
    json_object_set_new(totals, "jvm_exits", json_boolean(run->jvm_exits));
    json_object_set_new(totals, "metrics", json_of_figures(&report->figures));
    json_object_set_new(totals, "findings", json_of_diagnosis(&report->diagnosis, report->advice));
    if (report->recorded)
        add_program(totals, report);
    return totals;
}

static void print_log(const Report *report)
{
    fputs(",\"log\":[", stdout);
    for (guint i = 0; i < report->ledger->log->len; i++) {
        const Event *event = &g_array_index(report->ledger->log, Event, i);
        int line = header_statement(report->header, event->statement)->place.line;
        json_t *entry = json_pack("{si so ss}", "line", line, "time_ms", milliseconds(event->time),
                                  "result", event_result_text(event).text);
        fputs(i ? "," : "", stdout);
        json_dumpf(entry, stdout, JSON_DUMP_FLAGS);
        json_decref(entry);
    }
    putchar(']');
}

static bool logs_hooks(const TraceHeader *header)
{
    bool logs = false;
    for (int i = 0; i < header->pool_count; i++)
        logs |= header->pools[i].logs_hooks;
    return logs;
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
    if (report->output)
        print_output(report->output);
    print_log(report);
    if (report->ledger->rows) {
        if (logs_hooks(report->header))
            print_hooks(report);
        report_print_json_tasks(report);
    }
    puts("}");
}
