#include "engine/metrics/histogram.h"

#include <glib.h>

enum { ALL = 100, DECIMAL = 10 };

// Any number in a bin is near enough. The roundest is exact for the durations that people type.
static Nanos roundest_between(Nanos low, Nanos high)
{
    Nanos unit = MINUTE;
    if (high / unit * unit < low)
        for (unit = DECIMAL * SECOND; high / unit * unit < low;)
            unit /= DECIMAL;
    return high / unit * unit;
}

// From the top down, since the percentiles that people ask for are high ones.
Nanos histogram_percentile(const Histogram *histogram, int64_t count, int percent)
{
    int64_t rank = (count * percent + ALL - 1) / ALL;
    int bin = (int)histogram_bin(histogram->longest);
    for (int64_t below = count - histogram->bins[bin]; bin > 0 && below >= rank;)
        below -= histogram->bins[--bin];

    int shift = MAX((bin >> HISTOGRAM_BITS) - 1, 0);
    Nanos low = (Nanos)(bin - (shift << HISTOGRAM_BITS)) << shift;
    Nanos high = low + (((Nanos)1 << shift) - 1);
    return high >= histogram->longest ? histogram->longest : roundest_between(low, high);
}
