// Things that are due at some time, the earliest first: a binary heap in the run's memory. Each
// member keeps its own index, so any can be taken out. Starts zeroed.
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>
#include <stddef.h>

// Embed it in the member. From 1; 0 while it is in no heap.
typedef uint32_t HeapIndex;

typedef struct {
    Nanos deadline;
    uint64_t order; // decides between equal deadlines
    HeapIndex *member;
} HeapEntry;

typedef struct {
    HeapEntry *entries; // from index 1
    uint32_t count, room;
    bool is_top_vacant;
} DeadlineHeap;

void heap_add(DeadlineHeap *heap, HeapIndex *member, Nanos deadline, uint64_t order);
void heap_remove(DeadlineHeap *heap, HeapIndex *member);

// Takes the earliest out, but leaves its place for the next heap_add() to fill, which halves the
// work. The earliest and the count are wrong until then, or until heap_close_up().
static inline void heap_vacate_top(DeadlineHeap *heap)
{
    *heap->entries[1].member = 0;
    heap->is_top_vacant = true;
}

static inline void heap_close_up(DeadlineHeap *heap)
{
    if (heap->is_top_vacant)
        heap_remove(heap, &(HeapIndex){1});
    heap->is_top_vacant = false;
}

// NULL if it is empty.
static inline const HeapEntry *heap_earliest(const DeadlineHeap *heap)
{
    return heap->count ? &heap->entries[1] : NULL;
}

// FOREVER for index 0.
static inline Nanos heap_deadline(const DeadlineHeap *heap, HeapIndex index)
{
    return index ? heap->entries[index].deadline : FOREVER;
}

static inline bool heap_is_before(const HeapEntry *a, const HeapEntry *b)
{
    return a->deadline == b->deadline ? a->order < b->order : a->deadline < b->deadline;
}
