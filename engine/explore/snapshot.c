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
    uint32_t monitor_size;
    int thread_count;
    ThreadRecord threads[]; // then the monitor, then the heap
};

static StackImage *share_stack(Trial *trial, const ThreadRecord *record)
{
    StackImage *image = record->stack;
    if (!image) {
        size_t size = fiber_image_size(record->thread->stack);
        image = g_malloc(sizeof *image + size);
        *image = (StackImage){.size = (uint32_t)size};
        fiber_save(record->thread->stack, image->bytes);
        trial->bytes += size;
    }
    image->users++;
    return image;
}

static size_t heap_in_use(const Heap *heap)
{
    return (size_t)(heap->next - heap->start);
}

Snapshot *snapshot_take(Trial *trial)
{
    const RuntimeState *state = &trial->subject.runtime->state;
    size_t monitor = monitor_size(&trial->monitor), heap = heap_in_use(&state->heap);
    size_t size =
        sizeof(Snapshot) + (size_t)trial->thread_count * sizeof(ThreadRecord) + monitor + heap;
    Snapshot *snapshot = g_malloc(size);
    trial->bytes += size;
    memcpy(&snapshot->runtime, state, sizeof *state);
    snapshot->size = (uint32_t)size;
    snapshot->monitor_size = (uint32_t)monitor;
    snapshot->thread_count = trial->thread_count;
    for (int i = 0; i < trial->thread_count; i++) {
        snapshot->threads[i] = trial->threads[i];
        snapshot->threads[i].stack = share_stack(trial, &trial->threads[i]);
    }
    char *rest = (char *)(snapshot->threads + snapshot->thread_count);
    memcpy(rest, &trial->monitor, monitor);
    memcpy(rest + monitor, state->heap.start, heap);
    return snapshot;
}

void snapshot_restore(const Snapshot *snapshot, Trial *trial)
{
    const char *rest = (const char *)(snapshot->threads + snapshot->thread_count);
    const Heap *heap = &snapshot->runtime.heap;
    memcpy(&trial->subject.runtime->state, &snapshot->runtime, sizeof snapshot->runtime);
    memcpy(trial->threads, snapshot->threads,
           (size_t)snapshot->thread_count * sizeof(ThreadRecord));
    trial->thread_count = snapshot->thread_count;
    memcpy(&trial->monitor, rest, snapshot->monitor_size);
    memcpy(heap->start, rest + snapshot->monitor_size, heap_in_use(heap));
}

void snapshot_restore_stack(ThreadRecord *record)
{
    if (record->stack)
        fiber_restore(record->thread->stack, record->stack->bytes, record->stack->size);
    record->stack = NULL;
}

void snapshot_free(Snapshot *snapshot, Trial *trial)
{
    for (int i = 0; i < snapshot->thread_count; i++) {
        StackImage *image = snapshot->threads[i].stack;
        if (--image->users == 0) {
            trial->bytes -= image->size;
            g_free(image);
        }
    }
    trial->bytes -= snapshot->size;
    g_free(snapshot);
}
