// Drives a run by its scenario's schedule.
#pragma once

#include "engine/jvm/run.h"
#include "engine/scenario/schedule.h"

// How far a run has come in its schedule.
typedef struct {
    const Scenario *scenario;
    guint cue;
    int seen;
    int place;
    Random random;
    Problem problem; // set if a cue could not be followed
} Follower;

Follower follower_start(const Scenario *scenario);
bool follower_is_done(const Follower *follower);

// Whether cues are left, other than "random".
bool follower_has_fixed_cues(const Follower *follower);

// Drops the cues that are left.
void follower_abandon(Follower *follower);

// The move that the schedule asks for next.
Move follower_next(Follower *follower, const Run *run);

// Makes that move. False when the run is at rest, or there is a problem.
bool follower_step(Follower *follower, Run *run, Move *move, Event *event);

// Follows the scenario's schedule, then runs to the end. False and a problem if the schedule or the
// scenario turns out to be wrong. An observer of every step gets complete events, on the caller's
// stack unless the run is live.
bool run_play(Run *run, const Scenario *scenario, Observer observer, Problem *problem);
