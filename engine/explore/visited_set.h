// A set of fingerprints, none of them 0, at 8 bytes a slot. Starts zeroed.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t *slots;
    size_t room, count;
} VisitedSet;

// False if it was there already.
bool visited_set_add(VisitedSet *set, uint64_t fingerprint);
void visited_set_clear(VisitedSet *set);

// The most that it may need for its next few additions, growth included.
size_t visited_set_bytes(const VisitedSet *set);
