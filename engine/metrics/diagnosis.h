// What is wrong with a pool, judged from its metrics: each finding with its evidence and a remedy.
// Chance alone should not trip a finding, so a healthy pool gets none. docs/lab.md has the rules.
#pragma once

#include "engine/metrics/figures.h"

// A row of the table in diagnosis.c, from 0.
typedef int FindingKind;
extern const FindingKind FINDING_KIND_COUNT;

typedef uint32_t FindingSet; // a bit for each kind
enum { FINDING_KIND_LIMIT = 16 };

typedef enum {
    REMEDY_FIXED, // the one piece of advice that always goes with this kind of finding
    REMEDY_MORE_THREADS,
    REMEDY_FILL_PROCESSORS,
    REMEDY_USE_UP_RESOURCE,
    REMEDY_THREADS_FOR_SPIKES,
    REMEDY_TUNE_SOONER,
    REMEDY_FEWER_THREADS,
    REMEDY_LONGER_QUEUE,
    REMEDY_PUSH_BACK, // threads cannot help: a bounded queue and caller-runs
    REMEDY_LESS_WORK, // and the pool has those already
    REMEDY_BOUND_POOL,
    REMEDY_LIMIT_INTAKE, // for the executors that have no bound of their own
    REMEDY_UNPIN,
    REMEDY_BLOCK_ELSEWHERE, // than on a ForkJoinPool
    REMEDY_RAISE_CORE,
    REMEDY_SEPARATE_POOL,
    REMEDY_COUNT
} Remedy;

// Each kind fills in what it rests on, and leaves the rest 0.
typedef struct {
    Period period;
    int64_t tasks;       // that wait, were refused, failed or were dropped
    TaskId example;      // one of those
    ThreadName stuck;    // a thread that waits for it for ever
    double threads;      // that wait, or are alive
    double of_threads;   // out of so many
    double arrivals;     // a second
    double departures;   // a second
    double share;        // of the tasks that were refused, or of the threads' time
    double wait, length; // of a task at the worst moment, and its usual time on a thread
    const ResourceSpec *resource;
    bool is_deadlock;
    bool is_out_of_heap;
} Evidence;

typedef struct {
    FindingKind kind;
    Evidence evidence;
    Remedy remedy;
    Jdk jdk;               // that the remedy is for
    PoolSpec pool, mended; // the settings now and with the remedy; the same if it is no setting
} Finding;

typedef struct {
    FindingSet kinds;
    int count;
    Finding findings[FINDING_KIND_LIMIT];
} Diagnosis;

// `is_over` says that nothing more can happen. Some findings wait for that.
Diagnosis diagnose(const Metrics *metrics, bool is_over);

// Whether the next finding has the very same remedy, so that it need be told only there.
bool diagnosis_shares_remedy(const Diagnosis *diagnosis, int index);

// As in JSON: queue-grows, at-max.
const char *finding_name(FindingKind kind);
