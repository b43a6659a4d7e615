// The latest checkpoints of one model run, so that a move in the past replays only a short stretch.
#pragma once

#include "engine/driver/move_log.h"

// About 20 ms of replaying.
enum { CHECKPOINT_INTERVAL = 250000 };

typedef struct Checkpoints Checkpoints;

Checkpoints *checkpoints_new(Run *run);
void checkpoints_free(Checkpoints *checkpoints);

// The run has made these moves. Takes a checkpoint if one is due, and the run is not too large.
void checkpoints_update(Checkpoints *checkpoints, const MoveLog *made);

// Puts the run back to the last checkpoint within so many steps, and returns the moves that led
// there. NULL, with nothing changed, if there is none.
MoveLog *checkpoints_restore(const Checkpoints *checkpoints, StepNumber steps);

// Forgets those after so many steps.
void checkpoints_cut(Checkpoints *checkpoints, StepNumber steps);
