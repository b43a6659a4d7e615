// Durations counted in fixed memory. Each power of two is cut into 128 bins, so a percentile is
// off by less than 1%. Start from {0}.
#pragma once

#include "engine/base/nanos.h"

enum { HISTOGRAM_BITS = 7, HISTOGRAM_BINS = (64 - HISTOGRAM_BITS) << HISTOGRAM_BITS };

typedef struct {
    Nanos longest;
    uint32_t bins[HISTOGRAM_BINS];
} Histogram;

static inline Nanos histogram_bin(Nanos duration)
{
    int top_bit = 63 - __builtin_clzll((uint64_t)duration | 1U << HISTOGRAM_BITS);
    int shift = top_bit - HISTOGRAM_BITS;
    return (shift << HISTOGRAM_BITS) + (duration >> shift);
}

static inline void histogram_add(Histogram *histogram, Nanos duration)
{
    histogram->bins[histogram_bin(duration)]++;
    if (histogram->longest < duration)
        histogram->longest = duration;
}

// The least duration that so many per cent of the `count` added do not exceed; 0 if there are none.
Nanos histogram_percentile(const Histogram *histogram, int64_t count, int percent);
