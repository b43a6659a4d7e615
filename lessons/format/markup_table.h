// A table within markup. Each row is a line: a bar, and then for each cell a tab, a sign for its
// alignment, and its text. The first row is the heading.
//
//     |\t<Queue\t>Room
//     |\t<`array(2)`\t>2
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { TABLE_MOST_COLUMNS = 16, TABLE_MOST_ROWS = 200 };

typedef enum { ALIGN_LEFT = '<', ALIGN_CENTRE = '^', ALIGN_RIGHT = '>' } Alignment;

typedef struct {
    int columns, rows;
    Alignment alignments[TABLE_MOST_COLUMNS];
    GPtrArray *cells;
} MarkupTable;

void markup_table_begin_row(GString *markup);
// The cell's text is appended after this, and must have no tab.
void markup_table_begin_cell(GString *markup, Alignment alignment);

bool markup_table_is_at(const char *line);
// Reads the table that begins here, and moves `*markup` to the line after it.
MarkupTable markup_table_read(const char **markup);
void markup_table_clear(MarkupTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MarkupTable, markup_table_clear)

static inline const char *markup_table_cell(const MarkupTable *table, int row, int column)
{
    return table->cells->pdata[row * table->columns + column];
}
