#include "engine/metrics/series.h"

#include <glib.h>
#include <math.h>
#include <string.h>

// Doubling it comes to whole seconds.
#define FIRST_INTERVAL (SECOND / 512)

void series_init(Series *series)
{
    series->samples.interval = series->fine.interval = series->next_sample = FIRST_INTERVAL;
    series->samples.count = series->fine.count = 1;
}

static double sum_carried_to(const Series *series, Quantity quantity, Nanos time)
{
    if (quantity >= LEVEL_COUNT)
        return series->sums[quantity];
    const Level *level = &series->levels[quantity];
    return series->sums[quantity] + (double)(time - level->since) * level->value;
}

static Nanos last_time(const Samples *samples)
{
    return (samples->count - 1) * samples->interval;
}

static void halve(Series *series)
{
    Samples *samples = &series->samples;
    if (series->fine.sums[series->fine.count - 1][TALLY_OFFERED] < series->sums[TALLY_OFFERED])
        series->fine = *samples;
    samples->count = SERIES_SAMPLES / 2 + 1;
    samples->interval *= 2;
    for (size_t i = 1; i < (size_t)samples->count; i++)
        memcpy(samples->sums[i], samples->sums[2 * i], sizeof samples->sums[i]);
}

void series_take_samples(Series *series)
{
    Samples *samples = &series->samples;
    while (series->now >= series->next_sample) {
        double *sums = samples->sums[samples->count++];
        for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
            sums[quantity] = sum_carried_to(series, quantity, series->next_sample);
        if (samples->count > SERIES_SAMPLES)
            halve(series);
        series->next_sample = nanos_add(last_time(samples), samples->interval);
    }
}

int series_peak(const Series *series, Quantity level)
{
    return MAX(series->levels[level].peak, series->levels[level].value);
}

double series_total(const Series *series, Quantity quantity)
{
    return sum_carried_to(series, quantity, series->now);
}

static const Samples *samples_at(const Series *series, Nanos time)
{
    return time < last_time(&series->fine) ? &series->fine : &series->samples;
}

Nanos series_sample_after(const Series *series, Nanos time)
{
    Nanos interval = samples_at(series, time)->interval;
    return (time / interval + 1) * interval;
}

static double sum_until(const Series *series, Quantity quantity, Nanos time)
{
    if (time <= 0)
        return 0;
    if (time >= series->now)
        return sum_carried_to(series, quantity, time);
    const Samples *samples = samples_at(series, time);
    Nanos index = time / samples->interval;
    Nanos from = index * samples->interval;
    bool is_last = index == samples->count - 1;
    double before = samples->sums[index][quantity];
    double after = is_last ? series_total(series, quantity) : samples->sums[index + 1][quantity];
    Nanos length = is_last ? series->now - from : samples->interval;
    return before + (after - before) * (double)(time - from) / (double)length;
}

double series_sum(const Series *series, Quantity quantity, Period period)
{
    return sum_until(series, quantity, period.to) - sum_until(series, quantity, period.from);
}

double series_mean(const Series *series, Quantity level, Period period)
{
    return ratio(series_sum(series, level, period), (double)(period.to - period.from));
}

double series_rate(const Series *series, Quantity tally, Period period)
{
    return series_mean(series, tally, period) * (double)SECOND;
}

double series_peak_rate(const Series *series, Quantity tally, Period period)
{
    enum { MOST_PARTS = SERIES_SAMPLES / 2, LEAST_IN_PART = 300, DEVIATIONS = 2 };
    int parts = (int)CLAMP(series_sum(series, tally, period) / LEAST_IN_PART, 1, MOST_PARTS);
    double most = 0;
    for (int i = 0; i < parts; i++)
        most = fmax(most, series_sum(series, tally, period_part(period, i, parts)));
    double peak = ratio((most - DEVIATIONS * sqrt(most)) * parts * (double)SECOND,
                        (double)(period.to - period.from));
    return fmax(peak, series_rate(series, tally, period));
}

Period period_part(Period period, int index, int count)
{
    double length = (double)(period.to - period.from) / count;
    return (Period){.from = period.from + (Nanos)(length * index),
                    .to = index + 1 == count ? period.to
                                             : period.from + (Nanos)(length * (index + 1))};
}
