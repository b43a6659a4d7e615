// English and Chinese. The catalogue is compiled in from tui/po/zh/*.po, so it needs no locale.
// The language can change between two frames: translate when drawing, and store only English.
//
// A .po file here is a list of entries with no header; `make untranslated FILES=…` prints the ones
// that are missing. A translation may reorder its arguments with %2$s and %1$d.
#pragma once

#include "engine/base/problem.h" // N_() marks a string that _() translates later
#include "lessons/builtin/language.h"

#include <stdbool.h>
#include <stdint.h>

#define _(english) i18n_translate(english)
// For a short word with several meanings: C_("verb", "queue"). NC_() marks one for _().
#define C_(context, english) i18n_translate(context "\004" english)
#define NC_(context, english) context "\004" english
// printf(P_("%d task", "%d tasks", count), count)
#define P_(one, many, count) i18n_plural(one, many, count)

const char *i18n_translate(const char *english) __attribute__((format_arg(1)));
const char *i18n_plural(const char *one, const char *many, int64_t count)
    __attribute__((format_arg(1), format_arg(2)));

Language i18n_language(void);
void i18n_set_language(Language language);
// The language of a code or locale name such as "zh_CN.UTF-8"; English unless it is Chinese.
Language i18n_language_named(const char *name);
// What LANGUAGE, LC_ALL, LC_MESSAGES and LANG ask for.
Language i18n_language_of_environment(void);

// The problem's message in the current language, without its place. Free it with g_free().
char *i18n_problem(const Problem *problem);

// "FILE:LINE:COLUMN: message", or "FILE: message" for the input as a whole.
char *i18n_problem_in(const char *path, const Problem *problem);
