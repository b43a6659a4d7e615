// Folds many small values into a hash.
#pragma once

#include "engine/base/random.h"
#include "engine/trace/fields.h"

#include <glib.h>

// Shifts the value into the low bits, so that a word of flags costs one mix.
static inline uint64_t pack(uint64_t packed, unsigned bits, uint64_t value)
{
    return packed << bits | value;
}

static inline uint64_t hash_parts(uint64_t hash, const int64_t *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = hash_mix(hash, (uint64_t)parts[i]);
    return hash;
}

#define HASH_PARTS(hash, ...) \
    hash_parts(hash, (int64_t[]){__VA_ARGS__}, G_N_ELEMENTS(((int64_t[]){__VA_ARGS__})))

// Of the values that the event reports.
static inline uint64_t hash_values(const Event *event)
{
    uint64_t hash = hash_mix(event->kind, (uint32_t)event->ctl);
    for (const EventField *field = event_fields(event->kind); field->name; field++)
        hash = hash_mix(hash, (uint64_t)event_field_value(event, field));
    return hash;
}
