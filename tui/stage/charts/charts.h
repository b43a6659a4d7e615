// The lab's charts over time: what each is called, and the values of its curves.
#pragma once

#include "tui/stage/charts/plot.h"
#include "tui/terminal/draw.h"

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
Nanos charts_horizon(const TraceHeader *header, Nanos known);
