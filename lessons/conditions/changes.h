// The tasks, or the threads, in the order in which steps have touched them. Whoever looks for one
// with some trait keeps a bookmark: none before it had the trait, and any that gains it is listed
// again. So "a task is failed" costs the same at each step, however many tasks there are.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GArray *ids;      // of TaskId or ThreadId
    uint64_t dropped; // bookmarks count these too
} Changes;

void changes_add(Changes *changes, uint32_t id);
// Empties the list, for the caller to add everyone once.
void changes_restart(Changes *changes);
// Whether a restart would be worth its cost.
bool changes_are_long(const Changes *changes, uint32_t population);
void changes_clear(Changes *changes);

// The id at the bookmark, which starts at 0 and is moved on with ++. 0 past the end.
uint32_t changes_at(const Changes *changes, uint64_t *bookmark);
