// A duration in a scenario: fixed, or drawn afresh for each task.
#pragma once

#include "engine/base/nanos.h"

#define DURATION_LIMIT (10 * 365 * 24 * 60 * MINUTE)

typedef enum { DURATION_FIXED, DURATION_EXP, DURATION_UNIFORM, DURATION_LOGNORMAL } DurationKind;

typedef struct {
    DurationKind kind;
    Nanos mean;
    Nanos spread; // uniform: from the lower end to the upper
    double sigma; // lognormal
} Duration;

static inline Duration duration_fixed(Nanos length)
{
    return (Duration){.kind = DURATION_FIXED, .mean = length};
}

Nanos duration_draw_random(const Duration *duration, uint64_t seed, uint64_t key);

// The same seed and key always give the same length.
static inline Nanos duration_draw(const Duration *duration, uint64_t seed, uint64_t key)
{
    return duration->kind == DURATION_FIXED ? duration->mean
                                            : duration_draw_random(duration, seed, key);
}

// As a scenario writes it. Free with g_free.
char *duration_text(const Duration *duration);
