#include "tui/text/wrap.h"

#include "tui/text/line_breaks.h"
#include "tui/text/text.h"

#include <string.h>

// Of an overflowing line, only its last words are looked at, since Unicode's rules are slow.
enum { BYTES_LOOKED_BACK = 24 };

static bool is_unit_of_time(const char *text)
{
    size_t length = strspn(text, "mins");
    bool is_unit = (length == 1 && *text == 's') || (length == 2 && strncmp(text, "ms", 2) == 0) ||
                   (length == 3 && strncmp(text, "min", 3) == 0);
    return is_unit && !g_ascii_isalnum(text[length]);
}

// Unicode would allow a break inside "--json", "-1", "300/s" or "0.5 s".
static bool splits_a_word(const char *text, size_t at)
{
    bool after_dash = text[at - 1] == '-' && (at < 2 || !g_ascii_isalpha(text[at - 2]));
    bool after_sign = strchr("/!?|", text[at - 1]) != NULL;
    bool after_number = at >= 2 && text[at - 1] == ' ' && g_ascii_isdigit(text[at - 2]);
    return ((after_dash || after_sign) && g_ascii_isgraph(text[at])) ||
           (after_number && is_unit_of_time(text + at));
}

// The last place after `from`, and up to `at`, where a line may begin. 0 if there is none.
static size_t last_break(const char *text, size_t from, size_t at)
{
    const char *end = text + at;
    text_next(&end);
    size_t length = (size_t)(end - text) - from;
    g_autofree bool *may_begin = g_new(bool, length);
    line_breaks_find(text + from, length, may_begin);
    for (; at > from; at--) {
        if (may_begin[at - from] && !splits_a_word(text, at))
            return at;
    }
    return 0;
}

// Where to break the line that begins at `start`, and has no room for the character at `at`.
static size_t break_line(const char *text, size_t start, size_t at)
{
    size_t near = at - MIN(at - start, BYTES_LOOKED_BACK);
    while (near > start && (text[near] == ' ' || text[near - 1] != ' '))
        near--;
    size_t found = last_break(text, near, at);
    if (!found && near > start)
        found = last_break(text, start, at);
    return found ? found : at;
}

// Where the line after the one at `start` begins.
static size_t fill_line(const char *text, size_t start, int width)
{
    int used = 0;
    const char *next = text + start;
    while (*next) {
        size_t at = next - text;
        if (*next == '\n')
            return at + 1;
        gunichar character = text_next(&next);
        used += text_char_width(character);
        if (used > width && character != ' ' && at > start)
            return break_line(text, start, at);
    }
    return next - text;
}

GArray *wrap_lines(const char *text, int width)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(WrappedLine));
    size_t start = 0;
    do {
        size_t next = fill_line(text, start, width);
        WrappedLine line = {.start = start, .end = next};
        while (line.end > start && g_ascii_isspace(text[line.end - 1]))
            line.end--;
        g_array_append_val(lines, line);
        start = next;
    } while (text[start]);
    return lines;
}

char *wrap_text(const char *text, int width, int indent)
{
    g_autoptr(GArray) lines = wrap_lines(text, width);
    GString *wrapped = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++) {
        WrappedLine line = g_array_index(lines, WrappedLine, i);
        if (i > 0)
            g_string_append_printf(wrapped, "\n%*s", line.end > line.start ? indent : 0, "");
        g_string_append_len(wrapped, text + line.start, (gssize)(line.end - line.start));
    }
    return g_string_free(wrapped, FALSE);
}
