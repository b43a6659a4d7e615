#include "tui/text/table.h"

#include "tui/text/encoding.h"
#include "tui/text/text.h"
#include "tui/text/wrap.h"

#include <string.h>

enum { GAP = 2, NARROWEST_WRAP = 24 };

struct Table {
    char *alignments;
    int column_count;
    int *widths;
    int indent;
    GPtrArray *cells; // NULL stands for a piece of a rule
};

Table *table_new(const char *columns)
{
    Table *table = g_new(Table, 1);
    *table = (Table){
        .alignments = g_strdup(columns),
        .column_count = (int)strlen(columns),
        .widths = g_new0(int, strlen(columns)),
        .cells = g_ptr_array_new_with_free_func(g_free),
    };
    return table;
}

void table_free(Table *table)
{
    g_ptr_array_unref(table->cells);
    g_free(table->widths);
    g_free(table->alignments);
    g_free(table);
}

void table_indent(Table *table, int indent)
{
    table->indent = indent;
}

void table_cell(Table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    int *width = &table->widths[table->cells->len % table->column_count];
    *width = MAX(*width, text_width(text));
    g_ptr_array_add(table->cells, text_printable(g_strdelimit(text, "\n", ' ')));
}

void table_cells(Table *table, const char *const *texts)
{
    for (; *texts; texts++)
        table_cell(table, "%s", *texts);
}

void table_rule(Table *table)
{
    for (int i = 0; i < table->column_count; i++)
        g_ptr_array_add(table->cells, NULL);
}

int table_pad(const char *text, int columns)
{
    return MAX(columns - text_width(text), 0) + (int)strlen(text);
}

static void append_cell(GString *row, const char *cell, char alignment, int width)
{
    int used = text_width(row->str);
    int room = MAX(PAGE_WIDTH - used, NARROWEST_WRAP);
    if (!cell) {
        for (int i = 0; i < (alignment == 'w' ? MIN(width, room) : width); i++)
            g_string_append_c(row, '-');
    } else if (alignment == 'w') {
        g_autofree char *wrapped = wrap_text(cell, room, used);
        g_string_append(row, wrapped);
    } else {
        g_string_append_printf(row, alignment == 'r' ? "%*s" : "%-*s", table_pad(cell, width),
                               cell);
    }
}

void table_print(const Table *table, FILE *out)
{
    g_autoptr(GString) row = g_string_new(NULL);
    for (guint i = 0; i < table->cells->len; i++) {
        int column = (int)(i % table->column_count);
        g_string_append_printf(row, "%*s", column == 0 ? table->indent : GAP, "");
        append_cell(row, table->cells->pdata[i], table->alignments[column], table->widths[column]);
        if (column == table->column_count - 1 || i == table->cells->len - 1) {
            encoding_write(g_strchomp(row->str), out);
            fputc('\n', out);
            g_string_truncate(row, 0);
        }
    }
}
