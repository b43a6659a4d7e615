#include "engine/export/line_break.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

// The lower, the better a place to break. Each open bracket adds NESTING.
enum { LIST, ARROW, BRACKET, CHAIN, NESTING, LAST_RESORT = 100 * NESTING, NO_BREAK = G_MAXINT };

int java_width(const char *code, size_t length)
{
    int width = 0;
    for (const char *at = code; at < code + length; at = g_utf8_next_char(at))
        width += (guchar)*at > '~' && g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
    return width;
}

// Of a break before `at`, which is not the first byte.
static int cost_of_break(const char *at, int depth, bool rest_fits)
{
    if (*at == ' ' && (at[-1] == ',' || at[-1] == ';') && at[1] != ')')
        return depth * NESTING + LIST;
    if (*at == ' ' && at[-1] == '>' && at[-2] == '-')
        return at[1] == '{' ? NO_BREAK : depth * NESTING + ARROW;
    if (*at == ' ' && at[-1] == '=')
        return rest_fits && depth == 0 ? LIST : LAST_RESORT;
    if (*at == '.' && g_ascii_isalpha(at[1]))
        return at[-1] == ')' ? depth * NESTING + CHAIN : LAST_RESORT + depth;
    if (at[-1] == '(' && *at != ')')
        return depth * NESTING + BRACKET;
    return NO_BREAK;
}

size_t java_line_break(const char *code, int room, int next_room)
{
    size_t length = strlen(code), best = length;
    int total = java_width(code, length);
    int least = NO_BREAK, depth = 0, width = 0;
    bool is_quoted = false;
    if (total <= room || g_str_has_prefix(code, "//"))
        return length;
    for (const char *at = code; *at && (width <= room || least == NO_BREAK);) {
        bool rest_fits = total - width - (*at == ' ') <= next_room;
        int cost = is_quoted || at == code ? NO_BREAK : cost_of_break(at, depth, rest_fits);
        if (cost != NO_BREAK && cost <= least) {
            least = cost;
            best = (size_t)(at - code);
        }
        is_quoted ^= *at == '"';
        if (!is_quoted)
            depth += (*at == '(') - (*at == ')');
        const char *next = *at == '\\' && at[1] ? at + 2 : g_utf8_next_char(at);
        width += java_width(at, (size_t)(next - at));
        at = next;
    }
    return best;
}
