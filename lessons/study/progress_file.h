// The progress file: JSON with a format number, shared by every running copy. It is changed only
// under a lock, and as a tree, so fields that this release does not know stay as they are.
#pragma once

#include "engine/base/problem.h"

#include <jansson.h>

enum { PROGRESS_FORMAT = 1 };

typedef void ProgressEdit(json_t *root);

typedef struct {
    json_t *root;    // never NULL; the caller takes it over
    char *set_aside; // where a damaged file has been moved to, or NULL; free with g_free
    Problem problem; // why the file could not be read or written
} ProgressFile;

ProgressFile progress_file_read(void);

// Reads, edits and writes. The edit is made to `root` even if it cannot be saved.
ProgressFile progress_file_update(ProgressEdit *edit);
