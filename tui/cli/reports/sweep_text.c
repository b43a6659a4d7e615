#include "tui/cli/reports/report.h"
#include "tui/cli/reports/sweep.h"
#include "tui/narration/figure_words.h"
#include "tui/stage/charts/plot.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"
#include "tui/text/text.h"

#include <math.h>

enum { COLUMNS = 70, THROUGHPUT_ROWS = 8, LATENCY_ROWS = 5, TABLE_ROWS = 11, TICKS = 5 };

static ShortText value_text(const Sweep *sweep, const SweepPoint *point)
{
    if (sweep_varies_time(sweep))
        return nanos_text(llround(point->value * (double)MILLISECOND));
    ShortText text;
    g_ascii_formatd(text.text, sizeof text.text, "%.10g", point->value);
    return text;
}

char *sweep_setting_text(const Sweep *sweep, const SweepPoint *point)
{
    return g_strdup_printf("%s=%s", sweep_parameter_name(sweep),
                           point->choice ? point->choice : value_text(sweep, point).text);
}

static int index_of(const Sweep *sweep, const SweepPoint *point)
{
    return (int)(point - sweep_point(sweep, 0));
}

// The points share the columns evenly.
static int column_of(const Sweep *sweep, int index)
{
    return (2 * index + 1) * COLUMNS / (2 * sweep_count(sweep));
}

// Its figures tell only of the few tasks that got through.
static bool broke_down(const SweepPoint *point)
{
    return point->flaw >= FLAW_DEADLOCK;
}

static void draw_figure(Area area, const Sweep *sweep, Figure figure)
{
    double values[COLUMNS], highest = 0;
    for (int x = 0; x < COLUMNS; x++) {
        int index = (2 * x + 1) * sweep_count(sweep) / (2 * COLUMNS);
        const SweepPoint *point = sweep_point(sweep, index);
        values[x] = broke_down(point) ? 0 : point->figures.of[figure];
        highest = MAX(highest, values[x]);
    }
    Measure measure = figure_measure(figure);
    draw_textf(area_take_top(&area, 1), PLOT_GUTTER, 0, ROLE_TEXT, "%s%s", figure_label(figure),
               measure == MEASURE_PER_SECOND ? " /s" : "");
    Plot plot = {.front = values, .measure = measure, .top = plot_top(measure, highest)};
    plot_draw_scale(area_take_left(&area, PLOT_GUTTER), &plot);
    plot_draw_curves(area, &plot);
    const SweepPoint *knee = sweep_knee(sweep);
    if (knee)
        plot_rule(area, column_of(sweep, index_of(sweep, knee)), ROLE_TEXT, U'┊');
}

static void draw_axis(Area area, const Sweep *sweep)
{
    draw_text(area, PLOT_GUTTER - 1, 0, ROLE_TEXT, "└");
    area_take_left(&area, PLOT_GUTTER);
    draw_repeat(area, 0, 0, ROLE_TEXT, "─", COLUMNS);
    for (int i = 0; i < sweep_count(sweep); i++)
        if (sweep_point(sweep, i)->flaw)
            draw_text(area, column_of(sweep, i), 0, ROLE_TEXT, "✗");
    for (int tick = 0, free_from = 0; tick < TICKS; tick++) {
        int index = tick * (sweep_count(sweep) - 1) / (TICKS - 1), x = column_of(sweep, index);
        ShortText label = value_text(sweep, sweep_point(sweep, index));
        int width = text_width(label.text), from = CLAMP(x - width / 2, 0, area.width - width);
        if (from < free_from)
            continue;
        if (!sweep_point(sweep, index)->flaw)
            draw_text(area, x, 0, ROLE_TEXT, "┬");
        free_from = draw_text(area, from, 1, ROLE_TEXT, label.text) + 1;
    }
    const SweepPoint *knee = sweep_knee(sweep);
    if (knee)
        draw_text(area, column_of(sweep, index_of(sweep, knee)), 0, ROLE_TEXT, "▲");
    draw_centered(area, 2, ROLE_TEXT, "%s", sweep_parameter_name(sweep));
}

static void print_plots(const Sweep *sweep)
{
    enum { TITLES_AND_GAP = 3, AXIS_ROWS = 3 };
    g_autoptr(Canvas) canvas = canvas_new(PLOT_GUTTER + COLUMNS, THROUGHPUT_ROWS + LATENCY_ROWS +
                                                                     TITLES_AND_GAP + AXIS_ROWS);
    Area area = canvas_area(canvas);
    draw_axis(area_take_bottom(&area, AXIS_ROWS), sweep);
    draw_figure(area_take_top(&area, THROUGHPUT_ROWS + 1), sweep, FIGURE_THROUGHPUT);
    draw_figure(area_take_bottom(&area, LATENCY_ROWS + 1), sweep, FIGURE_LATENCY_P99);
    g_autofree char *text = canvas_text(canvas);
    output_print("%s\n\n", g_strchomp(text));
}

static bool has_row(const Sweep *sweep, int index)
{
    int last = sweep_count(sweep) - 1;
    int stride = (int)round_up_nicely(MAX((double)last / (TABLE_ROWS - 1), 1));
    int phase = sweep_point(sweep, 0)->value == 1 ? 1 : 0; // 1, 20, 40 rather than 1, 21, 41
    return sweep->has_choices || index == 0 || index == last || (index + phase) % stride == 0;
}

static const char *mark_of(const SweepPoint *point, const SweepPoint *knee)
{
    static const char *const flaws[] = {[FLAW_LOSES_TASKS] = N_("✗ loses tasks"),
                                        [FLAW_DEADLOCK] = N_("✗ deadlock"),
                                        [FLAW_OUT_OF_MEMORY] = N_("✗ out of memory")};
    if (point->flaw)
        return _(flaws[point->flaw]);
    return point == knee ? _("← knee") : "";
}

static int count_flawed(const Sweep *sweep)
{
    int count = 0;
    for (int i = 0; i < sweep_count(sweep); i++)
        count += sweep_point(sweep, i)->flaw != FLAW_NONE;
    return count;
}

static void print_table(const Sweep *sweep)
{
    const Figure columns[] = {FIGURE_THROUGHPUT, FIGURE_REJECTED_SHARE, FIGURE_WAIT_MEAN,
                              FIGURE_LATENCY_P99,
                              sweep_sizing(sweep).cpus ? FIGURE_CPU_USE : FIGURE_ACTIVE_MEAN};
    // The mark of a flaw takes the room of the last figure.
    size_t shown = G_N_ELEMENTS(columns) - (count_flawed(sweep) > 0);
    const SweepPoint *knee = sweep_knee(sweep);
    g_autoptr(Table) table = table_new(shown < G_N_ELEMENTS(columns) ? "rrrrrl" : "rrrrrrl");
    table_indent(table, 2);
    table_cell(table, "%s", sweep_parameter_name(sweep));
    for (size_t i = 0; i < shown; i++)
        table_cell(table, "%s", figure_label(columns[i]));
    table_cell(table, "%s", "");
    for (int index = 0; index < sweep_count(sweep); index++) {
        const SweepPoint *point = sweep_point(sweep, index);
        if (point != knee && !has_row(sweep, index))
            continue;
        table_cell(table, "%s", point->choice ? point->choice : value_text(sweep, point).text);
        for (size_t i = 0; i < shown; i++)
            table_cell(table, "%s",
                       broke_down(point) ? "-" : figure_text(&point->figures, columns[i]).text);
        table_cell(table, "%s", mark_of(point, knee));
    }
    table_print(table, stdout);
    output_print("\n");
}

static char *knee_text(const Sweep *sweep)
{
    const SweepPoint *knee = sweep_knee(sweep), *plateau = sweep_point(sweep, sweep_plateau(sweep));
    g_autofree char *setting = sweep_setting_text(sweep, knee ? knee : plateau);
    ShortText throughput = figure_text(&(knee ? knee : plateau)->figures, FIGURE_THROUGHPUT);
    if (knee == plateau)
        return g_strdup_printf(
            _("The knee is at %s: there throughput reaches %s, and stops rising."), setting,
            throughput.text);
    if (knee)
        return g_strdup_printf(_("The knee is at %s: the first value that gives the best "
                                 "throughput, %s, and loses no task."),
                               setting, throughput.text);
    if (sweep_levels_off(sweep))
        return g_strdup_printf(_("No knee to recommend: throughput stops rising at %s, where it "
                                 "reaches %s, but that run loses tasks."),
                               setting, throughput.text);
    if (count_flawed(sweep) == sweep_count(sweep))
        return g_strdup(_("No knee to recommend: every run loses tasks, deadlocks or runs out of "
                          "memory."));
    if (plateau->flaw)
        return g_strdup(_("No knee to recommend: the run with the best throughput loses tasks."));
    return g_strdup(sweep_plateau(sweep) == 0
                        ? _("No knee: the first value already gives the best throughput.")
                        : _("No knee: throughput is still rising at the end of this range."));
}

static void print_sizing(Sizing sizing)
{
    ShortText computes = time_text((Nanos)sizing.task.computes);
    ShortText sleeps = time_text((Nanos)sizing.task.sleeps);
    output_print("  %s\n", _("threads = cores × utilisation × (1 + wait/compute)"));
    if (isnan(sizing.to_fill_processors))
        output_print("    %s\n", _("needs a `cpus N` line, and tasks with a `cpu` action"));
    else
        output_print("    = %d × 100%% × (1 + %s / %s) = %s\n", sizing.cpus, sleeps.text,
                     computes.text, amount_text(MEASURE_AVERAGE, sizing.to_fill_processors).text);
    ShortText length = time_text((Nanos)task_length(sizing.task));
    if (!isnan(sizing.to_use_up_resource)) {
        g_autofree char *rule =
            g_strdup_printf(_("threads to use up \"%s\" = permits × a task's length / time held"),
                            sizing.resource.name);
        output_print("  %s\n    = %d × %s / %s = %s\n", rule, sizing.resource.permits, length.text,
                     time_text((Nanos)sizing.task.holds).text,
                     amount_text(MEASURE_AVERAGE, sizing.to_use_up_resource).text);
    }
    if (isnan(sizing.to_keep_up))
        return;
    output_print("  %s\n", _("threads to keep up = arrivals × a task's length"));
    output_print("    = %s × %s = %s\n", amount_text(MEASURE_PER_SECOND, sizing.arrivals).text,
                 length.text, amount_text(MEASURE_AVERAGE, sizing.to_keep_up).text);
}

static bool grows_past_core(const Sweep *sweep)
{
    const SweepPoint *first = sweep_point(sweep, 0);
    bool is_tuned = sweep->pool == 0 && sweep->scenario->autotune.most;
    return sweep->parameter == PARAMETER_CORE && !is_tuned &&
           first->figures.of[FIGURE_LARGEST_POOL] > first->value + 1;
}

static void print_which_pool(const Sweep *sweep)
{
    const char *another = pool_label(&sweep->scenario->pools[sweep->pool == 0]);
    g_autofree char *text =
        g_strdup_printf(_("These are the figures of the pool %s. To sweep another, put its name "
                          "first, as in %s.threads=1..8."),
                        pool_label(sweep_pool(sweep)), another);
    report_print_paragraph("", text);
    output_print("\n");
}

void sweep_print_text(const Sweep *sweep)
{
    if (sweep->scenario->pool_count > 1)
        print_which_pool(sweep);
    if (sweep_is_curve(sweep))
        print_plots(sweep);
    print_table(sweep);
    g_autofree char *knee = knee_text(sweep);
    if (sweep_is_curve(sweep))
        report_print_paragraph(sweep_knee(sweep) ? "▲ " : "  ", knee);
    if (grows_past_core(sweep))
        report_print_paragraph(
            "  ",
            _("With a small core the pool still grows towards max. To vary both, sweep threads."));
    if (sweep_is_curve(sweep))
        output_print("\n");
    print_sizing(sweep_sizing(sweep));
}
