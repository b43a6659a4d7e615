#include "tui/text/text.h"

#include "tui/text/glyphs.h"

#include <string.h>

enum { REPLACEMENT = 0xFFFD, LONGEST_SEQUENCE = 4 };

static bool is_terminal_control(gunichar c)
{
    bool separates_or_reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return separates_or_reorders || g_unichar_iscntrl(c);
}

gunichar text_next_other(const char **text)
{
    const char *at = *text;
    if (*at == '\0')
        return 0;
    *text = at + 1;
    if (g_ascii_isspace(*at))
        return ' ';
    gunichar character = g_utf8_get_char_validated(at, LONGEST_SEQUENCE);
    if (!g_unichar_validate(character))
        return REPLACEMENT;
    *text = g_utf8_next_char(at);
    return is_terminal_control(character) ? REPLACEMENT : character;
}

int text_other_width(gunichar character)
{
    if (g_unichar_iswide(character))
        return 2;
    return g_unichar_iszerowidth(character) ? 0 : 1;
}

int text_width(const char *text)
{
    int width = 0;
    while (*text) {
        const char *start = text;
        while (g_ascii_isprint(*text))
            text++;
        width += (int)(text - start);
        if (*text)
            width += text_char_width(text_next(&text));
    }
    return width;
}

char *text_printable(const char *text)
{
    GString *printable = g_string_sized_new(strlen(text));
    while (*text) {
        if (*text == '\n' || g_ascii_isprint(*text))
            g_string_append_c(printable, *text++);
        else
            g_string_append_unichar(printable, glyphs_shown(text_next(&text)));
    }
    return g_string_free(printable, FALSE);
}

static bool contains_word(const char *text, const char *word, size_t length)
{
    char first = g_ascii_tolower(*word);
    for (; *text; text++) {
        if (g_ascii_tolower(*text) == first && g_ascii_strncasecmp(text, word, length) == 0)
            return true;
    }
    return false;
}

bool text_matches(const char *text, const char *filter)
{
    while (*(filter += strspn(filter, " "))) {
        size_t length = strcspn(filter, " ");
        if (!contains_word(text, filter, length))
            return false;
        filter += length;
    }
    return true;
}
