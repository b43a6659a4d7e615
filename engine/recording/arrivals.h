// What a real program asked of its pools, as a scenario: each task arrives when it did, and sleeps
// for as long as it ran. A fold over a recording's events, which keeps the first calls of each
// pool.
#pragma once

#include "engine/recording/recording.h"

typedef struct Arrivals Arrivals;

enum { ARRIVALS_KEPT = 5000, EVERY_POOL = -1 };

Arrivals *arrivals_new(void);
void arrivals_free(Arrivals *arrivals);

void arrivals_apply(Arrivals *arrivals, const Event *event);

// What the scenario could not take from measurements.
typedef struct {
    int tasks;     // that it has
    int estimated; // of those: they did not run to their end, so their length is their line's mean
    bool is_partial;
    bool has_own_handler; // for which the nearest policy stands in
    bool has_own_queue;
    bool adds_shutdown; // which the program had not called
} ArrivalsGaps;

// The text of the scenario for that pool and those that it waits for, or for EVERY_POOL. Free with
// g_free.
char *arrivals_scenario(const Arrivals *arrivals, const Recording *recording, int pool,
                        ArrivalsGaps *gaps);
