// The checks behind the findings, one for each kind.
//
//   checks_capacity.c  too few threads, or threads that are held up
//   checks_program.c   mistakes in the program: lost futures, leaks, a wrong shutdown
//   trend.c            whether a queue is growing, or only varies by chance
#pragma once

#include "engine/metrics/diagnosis.h"

enum {
    ENOUGH_TASKS = 20, // to speak of a trend
    QUARTERS = 4,
};

// The pool that is being judged.
typedef struct {
    const Metrics *metrics;
    const Series *series;
    const PoolSpec *pool;
    Period arrivals; // since the pool recovered, if a resize has cured it
    bool is_over;
    const JavaProgram *program; // NULL unless it is on a real JVM
} DiagnosedRun;

// Whether the pool has this trouble. It may fill in the evidence either way.
typedef bool FindingCheck(const DiagnosedRun *run, Evidence *evidence);

FindingCheck check_no_worker, check_waits_on_own_pool, check_wait_cycle, check_waits_for_resource,
    check_waits_for_processor, check_max_unreachable, check_threads_exhausted, check_queue_grows,
    check_at_max, check_long_waits, check_starts_late;
FindingCheck check_after_shutdown, check_periodic_task_died, check_local_leak,
    check_unseen_failures, check_lost_futures, check_standstill, check_jvm_stays;

// Whether the level rises by more than chance explains. `period` gets the stretch in which it does,
// or else all the arrivals.
bool trend_keeps_rising(const DiagnosedRun *run, Quantity level, Period *period);

// Whether more work arrives than the threads can do, and a backlog has begun to show it.
bool trend_falls_behind(const DiagnosedRun *run);

// The sum of a quantity from the start of `arrivals` until now.
static inline double since_recovery(const DiagnosedRun *run, Quantity quantity)
{
    const Series *series = run->series;
    bool is_whole = run->arrivals.from == run->metrics->first_offer;
    return is_whole ? series_total(series, quantity)
                    : series_sum(series, quantity, (Period){run->arrivals.from, series->now});
}

static inline Period last_part(Period period, int parts)
{
    return period_part(period, parts - 1, parts);
}
