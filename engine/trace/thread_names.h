// The names of a run's threads. The program's own are listed; the rest follow from their ids.
#pragma once

#include "engine/trace/pool_spec.h"

#include <glib.h>

typedef struct {
    GPtrArray *names; // by number
    GHashTable *ids;  // by name, in lower case
} ThreadNames;

typedef struct {
    char text[NAME_LIMIT * 4 + 16];
} ThreadName;

ThreadNames thread_names_new(void);
// The same list, for a second owner.
ThreadNames thread_names_share(const ThreadNames *names);
void thread_names_clear(ThreadNames *names);

// The name must be free.
ThreadId thread_names_add(ThreadNames *names, const char *name);

// main, w3, closer, you, you2, retry; and retry.2 for the second pool.
ThreadName thread_name(const ThreadNames *names, ThreadId thread);

// 0 if no thread could have that name. Letter case makes no difference.
ThreadId thread_named(const ThreadNames *names, const char *name);
