// A search that does not trust REMEMBER, REMEMBER_ONLY, ENTER or the sites' STEP_KEEPS_CTL and
// STEP_FORGETS, to check the explorer against.
//
// A thread's locals follow from its history: all its events, with every value that they report, and
// the pool's settings at each. So this search goes on from a state whose fingerprint it has seen,
// whenever any one thread is there with a new history. It also holds the fingerprint to its
// promise: from two states that share one, the same move must lead to states that share one. That
// fails at a wrong merge, even if another schedule would make up for the outcomes that are lost.
#pragma once

#include "engine/explore/explore.h"

typedef struct {
    int outcome_count;
    uint64_t outcomes; // a sum of their keys, since they come in any order
    PropertySet broken;
} Findings;

typedef struct {
    Findings findings;
    bool is_complete;
    Site wrong_merge; // the step that told two merged states apart, or SITE_NONE
    uint64_t states;
} Reference;

// Stops at the first wrong merge, or after that many states.
Reference reference_search(const Scenario *scenario, Pruning pruning, uint64_t state_limit);
