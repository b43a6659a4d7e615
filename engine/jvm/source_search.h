// Finds the user's source files, from the command line of `java` and the usual layouts.
#pragma once

// `path` is a class's package as folders, and then its file's name. The text is UTF-8, or NULL if
// no such file is found. Free with g_free.
char *source_search(const char *const *arguments, const char *path);
