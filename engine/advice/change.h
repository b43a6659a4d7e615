// One change to a scenario that might be a remedy, and the text of the scenario with it.
#pragma once

#include "engine/scenario/scenario.h"

typedef enum {
    // These edit the pool's declaration.
    CHANGE_MORE_THREADS,
    CHANGE_FEWER_THREADS,
    CHANGE_LONGER_QUEUE,
    CHANGE_CALLER_RUNS, // with a short queue, which slows the producer
    CHANGE_FACTORY,     // to one that does not fail
    CHANGE_TO_FORK_JOIN,
    CHANGE_TO_VIRTUAL,
    // These edit statements.
    CHANGE_UNPIN,
    CHANGE_LATER_SHUTDOWN,
    CHANGE_ADD_SHUTDOWN,
} ChangeKind;
enum { CHANGE_KIND_COUNT = CHANGE_ADD_SHUTDOWN + 1 };

typedef struct {
    ChangeKind kind;
    PoolId pool;
    PoolSpec spec; // the pool's declaration, as it is to be
    Nanos delay;   // of the shutdown
} Change;

// The whole scenario with the change made, or as it is for NULL. Setters that would undo the change
// become comments. Of a schedule, only the learner's statements stay, since the choices of thread
// fit no other pool. Free with g_free.
char *change_apply(const Scenario *scenario, const Change *change);

// Whether the scenario has such setters.
bool change_drops_setters(const Scenario *scenario, const Change *change);
// Whether it has an `autotune` line, which then starts from the new core.
bool change_limits_tuner(const Scenario *scenario, const Change *change);
