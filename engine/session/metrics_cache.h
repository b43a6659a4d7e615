// The metrics at any step of a history. Nothing is folded until it is asked for; a later step then
// costs only the events since, and an earlier one starts from a checkpoint.
#pragma once

#include "engine/metrics/metrics.h"
#include "engine/session/trace.h"

typedef struct Meter Meter;

// Two steps can be followed at once, each by its own needle.
typedef enum { NEEDLE_CURSOR, NEEDLE_END, NEEDLE_COUNT } Needle;

Meter *meter_new(const Scenario *scenario);
void meter_free(Meter *meter);

// To be told of each event that the history lets go.
Observer meter_heir(Meter *meter);

// Forgets the steps after this one.
void meter_cut(Meter *meter, StepNumber last);

// Valid until that needle moves, or the history is cut.
const Metrics *meter_read(Meter *meter, Needle needle, const History *history, StepNumber step);
