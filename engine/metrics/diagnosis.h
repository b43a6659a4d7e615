// What is wrong with a pool, judged from its metrics: each finding is a symptom, with its evidence.
// Chance alone should not trip one, so a healthy pool gets none. docs/lab.md has the rules, and
// engine/advice finds the remedies.
#pragma once

#include "engine/metrics/figures.h"
#include "engine/metrics/run_metrics.h"

// In the order that they are told, which has causes before their symptoms. Those of one concern
// stand together.
typedef enum {
    FINDING_NO_WORKER,
    FINDING_WAITS_ON_OWN_POOL,
    FINDING_WAIT_CYCLE,
    FINDING_WAITS_FOR_RESOURCE,
    FINDING_WAITS_FOR_PROCESSOR,
    FINDING_MAX_UNREACHABLE,
    FINDING_THREADS_EXHAUSTED,
    FINDING_QUEUE_GROWS,
    FINDING_AT_MAX,
    FINDING_LONG_WAITS,
    FINDING_STARTS_LATE,
    FINDING_AFTER_SHUTDOWN,
    FINDING_PERIODIC_TASK_DIED,
    FINDING_LOCAL_LEAK,
    FINDING_UNSEEN_FAILURES,
    FINDING_LOST_FUTURES,
    FINDING_STANDSTILL,
    FINDING_JVM_STAYS,
    FINDING_KIND_COUNT
} FindingKind;

typedef uint32_t FindingSet;
G_STATIC_ASSERT(FINDING_KIND_COUNT <= sizeof(FindingSet) * CHAR_BIT);

static inline FindingSet finding_bit(FindingKind kind)
{
    return 1U << kind;
}

// What a finding is about. A pool's findings of one concern share one remedy.
typedef enum {
    CONCERN_CODE, // the fix is in Java that a scenario cannot say, so none is tried
    CONCERN_CAPACITY,
    CONCERN_EARLY_SHUTDOWN,
    CONCERN_NO_SHUTDOWN,
    CONCERN_COUNT
} Concern;

// Each kind fills in what it rests on, and leaves the rest 0.
typedef struct {
    const TraceHeader *header; // the metrics'; every kind has it
    Period period;
    int64_t tasks;                // that wait, were refused, failed or were dropped
    TaskId example;               // one of those
    ThreadName stuck;             // a thread that waits for it for ever
    double threads;               // that wait, or are alive
    double of_threads;            // out of so many
    double arrivals;              // a second
    double departures;            // a second
    double share;                 // of the tasks that were refused, or of the threads' time
    double stalled;               // the share of the producer's time that went on running tasks
    double wait, length;          // of a task at the worst moment, and its usual time on a thread
    const ResourceSpec *resource; // in the metrics' header
    int processors;
    WaitCycle cycle;
    const Event *incident;      // the first, in the metrics
    const SourceLine *line;     // on a real JVM, the user's line that it is about, if that is known
    const TaskFailure *failure; // and what was thrown
    bool is_deadlock;
    bool is_out_of_heap;
    bool is_held_at_core; // by a bounded queue that never filled
    bool factory_fails;
    bool is_wrapped; // even a task that was given to execute() has a future
} Evidence;

typedef struct {
    FindingKind kind;
    PoolId pool;
    Evidence evidence;
} Finding;

enum { FINDING_LIMIT = 4 * POOL_LIMIT };

typedef struct {
    FindingSet kinds;
    int count;
    Finding findings[FINDING_LIMIT];
} Diagnosis;

// Of one pool. `is_over` says that nothing more can happen; some findings wait for that.
Diagnosis diagnose(const Metrics *metrics, bool is_over);

// The same, pool by pool.
Diagnosis diagnose_all(const RunMetrics *run, bool is_over);

// Whether the next finding has the same remedy, so that it need be told only there.
bool diagnosis_shares_remedy(const Diagnosis *diagnosis, int index);

// As in JSON: queue-grows, at-max.
const char *finding_name(FindingKind kind);

Concern finding_concern(FindingKind kind);
FindingSet concern_findings(Concern concern);
