#include "lessons/builtin/builtin.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// Written by .build-aux/embed-files, sorted by path.
extern const BuiltinFile builtin_table[];
extern const size_t builtin_table_size;

static int compare_path(const void *path, const void *file)
{
    return strcmp(path, ((const BuiltinFile *)file)->path);
}

const BuiltinFile *builtin_find(const char *path)
{
    return bsearch(path, builtin_table, builtin_table_size, sizeof *builtin_table, compare_path);
}

static bool is_inside(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

BuiltinFolder builtin_folder(const char *folder)
{
    BuiltinFolder found = {0};
    for (size_t i = 0; i < builtin_table_size; i++) {
        if (is_inside(builtin_table[i].path, folder) && found.count++ == 0)
            found.files = &builtin_table[i];
    }
    return found;
}

const char *builtin_name(const BuiltinFile *file)
{
    return strrchr(file->path, '/') + 1;
}
