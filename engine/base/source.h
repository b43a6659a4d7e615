// Text files as people save and type them: the one place where scenarios, lessons and imports are
// checked and tidied. Lines and columns keep their numbers.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

enum { SOURCE_SIZE_LIMIT = 1 << 20 };

// UTF-8 text with \n line ends and no byte-order mark, or NULL and a problem. Free with g_free.
char *source_decode(const char *bytes, size_t size, Problem *problem);

// The same under another limit, which is a whole number of MiB.
char *source_decode_up_to(const char *bytes, size_t size, size_t limit, Problem *problem);

// A copy in which the full-width letters, digits, spaces and punctuation of a Chinese keyboard,
// and tabs, are their ASCII forms. For code, not for prose. Free with g_free.
char *source_narrow(const char *text);
gunichar source_narrow_letter(gunichar letter);

// The place of `at` within `text`.
Place source_place(const char *text, const char *at);
