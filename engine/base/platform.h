// What differs between a terminal and a web page, for the few places that must know.
#pragma once

#include <stdbool.h>

typedef struct {
    bool has_threads;
    bool has_shell; // the user has a command line, folders and other programs, such as a JDK
    // Where there is no shell, this is how a file reaches the user.
    void (*download)(const char *name, const char *text);
} Platform;

extern const Platform platform;
