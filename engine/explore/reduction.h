// Which differences between interleavings cannot matter in a given scenario.
//
// A transition is as many steps of one thread as can be taken together. A step that no other thread
// can notice, or that only releases mainLock, joins the step before it; one that only takes
// mainLock joins the step after it. docs/exploring.md gives the reason for each of the other joins.
#pragma once

#include "engine/explore/explore.h"
#include "engine/interpreter/run.h"

typedef struct {
    unsigned joins_previous, joins_next; // StepFlags
    unsigned joins_if_shut_down;         // these join the previous step in a pool that is shut down
    unsigned local;                      // those of joins_previous that no other thread can notice
    bool skips_lock_waits;               // a thread that would only queue for a lock does not move
    bool names_threads;
    bool names_tasks;
    bool counts_threads; // how many have been made affects what happens next
    bool counts_completed;
    bool reads_clock;
    bool reads_tasks; // they have state that no event shows: times, dependents or ThreadLocals
    bool forgets_nothing;
} Reduction;

Reduction reduction_for(const Scenario *scenario, Pruning pruning, bool has_goal);

// A run that keeps what such a search looks at.
Run *reduction_new_run(const Reduction *reduction, const Scenario *scenario);
