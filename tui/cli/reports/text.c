#include "engine/metrics/performance.h"
#include "tui/cli/reports/report.h"
#include "tui/narration/blanks.h"
#include "tui/narration/figure_words.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"

#include <stdio.h>

enum {
    TASK_WIDTH = 10,
    OUTCOME_WIDTH = 13,
    THREAD_WIDTH = 10,
    TIME_WIDTH = 11,
    STEP_NAME_WIDTH = 21
};
// A list that is longer than this shows only its two ends.
enum { LONGEST_LIST = 60, LIST_END = 5 };
// With so many tasks, averages say more than the rows do.
enum { MANY_TASKS = 20 };

static ShortText seconds_text(Nanos time)
{
    ShortText text = {"-"};
    if (time != FOREVER) {
        Nanos rounded = (time + MILLISECOND / 2) / MILLISECOND;
        Nanos per_second = SECOND / MILLISECOND;
        g_snprintf(text.text, sizeof text.text, "%lld.%03d s", (long long)(rounded / per_second),
                   (int)(rounded % per_second));
    }
    return text;
}

// Moves `*index` past the middle of a long list, and says so.
static void skip_middle(guint *index, guint count)
{
    if (count <= LONGEST_LIST || *index != LIST_END)
        return;
    *index = count - LIST_END;
    output_print(_("  … %s more; --json has them all\n"), count_text(*index - LIST_END).text);
}

static void print_task_line(const char *task, const char *outcome, const char *thread,
                            const char *start, const char *end, const char *more)
{
    output_print("  %-*s%-*s%-*s%*s%*s%s%s\n", table_pad(task, TASK_WIDTH), task,
                 table_pad(outcome, OUTCOME_WIDTH), outcome, table_pad(thread, THREAD_WIDTH),
                 thread, table_pad(start, TIME_WIDTH), start, table_pad(end, TIME_WIDTH), end,
                 *more ? "  " : "", more);
}

// Its name, its pool and its further runs, as far as it has them.
static char *more_about(const Report *report, TaskId id)
{
    const char *name = task_name_in(report->task_names, id);
    GString *text = g_string_new(NULL);
    if (report->header->pool_count > 1)
        g_string_append(text,
                        pool_label(&report->header->pools[ledger_row(report->ledger, id)->pool]));
    if (name)
        g_string_append_printf(text, "%s\"%s\"", text->len ? " " : "", name);
    int64_t runs = 1;
    for (guint i = 0; i < report->ledger->reruns->len; i++)
        runs += g_array_index(report->ledger->reruns, Rerun, i).task == id;
    if (runs > 1)
        g_string_append_printf(g_string_append(text, text->len ? ", " : ""), _("first of %s runs"),
                               count_text(runs).text);
    return g_string_free(text, FALSE);
}

static void print_tasks(const Report *report)
{
    const GArray *rows = report->ledger->rows;
    if (!rows || !rows->len)
        return;
    putchar('\n');
    print_task_line(C_("column", "task"), C_("column", "outcome"), C_("column", "ran on"),
                    C_("column", "start"), C_("column", "end"), "");
    for (guint i = 0; i < rows->len; i++) {
        skip_middle(&i, rows->len);
        TaskId id = i + 1;
        const TaskRow *row = ledger_row(report->ledger, id);
        const char *unfinished = row->is_running ? C_("task", "running") : C_("task", "queued");
        ShortText task;
        g_snprintf(task.text, sizeof task.text, "#%u", id);
        g_autofree char *more = more_about(report, id);
        print_task_line(task.text, row->fate ? name_of_fate(row->fate) : unfinished,
                        row->thread ? header_thread_name(report->header, row->thread).text : "-",
                        seconds_text(row->start).text, seconds_text(row->end).text, more);
    }
}

static void print_log(const Report *report)
{
    const GArray *log = report->ledger->log;
    if (!log->len)
        return;
    putchar('\n');
    g_autoptr(Table) table = table_new("rlll");
    table_indent(table, 2);
    int64_t reads = 0; // by tasks, of which a load makes any number
    for (guint i = 0; i < log->len; i++) {
        const Event *event = &g_array_index(log, Event, i);
        if (event->kind == FACT_LOCAL && event->task && ++reads > LONGEST_LIST)
            continue;
        const StatementInfo *statement = header_statement(report->header, event->statement);
        g_autofree char *words = logged_words(report->header, event);
        table_cell(table, "%s", seconds_text(event->time).text);
        table_cell(table, _("line %d"), statement->place.line);
        table_cell(table, "%s", words);
        table_cell(table, "→ %s", event_result_text(event).text);
    }
    table_print(table, stdout);
    if (reads > LONGEST_LIST)
        output_print(_("  … %s more; --json has them all\n"),
                     count_text(reads - LONGEST_LIST).text);
}

const char *report_hook_name(const Event *event)
{
    if (event->hook.which == HOOK_TERMINATED)
        return "terminated";
    return event->hook.which == HOOK_BEFORE ? "beforeExecute" : "afterExecute";
}

static void print_hooks(const Report *report)
{
    const GArray *hooks = report->ledger->hooks;
    for (guint i = 0; hooks && i < hooks->len; i++) {
        skip_middle(&i, hooks->len);
        const Event *event = &g_array_index(hooks, Event, i);
        ThreadName thread = header_thread_name(report->header, event->thread);
        output_print("%s  %s  %s  %s(", i ? "" : "\n", seconds_text(event->time).text, thread.text,
                     report_hook_name(event));
        if (event->hook.which == HOOK_BEFORE)
            output_print("%s, #%u", thread.text, event->task);
        else if (event->hook.which == HOOK_AFTER)
            output_print("#%u, %s", event->task,
                         event->hook.thrown ? thrown_name(event->hook.thrown) : "null");
        output_print(")\n");
    }
}

static char *outcomes_text(const Report *report)
{
    GString *text = g_string_new(count_text(report->summary.tasks_created).text);
    int64_t unfinished = report->summary.tasks_created;
    for (int fate = FATE_NONE + 1; fate < FATE_COUNT; fate++) {
        int64_t count = report->ledger->fate_counts[fate];
        unfinished -= count;
        if (count)
            g_string_append_printf(text, " · %s %s", name_of_fate((Fate)fate),
                                   count_text(count).text);
    }
    if (unfinished)
        g_string_append_printf(text, " · %s %s", _("unfinished"), count_text(unfinished).text);
    return g_string_free(text, FALSE);
}

static void print_pools(const Report *report)
{
    g_autoptr(Table) table = table_new("llrrrr");
    table_indent(table, 2);
    table_cells(table, (const char *[]){C_("column", "pool"), C_("column", "state"),
                                        C_("column", "workers"), C_("column", "at most"),
                                        C_("column", "queued"), C_("column", "completed"), NULL});
    for (int i = 0; i < report->header->pool_count; i++) {
        const PoolStats *pool = &report->summary.pools[i];
        table_cell(table, "%s", pool_label(&report->header->pools[i]));
        table_cell(table, "%s", run_state_name(pool->state));
        table_cell(table, "%d", pool->pool_size);
        table_cell(table, "%d", pool->largest_pool_size);
        table_cell(table, "%d", pool->queued);
        table_cell(table, "%s", count_text(pool->completed_task_count).text);
    }
    putchar('\n');
    table_print(table, stdout);
}

static void print_totals(const Report *report)
{
    const RunSummary *run = &report->summary;
    g_autofree char *outcomes = outcomes_text(report);
    g_autoptr(Table) table = table_new("ll");
    table_indent(table, 2);
    bool has_one_pool = report->header->pool_count == 1;
    if (has_one_pool) {
        table_cell(table, "%s", C_("report", "State"));
        table_cell(table, _("%s at %s"), run_state_name(run->pool.state),
                   seconds_text(run->time).text);
    } else {
        print_pools(report);
        table_cell(table, "%s", C_("report", "Time"));
        table_cell(table, "%s", seconds_text(run->time).text);
    }
    table_cell(table, "%s", C_("report", "Tasks"));
    table_cell(table, "%s", outcomes);
    if (has_one_pool) {
        table_cell(table, "%s", C_("report", "Workers"));
        table_cell(table, _("%d now · %d at most · %d created"), run->pool.pool_size,
                   run->pool.largest_pool_size, run->threads_created);
        table_cell(table, "%s", C_("report", "Queued"));
        table_cell(table, "%d", run->pool.queued);
    }
    putchar('\n');
    table_print(table, stdout);
    if (report->recorded)
        return;
    if (run->ending)
        output_print("\n%s\n", name_of_ending(run->ending));
    else if (!run->script_finished)
        output_print("\n%s\n",
                     _("A script never finished: it waits for something that cannot happen."));
}

static void print_figures(const Report *report)
{
    for (int i = 0; i < report->header->pool_count; i++) {
        // These would tell only of the few tasks that got through.
        if (performance_of(report->metrics->pools[i]).flaw == FLAW_DEADLOCK)
            continue;
        Figures figures = figures_of(report->metrics->pools[i]);
        if (report->header->pool_count > 1)
            output_print("\n%s", pool_label(&report->header->pools[i]));
        report_print_figures(&figures);
    }
}

void report_print_text(const Report *report)
{
    if (report->header->jdk != DEFAULT_JDK)
        output_print("jdk %d\n", report->header->jdk);
    for (int i = 0; i < report->header->pool_count; i++) {
        g_autofree char *pool = pool_spec_text(&report->header->pools[i]);
        output_print("%s\n", pool);
    }
    print_tasks(report);
    print_hooks(report);
    print_log(report);
    print_totals(report);
    if (report->header->has_load || report->summary.tasks_created >= MANY_TASKS)
        print_figures(report);
    report_print_diagnosis(&report->diagnosis, report->advice);
}

void report_print_step(const TraceHeader *header, StepNumber step, const Event *event)
{
    enum { STEP_WIDTH = 5, NAME_WIDTH = 6 };
    g_autofree char *words = narrate_event(header, event);
    ThreadName thread = header_thread_name(header, event->thread);
    output_print("%*u %*s  %-*s %-*s %s\n", STEP_WIDTH, step, TIME_WIDTH - 1,
                 seconds_text(event->time).text, table_pad(thread.text, NAME_WIDTH), thread.text,
                 STEP_NAME_WIDTH, site_name(event->step.site), words);
}
