// The "tasks" of the JSON report. There may be millions, so they are printed without a tree.
#include "engine/base/order.h"
#include "tui/cli/reports/report.h"

#include <jansson.h>
#include <stdio.h>

// In bytes: a row besides its numbers and names, and a name with every character escaped.
enum { WORDS_IN_ROW = 160, QUOTED_NAME = NAME_LIMIT * 6 + 2 };

static char *put_time(char *end, Nanos time)
{
    return g_stpcpy(end, time == FOREVER ? "null" : nanos_in_unit(time, MILLISECOND).text);
}

// What the rows are printed from, besides the ledger.
typedef struct {
    GHashTable *quoted; // the JSON of each name so far, by its address
    GArray *reruns;     // by task
    guint next_rerun;
} Rows;

static const char *quoted(Rows *rows, const char *name)
{
    if (!name)
        return "null";
    char *text = g_hash_table_lookup(rows->quoted, name);
    if (!text) {
        json_t *string = json_string(name);
        text = json_dumps(string, JSON_ENCODE_ANY);
        json_decref(string);
        g_hash_table_insert(rows->quoted, (char *)name, text);
    }
    return text;
}

static void print_later_starts(Rows *rows, TaskId id)
{
    for (; rows->next_rerun < rows->reruns->len; rows->next_rerun++) {
        const Rerun *run = &g_array_index(rows->reruns, Rerun, rows->next_rerun);
        if (run->task != id)
            return;
        putchar_unlocked(',');
        fputs(nanos_in_unit(run->start, MILLISECOND).text, stdout);
    }
}

static void print_row(const Report *report, Rows *rows, TaskId id)
{
    static const char *const places[] = {
        [RAN_NOWHERE] = "null", [RAN_ON_POOL] = "\"pool\"", [RAN_ON_CALLER] = "\"caller\""};
    const TaskRow *row = ledger_row(report->ledger, id);
    char line[5 * sizeof(ShortText) + QUOTED_NAME + WORDS_IN_ROW];
    char *end = g_stpcpy(line, id > 1 ? ",\n{\"id\":" : "\n{\"id\":");
    end = g_stpcpy(end, number_text(id).text);
    end = g_stpcpy(g_stpcpy(end, ",\"outcome\":\""), task_row_outcome(row));
    end = g_stpcpy(g_stpcpy(end, "\",\"ran_on\":"), places[row->ran_on]);
    end = put_time(g_stpcpy(end, ",\"offered_ms\":"), row->offered);
    char *start = g_stpcpy(end, ",\"start_ms\":");
    end = put_time(start, row->start);
    size_t start_length = row->ran_on ? (size_t)(end - start) : 0;
    end = put_time(g_stpcpy(end, ",\"end_ms\":"), row->end);
    end = g_stpcpy(g_stpcpy(end, ",\"pool\":"),
                   quoted(rows, pool_label(&report->header->pools[row->pool])));
    fwrite(line, 1, (size_t)(g_stpcpy(end, ",\"name\":") - line), stdout);
    const char *name = quoted(rows, task_name_in(report->task_names, id));
    fputs(name, stdout);
    if (report->recorded)
        printf(",\"source\":%s", name);
    fputs(",\"starts_ms\":[", stdout);
    fwrite(start, 1, start_length, stdout);
    print_later_starts(rows, id);
    putchar_unlocked(']');
    putchar_unlocked('}');
}

static int compare_reruns(const void *one, const void *other)
{
    return compare_uint32(&((const Rerun *)one)->task, &((const Rerun *)other)->task);
}

void report_print_json_tasks(const Report *report)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, free);
    g_autoptr(GArray) reruns = g_array_copy(report->ledger->reruns);
    g_array_sort(reruns, compare_reruns); // stable, so each task's stay in the order of time
    Rows rows = {.quoted = names, .reruns = reruns};
    fputs(",\"tasks\":[", stdout);
    for (TaskId id = 1; id <= report->ledger->rows->len; id++)
        print_row(report, &rows, id);
    putchar(']');
}
