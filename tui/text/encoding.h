// All text is UTF-8 inside the program, in files and in pipes. Only a terminal speaks the locale's
// encoding, and UTF-8 where the locale states none, as in most containers.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>

// Until this is called, the terminal is taken to speak UTF-8.
void encoding_use_locale(void);

// Whether lines and blocks are sure to be drawn well.
bool encoding_has_lines(void);
bool encoding_has(gunichar character);
// Simplified Chinese, that is, which Big5 lacks.
bool encoding_has_chinese(void);
// What to say if it does not, which only English can.
#define ENCODING_LACKS_CHINESE \
    "Chinese needs an installed locale that can show it. Try LC_ALL=C.UTF-8 poolscope --lang zh"

// As fputs(), but a terminal gets its own encoding, with a "?" in each column of a character that
// this lacks. It allocates nothing.
void encoding_write(const char *text, FILE *out);

// Appends a terminal's bytes to `text` as UTF-8. `state` keeps a character that is unfinished, and
// an invalid one stays invalid.
void encoding_read(GString *text, const char *bytes, size_t length, mbstate_t *state);
