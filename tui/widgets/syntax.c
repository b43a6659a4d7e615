#include "tui/widgets/syntax.h"

#include "tui/terminal/draw.h"
#include "tui/text/text.h"

#include <string.h>

static bool is_among(const char *const *words, const char *word, size_t length)
{
    for (; *words; words++)
        if (**words == *word && strlen(*words) == length && memcmp(*words, word, length) == 0)
            return true;
    return false;
}

static bool is_keyword(const char *word, size_t length)
{
    static const char *const keywords[] = {
        "bool",   "boolean", "break",     "catch",        "const", "continue", "else",
        "for",    "if",      "int",       "long",         "new",   "return",   "sizeof",
        "static", "throw",   "protected", "synchronized", "try",   "void",     "while",
        "public", "finally", "throws",    "instanceof",   NULL,
    };
    return is_among(keywords, word, length);
}

static bool is_literal(const char *word, size_t length)
{
    static const char *const literals[] = {"true", "false", "null", NULL};
    bool has_small_letter = false;
    for (const char *letter = word; letter < word + length; letter++)
        has_small_letter |= g_ascii_islower(*letter) || (guchar)*letter > '~';
    return g_ascii_isdigit(*word) || !has_small_letter || is_among(literals, word, length);
}

static Style style_of_word(const char *word, size_t length)
{
    if (is_keyword(word, length))
        return ROLE_KEYWORD;
    if (word[length] == '(')
        return ROLE_CALL;
    if (is_literal(word, length))
        return ROLE_LITERAL;
    return g_ascii_isupper(*word) ? ROLE_TYPE : ROLE_TEXT;
}

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (guchar)byte > '~';
}

static bool opens_comment(const char *code, const char *at)
{
    if (at[0] == '/')
        return at[1] == '*' || at[1] == '/';
    return at[0] == '*' && at[1] == ' ' && at == code + strspn(code, " ");
}

static const char *end_of_string(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

void syntax_draw(Area row, const char *code)
{
    Area room = row;
    if (text_width(code) > row.width)
        draw_text(area_take_right(&room, 1), 0, 0, ROLE_DIM, "…");
    int x = 0;
    for (const char *at = code; *at && x < room.width;) {
        const char *end = at;
        Style style = ROLE_TEXT;
        while (is_in_word(*end))
            end++;
        if (end > at) {
            style = style_of_word(at, (size_t)(end - at));
        } else if (opens_comment(code, at)) {
            style = ROLE_COMMENT;
            end = at + strlen(at);
        } else if (*at == '"') {
            style = ROLE_LITERAL;
            end = end_of_string(at);
        } else {
            end++;
            while (*end && !is_in_word(*end) && *end != '"' && *end != '/' && *end != '*')
                end++;
        }
        x = area_put_text(room, x, 0, style, &at, end);
        if (at < end)
            return;
    }
}
