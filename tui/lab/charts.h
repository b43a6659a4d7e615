// The lab's charts over time, stacked in one frame so that they share their time axis.
#pragma once

#include "tui/lab/plot.h"
#include "tui/panels/scene.h"

typedef enum {
    CHART_THREADS,
    CHART_QUEUE,
    CHART_THROUGHPUT,
    CHART_RESOURCE,
    CHART_CPU,
    CHART_LATENCY,
    CHART_REJECTIONS,
    CHART_COUNT
} Chart;

typedef unsigned ChartSet;

// Translated. The meaning is prose.
const char *chart_title(Chart chart);
const char *chart_meaning(Chart chart);

// Those that can show anything for this run.
ChartSet charts_for(const Metrics *metrics);

// One of a chart's two curves.
typedef enum { CURVE_FRONT, CURVE_BACK, CURVE_COUNT } CurveKind;

typedef struct {
    const char *label; // translated; NULL if the chart has no such curve
    Style style;
    Measure measure;
} CurveLook;

CurveLook chart_curve(Chart chart, CurveKind curve);
// Its average over the period, or NAN if it has none.
double chart_value(const Metrics *metrics, Chart chart, CurveKind curve, Period period);
// What it stands at by the end of the period: a level exactly, and otherwise its average.
double chart_latest(const Metrics *metrics, Chart chart, CurveKind curve, Period period);

// The length of a time axis that holds what is known so far, and stays put while the run plays.
Nanos charts_horizon(const Scenario *scenario, Nanos known);

// What strips.c draws.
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
