// The moves that a run has made, one for each step, with repeats counted. It can be replayed, and
// written as a schedule.
#pragma once

#include "engine/jvm/follower.h"

typedef struct {
    Move move;
    StepNumber steps;
} Stretch;

typedef GArray Trail; // of Stretch

Trail *trail_new(void);
void trail_append(Trail *trail, Move move);
void trail_truncate(Trail *trail, StepNumber steps);

// Makes the same moves on a fresh run.
void trail_replay(const Trail *trail, Run *run, Observer observer);

// The trail as a schedule's cues, with `separator` between them: "; " for --schedule.
char *trail_text(const Trail *trail, const Scenario *scenario, const char *separator);
