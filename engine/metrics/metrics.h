// How a pool has coped so far: a fold over a run's events, in memory that does not grow with them.
//
// It needs only the announced steps, and gives the same figures from all of them. figures.h reads
// the numbers out, and diagnosis.h judges them.
#pragma once

#include "engine/metrics/futures.h"
#include "engine/metrics/histogram.h"
#include "engine/metrics/pool_waits.h"
#include "engine/metrics/series.h"
#include "engine/trace/header.h"

enum { METRICS_MARKS = 32 };

// A moment at which a setter, a shutdown or the learner changed something.
typedef struct {
    Nanos time;
    uint32_t statement;
} Mark;

// The pool's tasks that wait for one resource, and those of any pool that hold it.
typedef struct {
    int waiting, holding;
    Nanos since;
    double waited, held; // tasks × time, until `since`
} Contention;

// How often something has happened, and the first time that it did.
typedef struct {
    int64_t count;
    Event first;
} Incidents;

typedef struct {
    const TraceHeader *header;
    PoolId pool_id;
    Nanos first_offer, last_offer, last_end;
    Futures futures;
    PoolWaits *pool_waits;      // NULL if the run can have only one pool
    GHashTable *permit_waiters; // its own tasks; NULL along with that
    Series series;
    Histogram waits, latencies;
    Contention contention[RESOURCE_CPUS + 1];
    PoolSpec pool; // as the setters have left it
    int largest_pool_size;
    int64_t ran_on_caller;
    double time_on_caller; // of those that have ended, added up
    int64_t drained;
    int64_t refused_after_shutdown, refused_below_max;
    Nanos last_timely_offer; // before the first that came after shutdown
    Incidents dead_series;   // the ends of periodic tasks that threw
    Incidents leaks;         // reads of ThreadLocals
    bool holds_tasks_back;   // some are not due when they are queued
    bool shut_down;
    Ending ending;
    int mark_count; // the latest are kept
    Mark marks[METRICS_MARKS];
} Metrics;

// Of one pool. They hold on to the header.
Metrics *metrics_new(const TraceHeader *header, PoolId pool);
Metrics *metrics_copy(const Metrics *metrics);
void metrics_free(Metrics *metrics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Metrics, metrics_free)

void metrics_apply(Metrics *metrics, const Event *event);

// The level that stands for this one. The other executors have no one queue, so for them it is all
// the tasks that have yet to start.
static inline Quantity metrics_level(const Metrics *metrics, Quantity level)
{
    bool has_queue = metrics->pool.executor == EXECUTOR_THREAD_POOL;
    return level == LEVEL_QUEUED && !has_queue ? LEVEL_BACKLOG : level;
}

static inline Period metrics_arrival_period(const Metrics *metrics)
{
    return (Period){.from = metrics->first_offer, .to = metrics->last_offer};
}

// From the first offer to the last end, or to now while tasks are running.
Period metrics_busy_period(const Metrics *metrics);

// For how long the permits of a resource, or RESOURCE_CPUS, have been held and waited for, all
// added up. Every pool's tasks count as holders, and only its own as waiters.
double metrics_time_held(const Metrics *metrics, int resource);
double metrics_time_awaited(const Metrics *metrics, int resource);

// The share of those permits that was in use, over the busy period.
double metrics_utilisation(const Metrics *metrics, int resource);

// Tasks that were offered, and have neither ended nor been given up.
int64_t metrics_unfinished(const Metrics *metrics);

// The resource for which tasks have waited longest, or -1 if none has waited.
int metrics_scarcest_resource(const Metrics *metrics);

// Whether the tasks that have not started were just those in the queue, and the one being offered.
bool metrics_backlog_is_queue(const Metrics *metrics);
