// Breaks the lines that would not fit beside their notes, where a programmer would.
#include "tui/stage/source/source_snippet.h"
#include "tui/text/text.h"

enum { CONTINUATION = 4, LEAST_PIECE = 8 };

// The last space that leaves the first part within the width, by preference before an operator or
// after a comma or bracket. NULL if there is none.
static const char *break_in(const char *code, int width)
{
    const char *start = code + strspn(code, " "), *any = NULL, *good = NULL;
    const char *last = g_utf8_offset_to_pointer(code, CLAMP(width, 0, g_utf8_strlen(code, -1)));
    for (const char *at = start + 1; at <= last && *at; at++) {
        if (*at != ' ' || !at[1])
            continue;
        any = at;
        if (at - start >= LEAST_PIECE && (strchr("&|?:", at[1]) || strchr(",)=;", at[-1])))
            good = at;
    }
    return good ? good : any;
}

static const char *keep(Snippet *snippet, char *text)
{
    g_ptr_array_add(snippet->written, text);
    return text;
}

void snippet_wrap(Snippet *snippet, int width)
{
    for (int i = 0, indent = 0, last_piece = NO_ROW; i < (int)snippet->rows->len; i++) {
        SnippetRow *row = snippet_row(snippet, i);
        int room = width - (row->note ? text_width(row->note) + 1 : 0);
        const char *at = text_width(row->code) > room ? break_in(row->code, room) : NULL;
        if (i != last_piece)
            indent = (int)strspn(row->code, " ") + CONTINUATION;
        if (!at || at - row->code <= indent)
            continue;
        SnippetRow rest = {.code = keep(snippet, g_strdup_printf("%*s%s", indent, "", at + 1)),
                           .struck = row->struck};
        row->code = keep(snippet, g_strndup(row->code, (size_t)(at - row->code)));
        g_array_insert_val(snippet->rows, last_piece = i + 1, rest);
        snippet->taken += snippet->taken > i;
        snippet->next += snippet->next > i;
    }
}
