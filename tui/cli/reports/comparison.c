#include "tui/cli/reports/comparison.h"

#include "engine/scenario/format.h"
#include "tui/cli/reports/data.h"
#include "tui/cli/reports/report.h"
#include "tui/narration/figure_words.h"
#include "tui/narration/finding_words.h"
#include "tui/narration/names.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"
#include "tui/text/text.h"

enum { LABEL_COLUMNS = 20, FIGURE_COLUMNS = 10, GAP = 2 };
enum { MOST_SIDE_BY_SIDE = (PAGE_WIDTH - LABEL_COLUMNS) / (FIGURE_COLUMNS + GAP) };

// The table has one for each pool of each run.
typedef struct {
    const ComparedRun *run;
    int number; // of the run, from 1
    const PoolSpec *pool;
    Figures figures;
} Column;

static GArray *columns_of(const ComparedRun *runs, int count)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
    for (int i = 0; i < count; i++) {
        for (int pool = 0; pool < runs[i].scenario->pool_count; pool++) {
            Column column = {.run = &runs[i],
                             .number = i + 1,
                             .pool = &runs[i].scenario->pools[pool],
                             .figures = figures_of(runs[i].metrics->pools[pool])};
            g_array_append_val(columns, column);
        }
    }
    return columns;
}

static void add_row(Table *table, const Column *columns, int count, Figure figure)
{
    bool applies = false;
    for (int i = 0; i < count; i++)
        applies |= figure_applies(&columns[i].figures, figure);
    if (!applies)
        return;
    table_cell(table, "%s", figure_label(figure));
    for (int i = 0; i < count; i++)
        table_cell(table, "%s", figure_text(&columns[i].figures, figure).text);
}

static void print_verdict(const ComparedRun *compared)
{
    output_print("%s\n", compared->name);
    for (int i = 0; i < compared->scenario->pool_count; i++) {
        g_autofree char *pool = pool_spec_text(&compared->scenario->pools[i]);
        report_print_paragraph("  ", pool);
    }
    if (error_of_ending(compared->ending, compared->scenario->jdk))
        report_print_paragraph("  ✗ ", name_of_ending(compared->ending));
    for (int i = 0; i < compared->diagnosis.count; i++) {
        g_autofree char *heading = finding_heading(&compared->diagnosis.findings[i]);
        output_print("  ⚠ %s\n", heading);
    }
    if (!compared->diagnosis.count)
        output_print("  ✓ %s\n", _("No trouble found"));
}

static bool names_fit(const Column *columns, int count)
{
    int width = LABEL_COLUMNS;
    for (int i = 0; i < count; i++)
        width += GAP + MAX(text_width(columns[i].run->name), FIGURE_COLUMNS);
    return width <= PAGE_WIDTH;
}

static void print_table(const Column *columns, int count, bool is_numbered, bool names_pools)
{
    g_autofree char *alignments = g_strnfill((gsize)count + 1, 'r');
    alignments[0] = 'l';
    g_autoptr(Table) table = table_new(alignments);
    table_cell(table, "%s", "");
    for (int i = 0; i < count; i++) {
        if (is_numbered)
            table_cell(table, "[%d]", columns[i].number);
        else
            table_cell(table, "%s", columns[i].run->name);
    }
    if (names_pools) {
        table_cell(table, "%s", C_("column", "pool"));
        for (int i = 0; i < count; i++)
            table_cell(table, "%s", pool_label(columns[i].pool));
    }
    table_rule(table);
    for (int row = 0; row < KEY_FIGURE_COUNT; row++)
        add_row(table, columns, count, key_figures[row]);
    table_print(table, stdout);
}

void comparison_print_text(const ComparedRun *runs, int count)
{
    g_autoptr(GArray) all = columns_of(runs, count);
    const Column *columns = &g_array_index(all, Column, 0);
    int total = (int)all->len;
    bool is_numbered = !names_fit(columns, total);
    for (int first = 0; first < total; first += MOST_SIDE_BY_SIDE) {
        if (first > 0)
            output_print("\n");
        print_table(columns + first, MIN(total - first, MOST_SIDE_BY_SIDE), is_numbered,
                    total > count);
    }
    for (int i = 0; i < count; i++) {
        output_print("\n");
        if (is_numbered)
            output_print("[%d] ", i + 1);
        print_verdict(&runs[i]);
    }
}

void comparison_print_json(const ComparedRun *runs, int count)
{
    json_t *array = json_array();
    for (const ComparedRun *run = runs; run < runs + count; run++) {
        g_autofree char *pool = pool_spec_text(&run->scenario->pools[0]);
        json_array_append_new(array,
                              json_pack("{ss ss so so ss*}", "name", run->name, "pool", pool,
                                        "metrics", json_of_figures(&run->figures), "findings",
                                        json_of_diagnosis(&run->diagnosis, run->advice), "error",
                                        error_of_ending(run->ending, run->scenario->jdk)));
    }
    json_print(json_pack("{so}", "runs", array));
}

void comparison_print_csv(const ComparedRun *runs, int count)
{
    fputs("name,", stdout);
    csv_print_figure_names();
    putchar('\n');
    for (int i = 0; i < count; i++) {
        csv_print_text(runs[i].name);
        putchar(',');
        csv_print_figures(&runs[i].figures, runs[i].diagnosis.kinds);
        putchar('\n');
    }
}
