// The lab's part of the readable report.
#include "tui/cli/reports/report.h"
#include "tui/narration/figure_words.h"
#include "tui/narration/finding_words.h"
#include "tui/narration/remedy_words.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"
#include "tui/text/text.h"
#include "tui/text/wrap.h"

enum { INDENT = 2, REMEDY_INDENT = 6 };

static void print_spread(const Figures *figures)
{
    g_autoptr(Table) table = table_new("lrrrr");
    table_indent(table, INDENT);
    table_cells(table, (const char *[]){"", C_("figure", "mean"), "p50", "p95", "p99", NULL});
    for (Figure figure = FIGURE_WAIT_MEAN; figure <= FIGURE_LATENCY_P99; figure++) {
        if (figure == FIGURE_WAIT_MEAN || figure == FIGURE_LATENCY_MEAN)
            table_cell(table, "%s",
                       figure == FIGURE_WAIT_MEAN ? C_("figure", "wait") : C_("figure", "latency"));
        table_cell(table, "%s", figure_text(figures, figure).text);
    }
    table_print(table, stdout);
}

void report_print_figures(const Figures *figures)
{
    static const Figure shown[] = {FIGURE_THROUGHPUT,  FIGURE_REJECTED_SHARE, FIGURE_CALLER_SHARE,
                                   FIGURE_ACTIVE_MEAN, FIGURE_QUEUE_PEAK,     FIGURE_CPU_USE,
                                   FIGURE_BLOCKED_MEAN};
    g_autoptr(Table) table = table_new("lr");
    table_indent(table, INDENT);
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        if (!figure_applies(figures, shown[i]))
            continue;
        table_cell(table, "%s", figure_label(shown[i]));
        table_cell(table, "%s", figure_text(figures, shown[i]).text);
    }
    output_print("\n");
    table_print(table, stdout);
    output_print("\n");
    print_spread(figures);
}

void report_print_paragraph(const char *lead, const char *text)
{
    int indent = text_width(lead);
    g_autofree char *wrapped = wrap_text(text, REPORT_WIDTH - indent, indent);
    output_print("%s%s\n", lead, wrapped);
}

static void print_remedy(const Finding *finding, const Remedy *remedy)
{
    g_auto(RemedyWords) words = remedy_words(finding, remedy);
    report_print_paragraph("  → ", words.text);
    if (words.row_count) {
        g_autoptr(Table) table = table_new("lrr");
        table_indent(table, REMEDY_INDENT);
        for (const RemedyRow *row = words.rows; row < words.rows + words.row_count; row++)
            table_cells(table,
                        (const char *[]){row->label, row->before.text, row->after.text, NULL});
        table_print(table, stdout);
        output_print("%s", *words.java ? "\n" : "");
    }
    g_auto(GStrv) lines = g_strsplit(words.java, "\n", 0);
    for (char **line = lines; *line && **line; line++)
        output_print("%*s%s\n", REMEDY_INDENT, "", *line);
}

void report_print_diagnosis(const Diagnosis *diagnosis, const Advice *advice)
{
    for (int i = 0; i < diagnosis->count; i++) {
        const Finding *finding = &diagnosis->findings[i];
        g_autofree char *evidence = finding_evidence(finding);
        g_autofree char *heading = finding_heading(finding);
        output_print("\n⚠ %s\n", heading);
        report_print_paragraph("  ", evidence);
        if (!diagnosis_shares_remedy(diagnosis, i))
            print_remedy(finding, advice ? advice_remedy(advice, finding) : NULL);
    }
}
