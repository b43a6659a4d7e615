#include "engine/runtime/deadline_heap.h"

#include "engine/runtime/runtime.h"

enum { CACHED_ENTRIES = 4096 }; // about what the processor's cache holds

static void put(DeadlineHeap *heap, HeapIndex index, HeapEntry entry)
{
    heap->entries[index] = entry;
    *entry.member = index;
}

static inline void sift_up(DeadlineHeap *heap, HeapIndex index, HeapEntry entry)
{
    for (; index > 1 && heap_is_before(&entry, &heap->entries[index / 2]); index /= 2)
        put(heap, index, heap->entries[index / 2]);
    put(heap, index, entry);
}

void heap_add(DeadlineHeap *heap, HeapIndex *member, Nanos deadline, uint64_t order)
{
    if (heap->count + 1 >= heap->room)
        heap->entries = rt_grow(heap->entries, &heap->room, sizeof(HeapEntry));
    sift_up(heap, ++heap->count,
            (HeapEntry){.deadline = deadline, .order = order, .member = member});
}

// The gap sinks to the bottom and the last entry rises from there, which saves comparisons.
void heap_remove(DeadlineHeap *heap, HeapIndex *member)
{
    const HeapEntry *entries = heap->entries;
    HeapIndex gap = *member, last = heap->count--;
    *member = 0;
    if (gap == last)
        return;
    for (HeapIndex child; (child = 2 * gap) < last; gap = child) {
        if (last > CACHED_ENTRIES && 4 * child + 8 < last)
            for (HeapIndex ahead = 0; ahead < 8; ahead += 2)
                __builtin_prefetch(&entries[4 * child + ahead]);
        child += (child + 1 < last) & heap_is_before(&entries[child + 1], &entries[child]);
        put(heap, gap, entries[child]);
    }
    sift_up(heap, gap, entries[last]);
}
