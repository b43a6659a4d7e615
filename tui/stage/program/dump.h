// A thread dump at the cursor, before it is fitted to a pane. Threads with the same stack are one
// entry. Like jstack, it lists no virtual threads.
#pragma once

#include "tui/stage/program/printout.h"

typedef struct {
    const ThreadView *first, *last; // NULL for DestroyJavaVM
    int count;
    bool is_daemon;
    char *state;   // as it follows "java.lang.Thread.State: "; NULL for a carrier that is in use
    char *blocker; // the class of what it is parked on, or NULL
    GArray *lines; // of PrintedLine
} DumpEntry;

// Of DumpEntry: the first `most`, the program's own threads first. `left_out` counts the threads
// beyond those. Free with g_array_unref.
GArray *dump_entries(Sheet *sheet, int most, int *left_out);
