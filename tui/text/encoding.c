#include "tui/text/encoding.h"

#include "tui/text/text.h"

#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

static const size_t INVALID = (size_t)-1, UNFINISHED = (size_t)-2;
static const char NEVER_IN_UTF8 = '\xFF';

static bool is_utf8 = true, is_unstated;
static bool converts_stdout, converts_stderr;

void encoding_use_locale(void)
{
    setlocale(LC_CTYPE, ""); // numbers stay in the C locale, for JSON's sake
    is_unstated = strcmp(setlocale(LC_CTYPE, NULL), "C") == 0;
    if (is_unstated)
        setlocale(LC_CTYPE, "C.UTF-8");
    is_utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    converts_stdout = !is_utf8 && isatty(STDOUT_FILENO);
    converts_stderr = !is_utf8 && isatty(STDERR_FILENO);
}

bool encoding_has_lines(void)
{
    return is_utf8 && !is_unstated;
}

static size_t encode(gunichar character, char bytes[MB_LEN_MAX])
{
    return wcrtomb(bytes, (wchar_t)character, &(mbstate_t){0});
}

bool encoding_has(gunichar character)
{
    return is_utf8 || encode(character, (char[MB_LEN_MAX]){0}) != INVALID;
}

bool encoding_has_chinese(void)
{
    return encoding_has(U'线');
}

void encoding_write(const char *text, FILE *out)
{
    bool converts = (out == stdout && converts_stdout) || (out == stderr && converts_stderr);
    if (!converts) {
        fputs(text, out);
        return;
    }
    while (*text) {
        gunichar character = (guchar)*text <= '~' ? (gunichar)*text++ : text_next(&text);
        char bytes[MB_LEN_MAX];
        size_t length = encode(character, bytes);
        if (length == INVALID)
            fwrite("??", 1, (size_t)text_char_width(character), out);
        else
            fwrite(bytes, 1, length, out);
    }
}

// False if the byte does not fit, and then the state starts afresh.
static bool read_byte(GString *text, char byte, mbstate_t *state)
{
    wchar_t character;
    size_t length = mbrtowc(&character, &byte, 1, state);
    if (length == INVALID) {
        *state = (mbstate_t){0};
        g_string_append_c(text, NEVER_IN_UTF8);
    } else if (length != UNFINISHED) {
        g_string_append_unichar(text, (gunichar)character);
    }
    return length != INVALID;
}

void encoding_read(GString *text, const char *bytes, size_t length, mbstate_t *state)
{
    if (is_utf8) {
        g_string_append_len(text, bytes, (gssize)length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        bool was_inside = !mbsinit(state);
        if (!read_byte(text, bytes[i], state) && was_inside)
            read_byte(text, bytes[i], state); // what cuts a character short may begin the next
    }
}
