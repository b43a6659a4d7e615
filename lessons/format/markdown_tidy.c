#include "lessons/format/markdown_tidy.h"

#include "engine/base/source.h"

#include <stdbool.h>
#include <string.h>

// md4c does not see the end of a block in a fence that has a tab after it.
static void drop_trailing_blanks(GString *text, size_t start)
{
    while (text->len > start && strchr(" \t", text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
}

// Markdown's own marks at the start of a line, and the spaces among them, as md4c knows them.
static char *narrow_marks(const char *text, size_t start)
{
    GString *result = g_string_new_len(text, (gssize)start);
    g_autofree char *narrowed = source_narrow(text + start);
    bool in_lead = true;
    text += start;
    for (const char *plain = narrowed; *plain; plain = g_utf8_next_char(plain)) {
        gunichar typed = g_utf8_get_char(text);
        bool is_mark = strchr(" #>-`", *plain) && typed != U'—' && typed != U'–';
        if (typed == '\n')
            drop_trailing_blanks(result, start);
        in_lead = typed == '\n' || (in_lead && is_mark);
        g_string_append_unichar(result, in_lead && typed != '\t' ? (gunichar)*plain : typed);
        text = g_utf8_next_char(text);
    }
    drop_trailing_blanks(result, start);
    return g_string_free(result, FALSE);
}

// Such as |---|--:|
static bool is_table_rule(const char *line)
{
    size_t length = strspn(line, "|-: >");
    return (line[length] == '\n' || !line[length]) && memchr(line, '|', length) &&
           memchr(line, '-', length);
}

// Unlike GitHub, md4c wants three dashes under a heading, and an empty line above it. A carriage
// return is an empty line to md4c, and none to our count of lines.
static char *tidy_tables(const char *text, size_t start)
{
    GString *result = g_string_new_len(text, (gssize)start);
    bool in_code = false, follows_row = false;
    for (const char *line = text + start, *next; *line; line = next) {
        next = line + strcspn(line, "\n");
        next += *next == '\n';
        const char *lead = line + strspn(line, " >");
        in_code ^= strspn(lead, "`") >= 3 || strspn(lead, "~") >= 3;
        bool is_row = !in_code && memchr(line, '|', (size_t)(next - line));
        if (is_row && !follows_row && is_table_rule(next)) {
            g_string_append_len(result, line, lead - line);
            g_string_append(result, " \r");
        }
        bool is_rule = follows_row && is_table_rule(line);
        for (const char *at = line; at < next; at++) {
            if (is_rule && *at == '-')
                g_string_append(result, "--");
            g_string_append_c(result, *at);
        }
        follows_row = is_row;
    }
    return g_string_free(result, FALSE);
}

char *markdown_tidy(const char *text, size_t start)
{
    g_autofree char *narrowed = narrow_marks(text, start);
    return tidy_tables(narrowed, start);
}
