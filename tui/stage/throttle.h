// Spaces frames out when much of the picture changes in each for a long while, as in a fast run. No
// one can follow that at the full rate, and it would flood a slow connection.
#pragma once

#include "tui/terminal/canvas.h"

typedef struct {
    Cell *cells; // of the frame before
    int count;
    double backlog; // cells changed lately, beyond the steady allowance
} Throttle;

void throttle_clear(Throttle *throttle);

// Call with each finished frame while playing.
void throttle_count(Throttle *throttle, Area area);
void throttle_pass(Throttle *throttle, double seconds);
// UI_FRAME_MS, or more while it holds frames back.
int throttle_frame_ms(const Throttle *throttle);
