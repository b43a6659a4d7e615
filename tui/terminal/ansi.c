#include "tui/terminal/ansi.h"

#include "tui/text/glyphs.h"

enum { COLOURS = 256 };

static void append_style(GString *out, Style style)
{
    Look look = theme_look(style, COLOURS);
    g_string_append_printf(out, "\033[0%s%s%s", look.bold ? ";1" : "", look.underline ? ";4" : "",
                           look.reverse ? ";7" : "");
    if (look.foreground != COLOUR_DEFAULT)
        g_string_append_printf(out, ";38;5;%d", look.foreground);
    if (look.background != COLOUR_DEFAULT)
        g_string_append_printf(out, ";48;5;%d", look.background);
    g_string_append_c(out, 'm');
}

// The columns of row y that differ, in whole characters. With NULL for `before`, the whole row.
static ColumnSpan changed_span(const Canvas *canvas, const Canvas *before, int y)
{
    ColumnSpan span = {.end = canvas->width};
    if (!before)
        return span;
    const Cell *row = canvas_row(canvas, y);
    const Cell *old = canvas_row(before, y);
    while (span.start < span.end && cells_equal(row[span.start], old[span.start]))
        span.start++;
    while (span.start < span.end && cells_equal(row[span.end - 1], old[span.end - 1]))
        span.end--;
    if (span.start < span.end && row[span.start].character == CELL_TAIL)
        span.start--;
    return span;
}

void ansi_append_frame(GString *out, const Canvas *canvas, const Canvas *before)
{
    if (!before)
        g_string_append(out, "\033[0m\033[?25l\033[2J");
    Style style = ROLE_TEXT;
    for (int y = 0; y < canvas->height; y++) {
        ColumnSpan span = changed_span(canvas, before, y);
        if (span.start < span.end)
            g_string_append_printf(out, "\033[%d;%dH", y + 1, span.start + 1);
        for (int x = span.start; x < span.end; x++) {
            Cell cell = canvas_row(canvas, y)[x];
            if (cell.character == CELL_TAIL)
                continue;
            if (cell.style != style)
                append_style(out, cell.style);
            style = cell.style;
            g_string_append_unichar(out, glyphs_shown(cell.character));
        }
    }
    if (style != ROLE_TEXT)
        append_style(out, ROLE_TEXT);
}
