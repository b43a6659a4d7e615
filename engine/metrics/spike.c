#include "engine/metrics/spike.h"

#include <math.h>

enum { PARTS = SERIES_SAMPLES / 2, TOLERABLE_LENGTHS = 10 };

// Times the longest queue that is to be expected from random arrivals.
static const double BEYOND_CHANCE = 2.5;
// A pool that is busier than this has no room for chance, so chance is no excuse.
static const double BUSIEST = 0.9;
static const double MOSTLY_QUEUED = 0.25; // with less than this share of calm time

double spike_tolerable_wait(double length)
{
    return fmax((double)SECOND, TOLERABLE_LENGTHS * length);
}

static double backlog_in(const Series *series, Period period, int part)
{
    return series_mean(series, LEVEL_BACKLOG, period_part(period, part, PARTS));
}

static double worst_wait(const Series *series, Period period)
{
    double worst = 0;
    for (int i = 0; i < PARTS; i++) {
        Period part = period_part(period, i, PARTS);
        worst = fmax(worst, ratio(series_sum(series, TALLY_WAIT, part),
                                  series_sum(series, TALLY_STARTED, part)));
    }
    return worst;
}

// The stretch around that part in which the backlog never cleared.
static Period stretch_around(const Series *series, Period period, int part)
{
    int first = part, last = part;
    while (first > 0 && backlog_in(series, period, first - 1) >= 1)
        first--;
    while (last < PARTS - 1 && backlog_in(series, period, last + 1) >= 1)
        last++;
    return (Period){.from = period_part(period, first, PARTS).from,
                    .to = period_part(period, last, PARTS).to};
}

// With threads busy for a share u of the time, an arrival finds k tasks queued about once in u^-k.
// The share is taken from outside the spike. Chance keeps no queue standing for most of a run.
static double backlog_by_chance(const Series *series, Period period, Period spike, double threads)
{
    double calm = (double)((period.to - period.from) - (spike.to - spike.from));
    double busy =
        series_sum(series, LEVEL_RUNNING, period) - series_sum(series, LEVEL_RUNNING, spike);
    double share = ratio(busy, calm * threads);
    if (calm < MOSTLY_QUEUED * (double)(period.to - period.from))
        return 0;
    return log(series_sum(series, TALLY_OFFERED, period)) / -log(CLAMP(share, 1 / M_E, BUSIEST));
}

bool spike_find(const Metrics *metrics, Period period, Evidence *evidence)
{
    const Series *series = &metrics->series;
    evidence->length =
        ratio(series_sum(series, LEVEL_RUNNING, period), series_sum(series, TALLY_ENDED, period));
    double tolerable = spike_tolerable_wait(evidence->length);
    if (evidence->length == 0 || (double)metrics->waits.longest <= tolerable)
        return false;
    Period until_done = {.from = period.from, .to = metrics_busy_period(metrics).to};
    evidence->wait = worst_wait(series, until_done);
    if (evidence->wait <= tolerable)
        return false;
    int top = 0;
    for (int i = 1; i < PARTS; i++)
        if (backlog_in(series, period, i) > backlog_in(series, period, top))
            top = i;
    evidence->period = stretch_around(series, period, top);
    evidence->tasks = llround(backlog_in(series, period, top));
    evidence->threads = series_mean(series, LEVEL_POOL_SIZE, evidence->period);
    Period rise = {.from = evidence->period.from, .to = period_part(period, top, PARTS).to};
    evidence->arrivals = series_rate(series, TALLY_OFFERED, rise);
    return (double)evidence->tasks >
           BEYOND_CHANCE * backlog_by_chance(series, period, evidence->period, evidence->threads);
}
