// A column chart with a scale down its left side: one curve in colour, and a shaded one behind.
#pragma once

#include "engine/metrics/figures.h"
#include "tui/terminal/draw.h"

enum { PLOT_GUTTER = 7 }; // the columns that the scale takes

typedef struct {
    const double *front; // one for each column; NAN leaves it empty
    const double *back;  // optional
    Style style;         // of the front
    Measure measure;
    double top;
    int dimmed; // so many columns at the right
} Plot;

// A round number to end the scale at.
double plot_top(Measure measure, double highest);

void plot_draw_scale(Area gutter, const Plot *plot);
void plot_draw_curves(Area curves, const Plot *plot);

// Rules one column from top to bottom, behind the front curve.
void plot_rule(Area curves, int x, Style style, gunichar glyph);
