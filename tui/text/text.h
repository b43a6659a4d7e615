// Text as a terminal shows it: how wide it is, and with nothing in it that a terminal would obey.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The slow halves of the two functions below.
gunichar text_next_other(const char **text);
int text_other_width(gunichar character);

// Reads one character and moves `*text` past it; 0 at the end. A tab or line break comes back as a
// space, and any other control character, direction override or invalid byte as U+FFFD.
static inline gunichar text_next(const char **text)
{
    return g_ascii_isprint(**text) ? (gunichar) * (*text)++ : text_next_other(text);
}

// Columns on screen: 2 for Chinese, 0 for a combining mark.
static inline int text_char_width(gunichar character)
{
    // Most of a frame is Latin, lines and blocks, which need no table.
    bool is_plain = character < U'\u0300' || (character >= U'─' && character <= U'▟');
    return is_plain ? 1 : text_other_width(character);
}

int text_width(const char *text);

// A copy fit to print: as text_next() reads it, but with line breaks kept and, in ASCII mode,
// glyphs replaced. Free it with g_free().
char *text_printable(const char *text);

// Whether each word of `filter` occurs in `text`, in any letter case.
bool text_matches(const char *text, const char *filter);
