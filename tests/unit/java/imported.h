// Assertions on what an import gives.
#pragma once

#include "tests/support/test.h"

// Of a file in the folder `imports`. Free with g_free.
char *import_case_path(const char *name);

// The scenario; fails the test on a problem. Free with g_free.
char *imported(const char *text);

// Its `pool` line is this one, in each of the forms in which people save a file.
void assert_imports_as(const char *text, const char *pool_line);

// Its unknown options are just these, as in "core, max".
void assert_import_unknown(const char *text, const char *options);

// Its comments say this, wherever their lines break.
void assert_import_says(const char *text, const char *words);

// `complaint` is a part of "LINE:COLUMN: message".
void assert_import_refused(const char *text, const char *complaint);
