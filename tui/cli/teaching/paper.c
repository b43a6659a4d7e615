#include "tui/cli/teaching/paper.h"

#include "lessons/format/markup_table.h"
#include "tui/text/text.h"

#include <string.h>

enum { WIDEST_PADDING = 60 };

static const char FENCE[] = "```";

// A line of markup as Markdown that has code and bold, but no link, image or HTML.
static void append_line(GString *out, const char *line)
{
    for (const char *at = line; *at; at++) {
        const char *code_end = *at == '`' && at[1] != '`' ? strchr(at + 1, '`') : NULL;
        if (code_end) {
            if (out->len && out->str[out->len - 1] == '`')
                g_string_append_c(out, ' ');
            g_string_append_len(out, at, code_end + 1 - at);
            at = code_end;
            continue;
        }
        bool is_escaped = *at == '\\' && g_ascii_ispunct(at[1]);
        at += is_escaped;
        // After a letter, a hyphen or a full stop starts no list, and a backslash would be litter.
        if (is_escaped && at > line + 1 && g_ascii_isalpha(at[-2]) && strchr("-.", *at))
            is_escaped = false;
        if (is_escaped || strchr("\\`<>[]&_~|$@", *at) || g_str_has_prefix(at, "://"))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

// The fence is longer than any run of backticks within, so the code cannot close it.
void paper_code(GString *out, const char *language, const char *code)
{
    g_autofree char *printable = g_strchomp(text_printable(code));
    size_t longest = 0;
    for (const char *at = printable; *at;) {
        size_t run = strspn(at, "`");
        longest = MAX(longest, run);
        at += MAX(run, 1);
    }
    g_autofree char *fence = g_strnfill(MAX(longest + 1, strlen(FENCE)), '`');
    g_string_append_printf(out, "%s%s\n%s\n%s\n", fence, language, printable, fence);
}

void paper_inline(GString *out, const char *before, const char *markup, const char *after)
{
    g_autofree char *printable = g_strdelimit(text_printable(markup), "\n", ' ');
    g_string_append(out, before);
    append_line(out, printable);
    g_string_append(out, after);
}

static char *cell_markdown(const char *markup)
{
    GString *cell = g_string_new(NULL);
    paper_inline(cell, "", markup, "");
    // In a table, a bar ends the cell even within code.
    g_string_replace(cell, "\\|", "|", 0);
    g_string_replace(cell, "|", "\\|", 0);
    return g_string_free(cell, FALSE);
}

static void append_table_rule(GString *out, const MarkupTable *table, const int *widths)
{
    for (int column = 0; column < table->columns; column++) {
        Alignment alignment = table->alignments[column];
        g_autofree char *dashes = g_strnfill((gsize)widths[column], '-');
        g_string_append_printf(out, "|%c%s%c", alignment == ALIGN_CENTRE ? ':' : '-', dashes,
                               alignment == ALIGN_LEFT ? '-' : ':');
    }
    g_string_append(out, "|\n");
}

// Padded, so that it reads as a table where the Markdown is printed as it is.
static void append_table(GString *out, const MarkupTable *table)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    int widths[TABLE_MOST_COLUMNS] = {0};
    for (int i = 0; i < table->rows * table->columns; i++) {
        char *cell = cell_markdown(table->cells->pdata[i]);
        widths[i % table->columns] =
            CLAMP(text_width(cell), widths[i % table->columns], WIDEST_PADDING);
        g_ptr_array_add(cells, cell);
    }
    for (int row = 0; row < table->rows; row++) {
        for (int column = 0; column < table->columns; column++) {
            const char *cell = cells->pdata[row * table->columns + column];
            int spare = MAX(widths[column] - text_width(cell), 0);
            int before = table->alignments[column] == ALIGN_RIGHT ? spare : 0;
            g_string_append_printf(out, "| %*s%s%*s ", before, "", cell, spare - before, "");
        }
        g_string_append(out, "|\n");
        if (row == 0)
            append_table_rule(out, table, widths);
    }
}

void paper_prose(GString *out, const char *markup)
{
    g_autoptr(GString) code = g_string_new(NULL);
    bool in_code = false;
    for (const char *at = markup; *at;) {
        if (!in_code && markup_table_is_at(at)) {
            g_auto(MarkupTable) table = markup_table_read(&at);
            append_table(out, &table);
            continue;
        }
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        at += strlen(line) + (at[strlen(line)] == '\n');
        if (g_str_has_prefix(line, FENCE)) {
            if (in_code)
                paper_code(out, "", code->str);
            in_code = !in_code;
            g_string_truncate(code, 0);
        } else if (in_code) {
            g_string_append_printf(code, "%s\n", line);
        } else {
            paper_inline(out, g_str_has_prefix(line, "# ") ? "##" : "", line, "\n");
        }
    }
    if (*markup)
        g_string_append_c(out, '\n');
}

void paper_item(GString *out, const char *markup)
{
    const char *end = strstr(markup, "\n\n");
    g_autofree char *opening = end ? g_strndup(markup, end - markup) : g_strdup(markup);
    bool is_table = markup_table_is_at(markup);
    paper_inline(out, "", is_table ? "" : opening, "\n");
    if (end || is_table) {
        g_string_append_c(out, '\n');
        paper_prose(out, is_table ? markup : end + strspn(end, "\n"));
    }
}
