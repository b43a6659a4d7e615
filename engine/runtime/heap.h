// A run's memory. It is freed all at once, since a run can be dropped in the middle of anything,
// and a small run's is one block that the explorer can copy. Starts zeroed.
#pragma once

#include "engine/runtime/chain.h"

#include <stdbool.h>

enum { HEAP_GRAIN = 8, HEAP_CLASSES = 32 };

typedef struct {
    void *spare[HEAP_CLASSES]; // freed pieces, by size
    char *start, *next, *end;  // of the newest block that pieces are cut from
    Chain blocks;
    bool is_copied; // by the explorer, which rules out poisoning
} Heap;

void *heap_take(Heap *heap, size_t size);
void heap_give_back(Heap *heap, void *piece, size_t size);
void heap_release(Heap *heap);
