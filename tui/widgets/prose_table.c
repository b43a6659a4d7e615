// A table as rows of prose: columns as wide as their cells, or else wrapped to share the width.
#include "tui/text/text.h"
#include "tui/widgets/prose_internal.h"

#include <string.h>

enum { GAP = 2, NARROWEST = 2, UNWRAPPED = 1 << 16 };

static int total_within(const int *widths, int count, int limit)
{
    int total = GAP * (count - 1);
    for (int i = 0; i < count; i++)
        total += MIN(widths[i], limit);
    return total;
}

// The widest columns give way first.
static void measure(const MarkupTable *table, int room, int *widths)
{
    for (int column = 0; column < table->columns; column++) {
        widths[column] = NARROWEST;
        for (int row = 0; row < table->rows; row++) {
            g_autoptr(Prose) cell =
                prose_new_inline(markup_table_cell(table, row, column), 0, UNWRAPPED);
            widths[column] = MAX(widths[column], text_width(cell->text->str));
        }
    }
    int limit = MAX(room, NARROWEST);
    while (limit > NARROWEST && total_within(widths, table->columns, limit) > room)
        limit--;
    for (int column = 0; column < table->columns; column++)
        widths[column] = MIN(widths[column], limit);
}

static void repeat(Prose *prose, const char *glyph, int count, int marks)
{
    for (int i = 0; i < count; i++)
        prose_append(prose, glyph, strlen(glyph), marks);
}

static void end_row(Prose *prose, size_t start)
{
    ProseRow row = {.start = start, .end = prose->text->len};
    while (row.end > start && prose->text->str[row.end - 1] == ' ')
        row.end--;
    g_array_append_val(prose->rows, row);
}

static void append_cell_line(Prose *prose, const Prose *cell, int line, Alignment alignment)
{
    ProseRow row =
        line < prose_height(cell) ? g_array_index(cell->rows, ProseRow, line) : (ProseRow){0};
    g_autofree char *text = g_strndup(cell->text->str + row.start, row.end - row.start);
    int spare = cell->width - text_width(text);
    int before = alignment == ALIGN_RIGHT ? spare : alignment == ALIGN_CENTRE ? spare / 2 : 0;
    repeat(prose, " ", before, 0);
    for (size_t i = row.start; i < row.end; i++)
        prose_append(prose, cell->text->str + i, 1, cell->marks->str[i]);
    repeat(prose, " ", spare - before + GAP, 0);
}

static void add_row(Prose *prose, const MarkupTable *table, int row, const int *widths)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func((GDestroyNotify)prose_free);
    int height = 1;
    for (int column = 0; column < table->columns; column++) {
        Prose *cell = prose_new_inline(markup_table_cell(table, row, column),
                                       row == 0 ? MARK_BOLD : 0, widths[column]);
        height = MAX(height, prose_height(cell));
        g_ptr_array_add(cells, cell);
    }
    for (int line = 0; line < height; line++) {
        size_t start = prose->text->len;
        for (int column = 0; column < table->columns; column++)
            append_cell_line(prose, cells->pdata[column], line, table->alignments[column]);
        end_row(prose, start);
    }
}

void prose_add_table(Prose *prose, const MarkupTable *table)
{
    int widths[TABLE_MOST_COLUMNS] = {0};
    measure(table, prose->width, widths);
    add_row(prose, table, 0, widths);
    size_t start = prose->text->len;
    for (int column = 0; column < table->columns; column++) {
        repeat(prose, "─", widths[column], MARK_RULE);
        repeat(prose, " ", GAP, 0);
    }
    end_row(prose, start);
    for (int row = 1; row < table->rows; row++)
        add_row(prose, table, row, widths);
}
