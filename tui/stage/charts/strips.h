// Charts stacked in one frame, so that they share their time axis.
#pragma once

#include "tui/stage/charts/charts.h"

typedef struct {
    const Metrics *past;  // up to the cursor
    const Metrics *whole; // as far as the run is known; what lies after the cursor is dimmed
    Nanos now, known, horizon;
    ChartSet charts;
    double highest[CHART_COUNT]; // the least that each scale must reach
    bool hides_scale;            // for a frame beside one with the same scales
    Style border;

    // Optional. A click's id is the Chart; on the curves, its x is out of `columns`.
    void *self;
    ClickHandler *click_title, *click_curves;
} Strips;

// The columns that the curves get in a frame this wide.
int strips_columns(const Strips *strips, int width);
// Raises `highest` to hold this frame's curves.
void strips_measure(const Strips *strips, int width, double highest[CHART_COUNT]);
void strips_draw(Area area, const Strips *strips);

// Frames too narrow to name their curves share one row that does, chart by chart.
bool strips_need_key(const Strips *frames, int count, int width);
void strips_draw_key(Area row, const Strips *frames, int count);
