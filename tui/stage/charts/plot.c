#include "tui/stage/charts/plot.h"

#include "tui/narration/figure_words.h"

#include <math.h>
#include <string.h>

enum {
    EIGHTHS = 8,
    EXACT_TOP_UP_TO = 20, // a scale of so few things ends at their very number
    KILO = 1000,
    MEGA = KILO * KILO,
    KILOS_FROM = 10 * KILO,
};

double plot_top(Measure measure, double highest)
{
    static const double steps[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10};
    static const double NOISE = 1.001;
    bool is_tally = measure == MEASURE_COUNT || measure == MEASURE_AVERAGE;
    if (measure == MEASURE_SHARE || highest <= 0)
        return 1;
    if (is_tally && highest <= EXACT_TOP_UP_TO)
        return ceil(highest / NOISE);
    double unit = pow(10, floor(log10(highest)));
    size_t step = 0;
    while (steps[step] * unit * NOISE < highest)
        step++;
    return steps[step] * unit;
}

// As short as the gutter needs: 250, 1.5k, 80%, 12ms.
static ShortText scale_text(Measure measure, double value)
{
    ShortText text = amount_text(measure == MEASURE_PER_SECOND ? MEASURE_AVERAGE : measure, value);
    bool is_plain = measure != MEASURE_MILLISECONDS && measure != MEASURE_SHARE;
    if (is_plain && value >= MEGA)
        g_snprintf(text.text, sizeof text.text, "%gM", value / MEGA);
    else if (is_plain && value >= KILOS_FROM)
        g_snprintf(text.text, sizeof text.text, "%gk", value / KILO);
    char *space = strchr(text.text, ' ');
    if (space)
        memmove(space, space + 1, strlen(space));
    return text;
}

void plot_draw_scale(Area gutter, const Plot *plot)
{
    Area axis = area_take_right(&gutter, 1);
    draw_fill(axis, ROLE_BORDER, "│");
    draw_text(axis, 0, 0, ROLE_BORDER, "┤");
    draw_right(gutter, 0, ROLE_DIM, "%s", scale_text(plot->measure, plot->top).text);
    if (gutter.height > 1) {
        draw_text(axis, 0, axis.height - 1, ROLE_BORDER, "┤");
        draw_right(gutter, gutter.height - 1, ROLE_DIM, "0");
    }
}

// However little, something shows.
static int eighths_of(double value, const Plot *plot, int rows)
{
    return value > 0 ? (int)CLAMP(round(value / plot->top * rows * EIGHTHS), 1, rows * EIGHTHS) : 0;
}

static void draw_cell(Area cell, Style style, int front, int back)
{
    static const gunichar blocks[] = U" ▁▂▃▄▅▆▇█";
    if (front > 0) {
        bool is_shaded = front < EIGHTHS && 2 * back > front + EIGHTHS;
        area_put(cell, 0, 0, style | (is_shaded ? STYLE_SHADED : 0), blocks[MIN(front, EIGHTHS)]);
    } else if (back >= EIGHTHS) {
        area_put(cell, 0, 0, ROLE_SHADE | STYLE_SHADED, U'░');
    } else if (back > 0) {
        area_put(cell, 0, 0, ROLE_SHADE, blocks[back]);
    }
}

void plot_draw_curves(Area curves, const Plot *plot)
{
    for (int x = 0; x < curves.width; x++) {
        int front = eighths_of(plot->front[x], plot, curves.height);
        int back = plot->back ? eighths_of(plot->back[x], plot, curves.height) : 0;
        Style style = x < curves.width - plot->dimmed ? plot->style : ROLE_DIM;
        for (int y = curves.height - 1; y >= 0; y--, front -= EIGHTHS, back -= EIGHTHS)
            draw_cell(area_part(curves, x, y, 1, 1), style, front, back);
    }
}

void plot_rule(Area curves, int x, Style style, gunichar glyph)
{
    for (int y = 0; y < curves.height && x >= 0 && x < curves.width; y++) {
        const Cell *cell = &canvas_row(curves.canvas, curves.y + y)[curves.x + x];
        if (cell->character == ' ' || (cell->style & STYLE_ROLE_MASK) == ROLE_SHADE)
            area_put(curves, x, y, style | (cell->style & STYLE_SHADED), glyph);
    }
}
