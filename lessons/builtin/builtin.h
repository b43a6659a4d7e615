// The files compiled into the program, so that it runs from anywhere: all of lessons/ but its C,
// and the executors' C for the source pane. Paths are from the root of the tree, such as
// "lessons/content/examples/incident.pool". Everything here is constant data that needs no set-up.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path;
    const char *text; // ends with a NUL, which `size` does not count
    size_t size;
} BuiltinFile;

typedef struct {
    const BuiltinFile *files; // sorted by path
    size_t count;
} BuiltinFolder;

// NULL if there is no such file.
const BuiltinFile *builtin_find(const char *path);

// The files in a folder such as "lessons/content/course/en", and in the folders below it.
BuiltinFolder builtin_folder(const char *folder);

// The last part of the path: "incident.pool".
const char *builtin_name(const BuiltinFile *file);
