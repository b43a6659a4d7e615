// What the timeline's two kinds of lane share: those of threads, and those of periodic tasks.
#pragma once

#include "tui/stage/scene/marks.h"

// The stretch of time in view.
typedef struct {
    Nanos from;
    Nanos column;
} Window;

// -1 for a time before it.
static inline int column_at(Window window, Nanos time)
{
    return time < window.from ? -1 : (int)MIN((time - window.from) / window.column, G_MAXINT16);
}

int series_lane_count(const View *view);
// Takes their rows off the top of the area, and leaves `spared` if it can.
void series_lanes_draw(const Scene *scene, Area *area, int name_width, int spared, Window window);
