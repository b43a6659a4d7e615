#include "engine/runtime/arena.h"

#include "engine/base/sanitizers.h"

#include <glib.h>
#include <string.h>

enum { BLOCK_SIZE = 64 * 1024 };

// Zeroed by the system, so that the part of a large block that is never used costs nothing.
static char *new_block(Arena *arena, size_t size)
{
    ArenaBlock *block = g_malloc0(sizeof *block + size);
    block->size = size;
    block->users = 1;
    linked_list_append(&arena->blocks, &block->link);
    return block->bytes;
}

ArenaBlock *arena_block_ref(ArenaBlock *block)
{
    block->users++;
    return block;
}

void arena_block_unref(ArenaBlock *block)
{
    if (--block->users == 0)
        g_free(block);
}

static size_t class_of(size_t size)
{
    return (size - 1) / ARENA_GRAIN;
}

static void *cut(Arena *arena, size_t size)
{
    if ((size_t)(arena->end - arena->next) < size) {
        size_t room = MAX(size, BLOCK_SIZE);
        arena->start = arena->next = new_block(arena, room);
        arena->end = arena->start + room;
    }
    arena->next += size;
    return arena->next - size;
}

void *arena_take(Arena *arena, size_t size)
{
    if (size == 0)
        return NULL;
    size_t class = class_of(size), rounded = (class + 1) * ARENA_GRAIN;
    if (class >= ARENA_CLASSES)
        return arena->is_copied ? memset(cut(arena, rounded), 0, size) : new_block(arena, size);
    char *piece = arena->spare[class];
    if (piece) {
        ASAN_UNPOISON_MEMORY_REGION(piece, rounded);
        memcpy(&arena->spare[class], piece, sizeof(void *));
    } else {
        piece = cut(arena, rounded);
    }
    return memset(piece, 0, rounded);
}

void arena_give_back(Arena *arena, void *piece, size_t size)
{
    if (!piece)
        return;
    size_t class = class_of(size);
    if (class < ARENA_CLASSES) {
        memcpy(piece, &arena->spare[class], sizeof(void *));
        arena->spare[class] = piece;
        if (!arena->is_copied)
            ASAN_POISON_MEMORY_REGION(piece, (class + 1) * ARENA_GRAIN);
    } else if (!arena->is_copied) {
        ArenaBlock *block = CONTAINER_OF(piece, ArenaBlock, bytes);
        linked_list_remove(&block->link);
        arena_block_unref(block);
    }
}

void arena_release(Arena *arena)
{
    for (ListNode *link = arena->blocks.head, *next; link; link = next) {
        next = link->next;
        arena_block_unref(arena_block_of(link));
    }
}
