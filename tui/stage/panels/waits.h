// Bars and countdowns for a thread's wait, and for the task that it runs.
#pragma once

#include "tui/stage/panels/scene.h"

typedef struct {
    Nanos since, deadline;
} TimedWait;

// It waits for something other than its turn, or the end of its sleep or its computing.
bool is_held_up(const ThreadView *thread);

TimedWait timed_wait_of(const ThreadView *thread);
// How much of the wait is over, from 0 to 1.
double wait_progress(const Scene *scene, TimedWait wait);
// The time that is left of that wait, against the right edge.
void draw_countdown(Area row, const Scene *scene, TimedWait wait, Style style);
// A bar for the task that the thread runs, or what holds the task up.
void draw_task_progress(Area row, const Scene *scene, const ThreadView *thread);

// A line across the row, so much of it from 0 to 1 drawn and the rest dotted.
void draw_thin_bar(Area row, Style style, double filled);
