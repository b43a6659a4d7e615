// What the panels of a ForkJoinPool's workers and of the carriers have in common.
#pragma once

#include "tui/stage/panels/scene.h"

// Draws what stands to the right of a worker's name, on one row or two.
typedef void CrewRowDraw(Area rows, const Scene *scene, const ThreadView *worker);

typedef struct {
    CrewRowDraw *draw;
    int least_width; // of a row; workers that would get less become a grid of cells
} CrewRows;

void crew_draw(Area area, const Scene *scene, CrewRows rows);

// For their Panels.
int crew_rows(const View *view);
bool crew_spotlights(const View *view, const Event *event);

// The columns that the names take.
int crew_name_width(const View *view);

// The frame, with the state once it has changed, and a task that is on its way in.
Area crew_draw_frame(Area area, const Scene *scene, const char *title);

// The task that the worker has, and how it is getting on.
void crew_draw_hand(Area row, const Scene *scene, const ThreadView *worker);

// The tasks of the deques from `first` up to `end`, oldest at the left, with a count in place of
// those in the middle that do not fit.
void crew_draw_queued(Area row, const Scene *scene, int first, int end);
