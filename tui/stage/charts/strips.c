#include "tui/stage/charts/strips.h"

#include "tui/narration/figure_words.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <math.h>
#include <string.h>

enum {
    STRIP_ROWS = 3,    // the least: a title and two rows of curves
    TICK_COLUMNS = 7,  // the least between two labels on the time axis
    LATEST_PARTS = 30, // a rate is told over this part of the horizon
    LEAST_QUEUE_SCALE = 10,
    TITLE_GAPS = 2,
    GLYPH_AND_GAP = 2,
    LABEL_GAPS = 2,
    USUAL_VALUE = 6,
};

int strips_columns(const Strips *strips, int width)
{
    return MAX(width - 2 - (strips->hides_scale ? 0 : PLOT_GUTTER - 1), 1);
}

static int column_at(const Strips *strips, int columns, Nanos time)
{
    return (int)MIN((double)time / (double)strips->horizon * columns, columns - 1);
}

// Free it with g_free().
static double *sample(const Strips *strips, Chart chart, CurveKind curve, int columns)
{
    double *values = g_new(double, (size_t)columns);
    for (int x = 0; x < columns; x++) {
        Period period = period_part((Period){.to = strips->horizon}, x, columns);
        // A sliver of time holds too few tasks to tell a rate, so the last column reaches back.
        Nanos excess = MAX(period.to - strips->known, 0);
        Period known = {.from = MAX(period.from - excess, 0), .to = period.to - excess};
        values[x] =
            period.from < strips->known ? chart_value(strips->whole, chart, curve, known) : NAN;
    }
    return values;
}

static double highest_of(const Strips *strips, Chart chart, CurveKind curve, int columns)
{
    g_autofree double *values = sample(strips, chart, curve, columns);
    double highest = 0;
    for (int x = 0; x < columns; x++)
        highest = fmax(highest, values[x]);
    return highest;
}

void strips_measure(const Strips *strips, int width, double highest[CHART_COUNT])
{
    int columns = strips_columns(strips, width);
    for (Chart chart = 0; chart < CHART_COUNT; chart++) {
        if (!(strips->charts & 1U << chart))
            continue;
        double front = highest_of(strips, chart, CURVE_FRONT, columns);
        double back = highest_of(strips, chart, CURVE_BACK, columns);
        // One burst of offers must not flatten the throughput, so it may run off the top.
        if (chart == CHART_THROUGHPUT && front > 0)
            back = fmin(back, 2 * front);
        highest[chart] = fmax(highest[chart], fmax(front, back));
    }
}

typedef struct {
    CurveLook look;
    const char *glyph;
    ShortText value;
} Legend;

static int gather_legends(const Strips *strips, Chart chart, Legend legends[CURVE_COUNT])
{
    Period lately = {.from = MAX(strips->now - strips->horizon / LATEST_PARTS, 0),
                     .to = strips->now - 1};
    int count = 0;
    for (CurveKind nth = 0; nth < CURVE_COUNT; nth++) {
        // There may be room for the first only, which must be what the title names.
        CurveKind curve = chart == CHART_LATENCY ? CURVE_BACK - nth : nth;
        CurveLook look = chart_curve(chart, curve);
        if (!look.label)
            continue;
        double value = chart_latest(strips->past, chart, curve, lately);
        legends[count++] = (Legend){.look = look,
                                    .glyph = curve == CURVE_FRONT ? "▆" : "░",
                                    .value = amount_text(look.measure, value)};
    }
    return chart == CHART_QUEUE && metrics_backlog_is_queue(strips->whole) ? 1 : count;
}

static bool labels_fit(Chart chart, const Legend *legends, int count, int width)
{
    int needed = text_width(chart_title(chart)) + TITLE_GAPS;
    for (int i = 0; i < count; i++)
        needed += text_width(legends[i].look.label) + LABEL_GAPS + GLYPH_AND_GAP + USUAL_VALUE;
    return needed <= width;
}

// Where labels do not fit, the glyph alone says which curve a value belongs to. The values come
// before the title, which a frame beside the first can then do without.
static void draw_heading(Area row, const Strips *strips, Chart chart)
{
    Legend legends[CURVE_COUNT] = {0};
    int count = gather_legends(strips, chart, legends);
    bool has_labels = labels_fit(chart, legends, count, row.width);
    int title_room = row.width;
    for (int i = 0; i < count; i++)
        title_room -= text_width(legends[i].value.text) + GLYPH_AND_GAP;
    int usual =
        text_width(chart_title(chart)) + TITLE_GAPS + CURVE_COUNT * (GLYPH_AND_GAP + USUAL_VALUE);
    int x = 0;
    if (usual <= row.width || !strips->hides_scale)
        x = draw_textf(area_part(row, 0, 0, MAX(title_room, 0), 1), 0, 0, ROLE_TITLE, " %s",
                       chart_title(chart));
    x = area_put(row, x, 0, ROLE_TEXT, ' ');
    for (int i = 0; i < count; i++) {
        if (x + text_width(legends[i].value.text) + 1 > row.width)
            break;
        x = draw_text(row, x, 0, legends[i].look.style, legends[i].glyph);
        if (has_labels)
            x = draw_textf(row, x, 0, ROLE_DIM, " %s ", legends[i].look.label);
        x = draw_text(row, x, 0, STYLE_BOLD, legends[i].value.text);
        x = area_put(row, x, 0, ROLE_TEXT, ' ');
    }
    if (strips->click_title)
        area_on_click(row, strips->click_title, strips->self, (int)chart);
}

static void draw_moments(Area curves, const Strips *strips)
{
    int cursor = column_at(strips, curves.width, strips->now);
    for (int i = 0; i < strips->whole->mark_count; i++) {
        int x = column_at(strips, curves.width, strips->whole->marks[i].time);
        plot_rule(curves, x, ROLE_WARNING, U'┊');
    }
    if (column_at(strips, curves.width, strips->known) > cursor)
        plot_rule(curves, cursor, ROLE_KEY, U'│');
}

static void draw_curves(Area area, const Strips *strips, Chart chart, int columns)
{
    g_autofree double *front = sample(strips, chart, CURVE_FRONT, columns);
    g_autofree double *back = sample(strips, chart, CURVE_BACK, columns);
    CurveLook look = chart_curve(chart, CURVE_FRONT);
    // A queue of one or two should not look like a mountain.
    double least = chart == CHART_QUEUE ? LEAST_QUEUE_SCALE : 0;
    Plot plot = {.front = front,
                 .back = back,
                 .style = look.style,
                 .measure = look.measure,
                 .top = plot_top(look.measure, fmax(strips->highest[chart], least)),
                 .dimmed = columns - 1 - column_at(strips, columns, strips->now)};
    Area curves = area_take_right(&area, columns);
    if (!strips->hides_scale)
        plot_draw_scale(area, &plot);
    plot_draw_curves(curves, &plot);
    draw_moments(curves, strips);
    if (strips->click_curves)
        area_on_click(curves, strips->click_curves, strips->self, (int)chart);
}

// Whether these columns hold nothing but the frame.
static bool is_free(Area axis, int x, int width)
{
    const Cell *cells = canvas_row(axis.canvas, axis.y) + axis.x;
    for (int i = x; i < x + width; i++)
        if (i >= axis.width || (cells[i].style & STYLE_ROLE_MASK) == ROLE_WARNING)
            return false;
    return true;
}

static void draw_ticks(Area axis, const Strips *strips)
{
    double least = (double)strips->horizon * TICK_COLUMNS / axis.width;
    Nanos unit = least > (double)MINUTE / 3 ? MINUTE : SECOND;
    Nanos step = MAX((Nanos)(round_up_nicely(least / (double)unit) * (double)unit), 1);
    for (Nanos time = 0; time < strips->horizon; time = nanos_add(time, step)) {
        int x = column_at(strips, axis.width, time);
        ShortText label = time ? nanos_text(time) : (ShortText){"0"};
        if (is_free(axis, x, 1 + text_width(label.text)))
            draw_text(axis, draw_text(axis, x, 0, strips->border, "┴"), 0, ROLE_DIM, label.text);
    }
}

// Marks in one column share a ▲, and their words run on as far as the next one.
static void draw_marks(Area axis, const Strips *strips)
{
    const Metrics *metrics = strips->whole;
    int column = -1, x = 0;
    for (const Mark *mark = metrics->marks; mark < metrics->marks + metrics->mark_count; mark++) {
        const char *text = header_statement(metrics->header, mark->statement)->text;
        if (column_at(strips, axis.width, mark->time) != column) {
            column = column_at(strips, axis.width, mark->time);
            draw_repeat(axis, column, 0, strips->border, "─", MAX(x - column, 0));
            x = draw_text(axis, column, 0, ROLE_WARNING | STYLE_BOLD, "▲");
        }
        x = draw_text(axis, x, 0, ROLE_WARNING,
                      g_str_has_prefix(text, "set ") ? text + strlen("set ") : text);
        x = area_put(axis, x, 0, ROLE_WARNING, ' ');
    }
}

// Charts that have always been empty give way first, and what the callers feel stays longest.
static ChartSet charts_that_fit(const Strips *strips, int rows)
{
    static const Chart least_first[] = {CHART_CPU,        CHART_RESOURCE, CHART_THROUGHPUT,
                                        CHART_REJECTIONS, CHART_LATENCY,  CHART_QUEUE};
    static const Chart often_empty[] = {CHART_RESOURCE, CHART_REJECTIONS, CHART_QUEUE};
    ChartSet charts = strips->charts;
    int room = MAX(rows / STRIP_ROWS, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(often_empty) && __builtin_popcount(charts) > room; i++)
        if (strips->highest[often_empty[i]] == 0)
            charts &= ~(1U << often_empty[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(least_first) && __builtin_popcount(charts) > room; i++)
        charts &= ~(1U << least_first[i]);
    return charts;
}

// Whether the chart has two curves in any of the frames.
static bool paired_legends(const Strips *frames, int count, Chart chart,
                           Legend legends[CURVE_COUNT])
{
    for (int i = 0; i < count; i++)
        if (frames[i].charts & 1U << chart &&
            gather_legends(&frames[i], chart, legends) == CURVE_COUNT)
            return true;
    return false;
}

bool strips_need_key(const Strips *frames, int count, int width)
{
    for (Chart chart = 0; chart < CHART_COUNT; chart++) {
        Legend legends[CURVE_COUNT] = {0};
        if (paired_legends(frames, count, chart, legends) &&
            !labels_fit(chart, legends, CURVE_COUNT, width - 2))
            return true;
    }
    return false;
}

void strips_draw_key(Area row, const Strips *frames, int count)
{
    int x = 0;
    for (Chart chart = 0; chart < CHART_COUNT; chart++) {
        Legend legends[CURVE_COUNT] = {0};
        if (!paired_legends(frames, count, chart, legends))
            continue;
        if (x)
            x = draw_text(row, x, 0, ROLE_BORDER, "│ ");
        for (int i = 0; i < CURVE_COUNT; i++) {
            x = draw_text(row, x, 0, legends[i].look.style, legends[i].glyph);
            x = draw_textf(row, x, 0, ROLE_TEXT, "%s ", legends[i].look.label);
        }
    }
}

void strips_draw(Area area, const Strips *strips)
{
    if (area.height < STRIP_ROWS || area.width <= PLOT_GUTTER + 2)
        return;
    draw_box(area, strips->border, NULL);
    int columns = strips_columns(strips, area.width);
    Area axis = area_part(area_take_bottom(&area, 1), area.width - 1 - columns, 0, columns, 1);
    if (strips->now > strips->horizon)
        draw_right(axis, 0, ROLE_WARNING, " %s →", C_("chart", "idle"));
    draw_marks(axis, strips);
    draw_ticks(axis, strips);

    ChartSet charts = charts_that_fit(strips, area.height + 1);
    int count = __builtin_popcount(charts), left = count;
    for (Chart chart = 0; chart < CHART_COUNT; chart++) {
        if (!(charts & 1U << chart))
            continue;
        Area strip = area_take_top(&area, (area.height + left - 1) / left);
        Area heading = area_take_top(&strip, 1);
        if (left-- < count)
            draw_divider(heading, strips->border);
        draw_heading(area_inset(heading, 1, 0), strips, chart);
        draw_curves(area_inset(strip, 1, 0), strips, chart, columns);
    }
}
