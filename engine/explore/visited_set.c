#include "engine/explore/visited_set.h"

#include <glib.h>

enum { FIRST_ROOM = 1024, GROWTH = 2 };

static uint64_t *slot_for(const VisitedSet *set, uint64_t fingerprint)
{
    size_t index = fingerprint & (set->room - 1);
    while (set->slots[index] && set->slots[index] != fingerprint)
        index = (index + 1) & (set->room - 1);
    return &set->slots[index];
}

static size_t capacity(const VisitedSet *set)
{
    return set->room / 4 * 3;
}

static void grow(VisitedSet *set)
{
    VisitedSet old = *set;
    set->room = MAX(FIRST_ROOM, GROWTH * old.room);
    set->slots = g_new0(uint64_t, set->room);
    for (size_t i = 0; i < old.room; i++)
        if (old.slots[i])
            *slot_for(set, old.slots[i]) = old.slots[i];
    visited_set_clear(&old);
}

bool visited_set_add(VisitedSet *set, uint64_t fingerprint)
{
    if (set->count == capacity(set))
        grow(set);
    uint64_t *slot = slot_for(set, fingerprint);
    if (*slot)
        return false;
    *slot = fingerprint;
    set->count++;
    return true;
}

void visited_set_clear(VisitedSet *set)
{
    g_free(set->slots);
}

size_t visited_set_bytes(const VisitedSet *set)
{
    bool grows_soon = set->count + FIRST_ROOM > capacity(set);
    return set->room * sizeof *set->slots * (grows_soon ? 1 + GROWTH : 1);
}
