#include "tui/cli/teaching/csv_reader.h"

#include "engine/base/source.h"

#include <string.h>

CsvReader csv_reader_start(const char *text, const char *column)
{
    g_autofree char *pattern = g_strdup_printf("^.*?\\b%s\\b.*", column);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (g_regex_match(regex, text, 0, &match))
        g_match_info_fetch_pos(match, 0, &start, NULL);
    const char *separator = strpbrk(text + start, ",;\t");
    return (CsvReader){
        .text = text, .at = text + start, .separator = *(separator ? separator : ",")};
}

static bool read_quoted(CsvReader *reader, GString *cell, Problem *problem)
{
    const char *opening = reader->at;
    while (*reader->at == '"') {
        const char *closing = strchr(reader->at + 1, '"');
        if (!closing)
            return PROBLEM(problem, source_place(reader->text, opening),
                           N_("this quotation mark is never closed"));
        const char *from = reader->at + (reader->at == opening); // a doubled one stands for itself
        g_string_append_len(cell, from, closing - from);
        reader->at = closing + 1;
    }
    return true;
}

GPtrArray *csv_read_row(CsvReader *reader, Problem *problem)
{
    if (!*reader->at)
        return NULL;
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (bool goes_on = true; goes_on;) {
        g_autoptr(GString) cell = g_string_new(NULL);
        reader->at += strspn(reader->at, " ");
        if (!read_quoted(reader, cell, problem))
            return NULL;
        size_t length = strcspn(reader->at, (char[]){reader->separator, '\n', '\0'});
        g_string_append_len(cell, reader->at, (gssize)length);
        g_ptr_array_add(cells, g_strdup(g_strstrip(cell->str)));
        reader->at += length;
        goes_on = *reader->at == reader->separator;
        reader->at += *reader->at != '\0';
    }
    return g_steal_pointer(&cells);
}
