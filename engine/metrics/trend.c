// Whether a queue is growing, or only varies by chance.
#include "engine/metrics/checks.h"

#include <math.h>

enum { LEAST_RISE = 9, LEAST_RISE_WHEN_OUTRUN = 4, FINEST_PARTS = 16 };

// At full load, a queue varies by about the square root of the number of arrivals. A rise of this
// many times as much is not chance.
static const double BEYOND_CHANCE = 2.5;

// The work of n arrivals varies by about 1/sqrt(n) of itself. To count as too much, it must exceed
// what the threads can do by this many times that, and by at least LEAST_OUTRUN.
static const double OUTRUN_BEYOND_CHANCE = 1.8;
static const double LEAST_OUTRUN = 0.15;

static const double STEADY_RISE = 0.15;  // of the whole rise, in each quarter
static const double STILL_RISING = 0.05; // of it, in the last quarter alone
static const double MANY_LEFT = 0.2;     // of the tasks

// A short run is uneven and its first tasks find free threads, so two quarters of three will do.
static bool rises(const Series *series, Quantity level, Period period, double least_rise)
{
    double means[QUARTERS];
    for (int i = 0; i < QUARTERS; i++)
        means[i] = series_mean(series, level, period_part(period, i, QUARTERS));
    double latest = series_mean(series, level, last_part(period, FINEST_PARTS));
    double rise = means[QUARTERS - 1] - means[0];
    int rising = 0;
    for (int i = 1; i < QUARTERS; i++)
        rising += means[i] - means[i - 1] >= STEADY_RISE * rise;
    bool goes_on = latest - means[QUARTERS - 1] > STILL_RISING * rise;
    return rising + goes_on >= QUARTERS - 1 && latest > means[QUARTERS - 2] &&
           latest - means[0] > least_rise;
}

static bool has_fixed_threads(const DiagnosedRun *run)
{
    const PoolSpec *pool = run->pool;
    return pool->executor == EXECUTOR_THREAD_POOL && pool->capacity == UNBOUNDED &&
           !pool->grows_first && !run->metrics->header->autotune.most;
}

// By Little's law, for a pool with fixed threads.
static bool work_outruns_threads(const DiagnosedRun *run, Period period)
{
    double arrivals = series_sum(run->series, TALLY_OFFERED, period);
    if (arrivals < ENOUGH_TASKS)
        return false;
    // On average, a task that is still running is half done.
    double tasks = (since_recovery(run, TALLY_STARTED) + since_recovery(run, TALLY_ENDED)) / 2;
    double length = ratio(since_recovery(run, LEVEL_RUNNING), tasks);
    double needed = series_mean(run->series, TALLY_OFFERED, period) * length;
    double margin = fmax(OUTRUN_BEYOND_CHANCE / sqrt(arrivals), LEAST_OUTRUN);
    return needed > MAX(run->pool->core, 1) * exp(margin);
}

// How far the queue must rise in the last 1/parts of the run to count as growing. A short run has
// too few tasks to rule out chance, so there a large share of them left waiting counts too, unless
// the threads are known to be enough.
static double rise_threshold(const DiagnosedRun *run, int parts)
{
    Period period = last_part(run->arrivals, MIN(parts, QUARTERS));
    double arrivals = series_sum(run->series, TALLY_OFFERED, period);
    if (arrivals < ENOUGH_TASKS)
        return INFINITY;
    double by_chance = BEYOND_CHANCE * sqrt(arrivals);
    if (has_fixed_threads(run) && !work_outruns_threads(run, period))
        return by_chance;
    return fmin(by_chance, fmax(MANY_LEFT * since_recovery(run, TALLY_OFFERED), LEAST_RISE));
}

// Too much work shows sooner than a steady rise does, since the first tasks find free threads.
bool trend_falls_behind(const DiagnosedRun *run)
{
    const Series *series = run->series;
    Period period = run->arrivals;
    double first = series_mean(series, LEVEL_BACKLOG, period_part(period, 0, QUARTERS));
    double third = series_mean(series, LEVEL_BACKLOG, period_part(period, 2, QUARTERS));
    double latest = series_mean(series, LEVEL_BACKLOG, last_part(period, FINEST_PARTS));
    return latest - first > LEAST_RISE_WHEN_OUTRUN && latest > third && has_fixed_threads(run) &&
           work_outruns_threads(run, period);
}

// Trouble may have set in late, so ever shorter stretches at the end are looked at too.
bool trend_keeps_rising(const DiagnosedRun *run, Quantity level, Period *period)
{
    for (int parts = 1; parts <= FINEST_PARTS; parts *= 2) {
        *period = last_part(run->arrivals, parts);
        if (rises(run->series, level, *period, rise_threshold(run, parts)))
            return true;
    }
    *period = run->arrivals;
    return false;
}
