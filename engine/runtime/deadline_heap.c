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

// Of the two that begin at `child`, or the only one if that is `last`.
static inline HeapIndex earlier_child(const HeapEntry *entries, HeapIndex child, HeapIndex last)
{
    if (last > CACHED_ENTRIES && 4 * child + 8 < last)
        for (HeapIndex ahead = 0; ahead < 8; ahead += 2)
            __builtin_prefetch(&entries[4 * child + ahead]);
    return child == last ? child : child + heap_is_before(&entries[child + 1], &entries[child]);
}

static inline void fill_top(DeadlineHeap *heap, HeapEntry entry)
{
    const HeapEntry *entries = heap->entries;
    HeapIndex gap = 1;
    for (HeapIndex last = heap->count; 2 * gap <= last;) {
        HeapIndex child = earlier_child(entries, 2 * gap, last);
        if (heap_is_before(&entry, &entries[child]))
            break;
        put(heap, gap, entries[child]);
        gap = child;
    }
    put(heap, gap, entry);
    heap->is_top_vacant = false;
}

void heap_add(DeadlineHeap *heap, HeapIndex *member, Nanos deadline, uint64_t order)
{
    HeapEntry entry = {.deadline = deadline, .order = order};
    entry.member = member;
    if (heap->is_top_vacant) {
        fill_top(heap, entry);
        return;
    }
    if (heap->count + 1 >= heap->room)
        heap->entries = rt_grow(heap->entries, &heap->room, sizeof(HeapEntry));
    sift_up(heap, ++heap->count, entry);
}

// The gap sinks to the bottom and the last entry rises from there, which saves comparisons.
void heap_remove(DeadlineHeap *heap, HeapIndex *member)
{
    const HeapEntry *entries = heap->entries;
    HeapIndex gap = *member, last = heap->count--;
    *member = 0;
    if (gap == last)
        return;
    while (2 * gap < last) {
        HeapIndex child = earlier_child(entries, 2 * gap, last - 1);
        put(heap, gap, entries[child]);
        gap = child;
    }
    sift_up(heap, gap, entries[last]);
}
