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

typedef struct {
    ListNode link;
    size_t size;
    int users; // the arena, and each checkpoint that may bring it back
    _Alignas(max_align_t) char bytes[];
} ArenaBlock;

static inline ArenaBlock *arena_block_of(ListNode *link)
{
    return CONTAINER_OF(link, ArenaBlock, link);
}

ArenaBlock *arena_block_ref(ArenaBlock *block);
void arena_block_unref(ArenaBlock *block);

void *arena_take(Arena *arena, size_t size);
void arena_give_back(Arena *arena, void *piece, size_t size);
void arena_release(Arena *arena);
