// What a real program asked of its pools, as a scenario: each task arrives when it did, and sleeps
// for as long as it ran. A fold over a recording's events, which keeps the first calls of each pool.
#pragma once

#include "engine/recording/recording.h"

typedef struct Workload Workload;

enum { WORKLOAD_CALLS = 5000, EVERY_POOL = -1 };

Workload *workload_new(void);
void workload_free(Workload *workload);

void workload_apply(Workload *workload, const Event *event);

// What the scenario could not take from measurements.
typedef struct {
    int tasks;     // that it has
    int estimated; // of those: they did not run to their end, so their length is their line's mean
    bool is_partial;
    bool has_own_handler; // for which the nearest policy stands in
    bool has_own_queue;
} WorkloadGaps;

// The text of the scenario for that pool, or for EVERY_POOL. Free with g_free.
char *workload_scenario(const Workload *workload, const Recording *recording, int pool,
                        WorkloadGaps *gaps);
