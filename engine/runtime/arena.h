// A run's memory. It is freed all at once, since a run can be dropped in the middle of anything,
// and a small run's is one block that the explorer can copy. Starts zeroed.
#pragma once

#include "engine/base/linked_list.h"

#include <stdbool.h>

enum { ARENA_GRAIN = 8, ARENA_CLASSES = 32 };

typedef struct {
    void *spare[ARENA_CLASSES]; // freed pieces, by size
    char *start, *next, *end;   // of the newest block that pieces are cut from
    LinkedList blocks;
    bool is_copied; // by the explorer, which rules out poisoning
} Arena;

void *arena_take(Arena *arena, size_t size);
void arena_give_back(Arena *arena, void *piece, size_t size);
void arena_release(Arena *arena);
