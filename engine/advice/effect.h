// What a change did, judged from two runs on the same arrivals.
#pragma once

#include "engine/metrics/performance.h"

// The better ones last.
typedef enum {
    EFFECT_NONE,      // no clear gain, or it broke something
    EFFECT_TRADE_OFF, // a gain that costs something else, and so is no remedy
    EFFECT_RELIEF,    // a clear gain at no cost, with trouble left
    EFFECT_CURE,
} Effect;

typedef enum { COST_NONE, COST_LONGER_WAITS, COST_FEWER_TASKS, COST_BREAKAGE } Cost;

typedef struct {
    bool has_load;
    bool is_open_ended; // periodic tasks make more work the longer the run takes
} Workload;

// What has got worse for this pool. Breakage is more lost tasks, a deadlock or lack of memory.
Cost cost_of(const Performance *before, const Performance *after, Workload workload);

// For the pool that was changed, at the highest cost to any pool.
Effect effect_of(const Performance *before, const Performance *after, Concern concern, Cost cost);

// Whether it runs to its end where the other does not, or else loses fewer tasks or makes them wait
// less by that share.
bool performs_better(const Performance *performance, const Performance *than, double margin);
