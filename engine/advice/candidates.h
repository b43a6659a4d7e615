// The changes that are worth trying for a concern. Estimates choose where to start, and only the
// trials decide.
#pragma once

#include "engine/advice/change.h"
#include "engine/metrics/diagnosis.h"

// Of Change, the mildest first. Neighbours of one kind and pool are ever larger sizes of the same
// change.
GArray *candidates_for(Concern concern, const Scenario *scenario, const Metrics *metrics);

// The largest pool that is tried: what the JVM can start beside the calling threads.
int most_threads_in(const Scenario *scenario);
