#include "tui/cli/reports/data.h"
#include "tui/cli/reports/report.h"

#include <stdio.h>

static void print_time(Nanos time)
{
    putchar(',');
    if (time != FOREVER)
        fputs(nanos_in_unit(time, MILLISECOND).text, stdout);
}

// A run with one pool and no named task keeps to the columns that it needs.
static bool has_names(const TraceHeader *header)
{
    return header->pool_count > 1 || header->has_task_names;
}

static void print_row(const Report *report, TaskId id)
{
    const TraceHeader *header = report->header;
    const TaskRow *row = ledger_row(report->ledger, id);
    static const char *const places[] = {
        [RAN_NOWHERE] = ",,", [RAN_ON_POOL] = ",pool,", [RAN_ON_CALLER] = ",caller,"};
    fputs(number_text(id).text, stdout);
    putchar(',');
    fputs(task_row_outcome(row), stdout);
    fputs(places[row->ran_on], stdout);
    if (row->thread)
        csv_print_text(header_thread_name(header, row->thread).text);
    print_time(row->offered);
    print_time(row->start);
    print_time(row->end);
    print_time(row->start == FOREVER ? FOREVER : row->start - row->offered);
    if (has_names(header)) {
        const char *name = task_name_in(report->task_names, id);
        putchar(',');
        csv_print_text(pool_label(&header->pools[row->pool]));
        putchar(',');
        csv_print_text(name ? name : "");
    }
    putchar('\n');
}

void report_print_csv(const Report *report)
{
    if (!report->ledger->rows) {
        csv_print_figure_names();
        putchar('\n');
        csv_print_figures(&report->figures, report->diagnosis.kinds);
        putchar('\n');
        return;
    }
    printf("id,outcome,ran_on,thread,offered_ms,start_ms,end_ms,wait_ms%s\n",
           has_names(report->header) ? ",pool,name" : "");
    flockfile(stdout);
    for (TaskId id = 1; id <= report->ledger->rows->len; id++)
        print_row(report, id);
    funlockfile(stdout);
}
