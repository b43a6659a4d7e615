#include "lessons/format/markup_table.h"

#include <string.h>

void markup_table_begin_row(GString *markup)
{
    g_string_append(markup, markup->len ? "\n|" : "|");
}

void markup_table_begin_cell(GString *markup, Alignment alignment)
{
    g_string_append_printf(markup, "\t%c", alignment);
}

bool markup_table_is_at(const char *line)
{
    return line[0] == '|' && line[1] == '\t' &&
           (line[2] == ALIGN_LEFT || line[2] == ALIGN_CENTRE || line[2] == ALIGN_RIGHT);
}

static void read_row(MarkupTable *table, const char *line)
{
    g_auto(GStrv) cells = g_strsplit(line + strlen("|\t"), "\t", -1);
    int count = (int)g_strv_length(cells);
    if (table->rows++ == 0) {
        table->columns = MIN(count, TABLE_MOST_COLUMNS);
        for (int i = 0; i < table->columns; i++)
            table->alignments[i] = (Alignment)*cells[i];
    }
    for (int i = 0; i < table->columns; i++)
        g_ptr_array_add(table->cells,
                        g_utf8_make_valid(i < count && *cells[i] ? cells[i] + 1 : "", -1));
}

MarkupTable markup_table_read(const char **markup)
{
    MarkupTable table = {.cells = g_ptr_array_new_with_free_func(g_free)};
    while (markup_table_is_at(*markup)) {
        size_t length = strcspn(*markup, "\n");
        g_autofree char *line = g_strndup(*markup, length);
        read_row(&table, line);
        *markup += length + ((*markup)[length] == '\n');
    }
    return table;
}

void markup_table_clear(MarkupTable *table)
{
    g_ptr_array_unref(table->cells);
}
