// Quantities over time, in fixed memory.
//
// Each is kept as a running sum, sampled at even intervals, so its mean or rate over any period is
// one subtraction. When the samples run out, every other one goes and the interval doubles.
#pragma once

#include "engine/base/nanos.h"

#include <stdbool.h>

typedef enum {
    // Levels rise and fall. Their sum is level × time.
    LEVEL_POOL_SIZE,
    LEVEL_RUNNING, // tasks begun and not ended, but for those that a caller runs
    LEVEL_QUEUED,
    LEVEL_BACKLOG, // tasks still to start, in the queue or anywhere else
    LEVEL_COMPUTING,
    LEVEL_AWAITING_CPU,
    LEVEL_AWAITING_RESOURCE,
    LEVEL_AWAITING_TASK, // workers in Future.get()
    LEVEL_COUNT,
    // Tallies only rise.
    TALLY_OFFERED = LEVEL_COUNT,
    TALLY_STARTED,
    TALLY_ENDED,
    TALLY_LOST,    // rejected or discarded
    TALLY_REFUSED, // given to the policy because the pool was full
    TALLY_WAIT,    // nanoseconds, of the tasks that started
    TALLY_LATENCY, // nanoseconds, of the tasks that ended
    QUANTITY_COUNT
} Quantity;

enum { SERIES_SAMPLES = 512 };

typedef struct {
    Nanos from, to;
} Period;

typedef struct {
    Nanos interval;
    int count;
    double sums[SERIES_SAMPLES + 1][QUANTITY_COUNT];
} Samples;

typedef struct {
    int value;
    int peak; // of the values that lasted; see series_peak()
    Nanos since;
} Level;

typedef struct {
    Nanos now, next_sample;
    Level levels[LEVEL_COUNT];
    double sums[QUANTITY_COUNT];
    Samples samples;
    // The samples from before the last halving at which tasks had arrived, so that a long idle end
    // does not coarsen the busy period.
    Samples fine;
} Series;

void series_init(Series *series);
void series_take_samples(Series *series);

// Call it before each change. True if series_take_samples() must then come first.
static inline bool series_move_to(Series *series, Nanos now)
{
    series->now = now;
    return now >= series->next_sample;
}

static inline void series_set(Series *series, Quantity quantity, int value)
{
    Level *level = &series->levels[quantity];
    Nanos lasted = series->now - level->since;
    series->sums[quantity] += (double)lasted * level->value;
    if (level->peak < level->value && lasted > 0)
        level->peak = level->value;
    level->value = value;
    level->since = series->now;
}

static inline int series_level(const Series *series, Quantity level)
{
    return series->levels[level].value;
}

static inline void series_change(Series *series, Quantity level, int change)
{
    series_set(series, level, series_level(series, level) + change);
}

// The highest value that a level has held for any time, or holds now.
int series_peak(const Series *series, Quantity level);

// The sum over the whole run so far.
double series_total(const Series *series, Quantity quantity);

// Past `now`, these take the levels to stay as they are. An empty period gives 0.
double series_sum(const Series *series, Quantity quantity, Period period);
double series_mean(const Series *series, Quantity level, Period period);
double series_rate(const Series *series, Quantity tally, Period period); // a second

// The first sample after that time. A period that starts there holds nothing from before.
Nanos series_sample_after(const Series *series, Nanos time);

// The highest rate in any stretch of the period that is long enough to tell, less what chance adds.
double series_peak_rate(const Series *series, Quantity tally, Period period);

// The nth of `count` equal parts.
Period period_part(Period period, int index, int count);

// A quotient that is 0 where there is nothing to divide by.
static inline double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}
