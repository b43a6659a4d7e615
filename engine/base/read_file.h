// Reads the files and folders that the user has named.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

// The bytes of the file, or of standard input for "-", with a NUL after them; free with g_free().
// It stops one byte past SOURCE_SIZE_LIMIT, so that source_decode() refuses an endless input at
// once. NULL and a problem if the file cannot be read.
char *file_read(const char *path, size_t *size, Problem *problem);

enum { FILE_PROBE_SIZE = 2 << 20 };

// The same, where the limit depends on how the file begins: on up to FILE_PROBE_SIZE bytes.
char *file_read_up_to(const char *path, size_t (*limit_for)(const char *bytes, size_t size),
                      size_t *size, Problem *problem);

// Words an errno as the problem, and returns NULL.
char *file_refuse(Problem *problem, int error);

// In any letter case.
bool path_has_extension(const char *path, const char *extension);

// The names in a folder but for hidden files and READMEs, with 2 before 10. NULL if it cannot be
// read.
GPtrArray *folder_list(const char *folder);
