// Writing the user's files. A reader sees the old text or the new, never a part, and a write that
// fails leaves the old file as it was.
#pragma once

#include "engine/base/problem.h"

typedef enum { STORE_WRITTEN, STORE_NAME_TAKEN, STORE_FAILED } StoreResult;

// Makes a file that is not there yet. There is a problem only with STORE_FAILED.
StoreResult store_create(const char *path, const char *text, Problem *problem);

// Makes or replaces a file. A symbolic link and the file's permissions stay, and a read-only file
// is refused.
bool store_replace(const char *path, const char *text, Problem *problem);

// Replaces all from `offset` on, in place and with one write, which is quick however long the file
// is. If the disk is full, the file stays as it was.
bool store_replace_end(const char *path, size_t offset, const char *text, Problem *problem);

// Makes the folders that lead to this file, for the user alone.
bool store_make_folders(const char *path, Problem *problem);

// Where a file or folder of ours belongs in the XDG state folder. Free with g_free.
char *store_state_path(const char *name);
