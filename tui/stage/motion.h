// Makes tasks travel. It knows nothing of pools: a task that a panel places elsewhere than in the
// frame before sets off from where it was.
#pragma once

#include "tui/stage/panels/scene.h"

typedef struct {
    GArray *flights;
    TaskId newest; // any task after this one is new, and comes in by the entrance
    bool cut;      // the next frame does not follow from the last
    bool moving;
} Motion;

void motion_init(Motion *motion);
void motion_clear(Motion *motion);

void motion_pass(Motion *motion, double seconds);
// Draws the placed tasks, each where it has got to. `stage` is the area that they may cross.
void motion_draw(Motion *motion, Area stage, const Placements *placements, TaskId newest);

// From 0 to 1, starting and ending gently.
double motion_ease(double progress);
