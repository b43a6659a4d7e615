// Which threads get a lane, and which of their steps get a row.
#pragma once

#include "tui/narration/belief.h"
#include "tui/stage/scene/scene.h"

enum { MOST_LANES = 6, MOST_LANE_STEPS = 40 };

typedef struct {
    const ThreadView *thread;
    Belief belief;
} Lane;

typedef struct {
    StepNumber step;
    int lane;
    bool is_minor;
} LaneStep;

typedef struct {
    int count, step_count;
    Lane lanes[MOST_LANES];          // in the order of their ids
    LaneStep steps[MOST_LANE_STEPS]; // in the order of time
} Lanes;

// With too few rows it keeps the latest step, the readings that threads still rely on, and the
// steps that changed what is true.
void lanes_choose(Lanes *lanes, const Scene *scene, int most_lanes, int rows);
