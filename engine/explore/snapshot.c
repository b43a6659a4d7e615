#include "engine/explore/snapshot.h"

#include "engine/runtime/fiber.h"
#include "engine/runtime/host.h"

#include <string.h>

struct StackImage {
    uint32_t users;
    uint32_t size;
    char bytes[];
};

struct Snapshot {
    RuntimeState runtime;
    uint32_t size;
    int thread_count;
    ThreadRecord threads[]; // then the monitor, then the arena
};

static StackImage *share_stack(SearchState *search, const ThreadRecord *record)
{
    StackImage *image = record->stack;
    if (!image) {
        size_t size = fiber_image_size(record->thread->stack);
        image = g_malloc(sizeof *image + size);
        *image = (StackImage){.size = (uint32_t)size};
        fiber_save(record->thread->stack, image->bytes);
        search->bytes += size;
    }
    image->users++;
    return image;
}

static size_t arena_in_use(const Arena *arena)
{
    return (size_t)(arena->next - arena->start);
}

Snapshot *snapshot_take(SearchState *search)
{
    const RuntimeState *state = &search->explored.runtime->state;
    size_t monitor = monitor_size(&search->monitor), arena = arena_in_use(&state->arena);
    size_t size =
        sizeof(Snapshot) + (size_t)search->thread_count * sizeof(ThreadRecord) + monitor + arena;
    Snapshot *snapshot = g_malloc(size);
    search->bytes += size;
    memcpy(&snapshot->runtime, state, sizeof *state);
    snapshot->size = (uint32_t)size;
    snapshot->thread_count = search->thread_count;
    for (int i = 0; i < search->thread_count; i++) {
        snapshot->threads[i] = search->threads[i];
        snapshot->threads[i].stack = share_stack(search, &search->threads[i]);
    }
    char *rest = (char *)(snapshot->threads + snapshot->thread_count);
    monitor_save(&search->monitor, rest);
    memcpy(rest + monitor, state->arena.start, arena);
    return snapshot;
}

void snapshot_restore(const Snapshot *snapshot, SearchState *search)
{
    const char *rest = (const char *)(snapshot->threads + snapshot->thread_count);
    const Arena *arena = &snapshot->runtime.arena;
    memcpy(&search->explored.runtime->state, &snapshot->runtime, sizeof snapshot->runtime);
    memcpy(search->threads, snapshot->threads,
           (size_t)snapshot->thread_count * sizeof(ThreadRecord));
    search->thread_count = snapshot->thread_count;
    monitor_load(&search->monitor, rest);
    memcpy(arena->start, rest + monitor_size(&search->monitor), arena_in_use(arena));
}

void snapshot_restore_stack(ThreadRecord *record)
{
    if (record->stack)
        fiber_restore(record->thread->stack, record->stack->bytes, record->stack->size);
    record->stack = NULL;
}

void snapshot_free(Snapshot *snapshot, SearchState *search)
{
    for (int i = 0; i < snapshot->thread_count; i++) {
        StackImage *image = snapshot->threads[i].stack;
        if (--image->users == 0) {
            search->bytes -= image->size;
            g_free(image);
        }
    }
    search->bytes -= snapshot->size;
    g_free(snapshot);
}
