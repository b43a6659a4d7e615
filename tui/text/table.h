// Columns for plain output, aligned by their width on screen. Cells are made safe to print.
//
//     g_autoptr(Table) table = table_new("rl");
//     table_cell(table, "%d", id);
//     table_cell(table, "%s", outcome);
//     table_print(table, stdout);
//
// A table holds all of its cells. For millions of rows, print fixed widths with table_pad().
#pragma once

#include <glib.h>
#include <stdio.h>

enum { PAGE_WIDTH = 80 }; // that plain output keeps to

typedef struct Table Table;

// One letter for each column: l or r for its alignment. The last may be w, to wrap at PAGE_WIDTH.
Table *table_new(const char *columns);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

// Spaces before each row.
void table_indent(Table *table, int indent);
// Adds the next cell. A new row begins when the last is full.
void table_cell(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Adds a cell for each text. The list ends with NULL.
void table_cells(Table *table, const char *const *texts);
// Adds a row of dashes, as under a heading.
void table_rule(Table *table);
void table_print(const Table *table, FILE *out);

// The width to give printf's %*s or %-*s so that `text` fills `columns` on screen.
int table_pad(const char *text, int columns);
