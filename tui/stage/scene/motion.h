// Makes tasks travel. It knows nothing of pools: a task that is placed elsewhere than in the frame
// before sets off from where it was, along the tracks. Where there are none, it is there at once.
#pragma once

#include "tui/stage/scene/scene.h"

typedef struct {
    GArray *flights;
    TaskId newest; // any task after this one is new, and comes in by its entrance
    bool cut;      // the next frame does not follow from the last
    bool moving;
} Motion;

void motion_init(Motion *motion);
void motion_clear(Motion *motion);
void motion_pass(Motion *motion, double seconds);

// Draws the tasks that the scene has placed, each where it has got to.
void motion_draw(Motion *motion, const Scene *scene);

// From 0 to 1, starting and ending gently.
double motion_ease(double progress);
