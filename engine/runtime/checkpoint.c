#include "engine/runtime/checkpoint.h"

#include "engine/base/sanitizers.h"
#include "engine/runtime/fiber.h"
#include "engine/runtime/host.h"

#include <glib.h>
#include <string.h>

enum { SHARED_PAGE_SIZE = 128 * 1024 };

struct Checkpoint {
    RuntimeState state;
    GPtrArray *blocks;  // the arena's, kept from being freed
    GHashTable *pages;  // by address, the GBytes that were there
    GHashTable *stacks; // by Fiber, the GBytes of its image
    size_t cost;
};

static GHashTable *table_of_bytes(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
}

static void save_page(Checkpoint *checkpoint, const Checkpoint *previous, char *page, size_t size)
{
    GBytes *bytes = previous ? g_hash_table_lookup(previous->pages, page) : NULL;
    if (bytes && memcmp(g_bytes_get_data(bytes, NULL), page, size) == 0) {
        g_bytes_ref(bytes);
    } else {
        bytes = g_bytes_new(page, size);
        checkpoint->cost += size;
    }
    g_hash_table_insert(checkpoint->pages, page, bytes);
}

static void save_block(Checkpoint *checkpoint, const Checkpoint *previous, ArenaBlock *block)
{
    g_ptr_array_add(checkpoint->blocks, arena_block_ref(block));
    ASAN_UNPOISON_MEMORY_REGION(block->bytes, block->size);
    for (size_t at = 0; at < block->size; at += SHARED_PAGE_SIZE)
        save_page(checkpoint, previous, block->bytes + at, MIN(SHARED_PAGE_SIZE, block->size - at));
}

static void save_stack(Checkpoint *checkpoint, Fiber *fiber)
{
    size_t size = fiber_image_size(fiber);
    void *image = g_malloc(size);
    fiber_save(fiber, image);
    g_hash_table_insert(checkpoint->stacks, fiber, g_bytes_new_take(image, size));
    checkpoint->cost += size;
}

Checkpoint *checkpoint_take(const Runtime *runtime, const Checkpoint *previous)
{
    const RuntimeState *state = &runtime->state;
    Checkpoint *checkpoint = g_new(Checkpoint, 1);
    *checkpoint =
        (Checkpoint){.blocks = g_ptr_array_new_with_free_func((GDestroyNotify)arena_block_unref),
                     .pages = table_of_bytes(),
                     .stacks = table_of_bytes()};
    memcpy(&checkpoint->state, state, sizeof *state);
    for (ListNode *link = state->arena.blocks.head; link; link = link->next)
        save_block(checkpoint, previous, arena_block_of(link));
    for (ListNode *link = state->living.head; link; link = link->next)
        save_stack(checkpoint, thread_of_living(link)->stack);
    return checkpoint;
}

static void restore_page(void *page, void *bytes, G_GNUC_UNUSED void *nothing)
{
    ASAN_UNPOISON_MEMORY_REGION(page, g_bytes_get_size(bytes));
    memcpy(page, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void restore_stack(void *fiber, void *image, G_GNUC_UNUSED void *nothing)
{
    fiber_restore(fiber, g_bytes_get_data(image, NULL), g_bytes_get_size(image));
}

void checkpoint_restore(const Checkpoint *checkpoint, Runtime *runtime)
{
    RuntimeState *state = &runtime->state;
    arena_release(&state->arena);
    memcpy(state, &checkpoint->state, sizeof *state);
    state->arena.blocks = (LinkedList){0};
    for (guint i = 0; i < checkpoint->blocks->len; i++)
        linked_list_append(&state->arena.blocks,
                           &arena_block_ref(checkpoint->blocks->pdata[i])->link);
    g_hash_table_foreach(checkpoint->pages, restore_page, NULL);
    g_hash_table_foreach(checkpoint->stacks, restore_stack, NULL);
    model_spare_all_but(runtime, checkpoint->stacks);
    runtime->stepper = NULL;
}

void checkpoint_free(Checkpoint *checkpoint)
{
    g_ptr_array_unref(checkpoint->blocks);
    g_hash_table_unref(checkpoint->pages);
    g_hash_table_unref(checkpoint->stacks);
    g_free(checkpoint);
}

size_t checkpoint_cost(const Checkpoint *checkpoint)
{
    return checkpoint->cost;
}

size_t checkpoint_estimate(const Runtime *runtime)
{
    size_t size = 0;
    for (ListNode *link = runtime->state.arena.blocks.head; link; link = link->next)
        size += arena_block_of(link)->size;
    return size;
}
