#include "engine/base/source.h"

#include "engine/base/nanos.h"

#include <glib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

Place source_place(const char *text, const char *at)
{
    Place place = {.line = 1};
    const char *line = text;
    for (const char *byte = text; byte < at; byte++) {
        if (*byte == '\n') {
            place.line++;
            line = byte + 1;
        }
    }
    place.column = (int)g_utf8_strlen(line, at - line) + 1;
    return place;
}

char *source_decode(const char *bytes, size_t size, Problem *problem)
{
    return source_decode_up_to(bytes, size, SOURCE_SIZE_LIMIT, problem);
}

char *source_decode_up_to(const char *bytes, size_t size, size_t limit, Problem *problem)
{
    if (size > limit) {
        PROBLEM(problem, ((Place){1, 1}), N_("the file is larger than the limit of %s MiB"),
                number_text((int64_t)(limit >> 20)).text);
        return NULL;
    }
    const char *invalid;
    if (!g_utf8_validate_len(bytes, size, &invalid)) {
        PROBLEM(problem, source_place(bytes, invalid),
                N_("this is not UTF-8 text; save the file as UTF-8"));
        return NULL;
    }
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    GString *text = g_string_sized_new(size);
    for (size_t i = start; i < size; i++) {
        if (bytes[i] != '\r')
            g_string_append_c(text, bytes[i]);
        else if (i + 1 == size || bytes[i + 1] != '\n')
            g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

gunichar source_narrow_letter(gunichar letter)
{
    switch (letter) {
    case U'、':
        return ',';
    case U'。':
        return '.';
    case U'×':
        return 'x';
    case U'“':
    case U'”':
        return '"';
    case U'–':
    case U'—':
    case U'−':
        return '-';
    case U'\u200B':
    case U'\uFEFF':
        return ' ';
    default:
        break;
    }
    if (letter >= U'！' && letter <= U'～')
        return letter - U'！' + '!';
    return letter != '\n' && g_unichar_isspace(letter) ? ' ' : letter;
}

char *source_narrow(const char *text)
{
    GString *narrowed = g_string_sized_new(strlen(text));
    for (; *text; text = g_utf8_next_char(text)) {
        if (g_ascii_isprint(*text))
            g_string_append_c(narrowed, *text);
        else
            g_string_append_unichar(narrowed, source_narrow_letter(g_utf8_get_char(text)));
    }
    return g_string_free(narrowed, FALSE);
}
