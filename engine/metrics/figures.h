// The numbers that sum up a run, by name: for reports, tables, sweeps and a lesson's claims.
#pragma once

#include "engine/metrics/metrics.h"

typedef enum {
    FIGURE_OFFERED,
    FIGURE_FINISHED,
    FIGURE_REJECTED_SHARE,
    FIGURE_CALLER_SHARE,
    FIGURE_THROUGHPUT,
    FIGURE_WAIT_MEAN,
    FIGURE_WAIT_P50,
    FIGURE_WAIT_P95,
    FIGURE_WAIT_P99,
    FIGURE_LATENCY_MEAN,
    FIGURE_LATENCY_P50,
    FIGURE_LATENCY_P95,
    FIGURE_LATENCY_P99,
    FIGURE_LARGEST_POOL,
    FIGURE_ACTIVE_MEAN,
    FIGURE_QUEUE_MEAN,
    FIGURE_QUEUE_PEAK,
    FIGURE_CPU_USE,
    FIGURE_BLOCKED_MEAN,
    FIGURE_BLOCKED_PEAK,
    FIGURE_DURATION,
    FIGURE_COUNT
} Figure;

typedef enum {
    MEASURE_COUNT,
    MEASURE_AVERAGE,
    MEASURE_SHARE,
    MEASURE_PER_SECOND,
    MEASURE_MILLISECONDS
} Measure;

typedef struct {
    double of[FIGURE_COUNT]; // NAN where it does not apply: processor use without `cpus`
} Figures;

double figure_value(const Metrics *metrics, Figure figure);
Figures figures_of(const Metrics *metrics);

// As in JSON and CSV: throughput_per_s, wait_p99_ms.
const char *figure_name(Figure figure);
Measure figure_measure(Figure figure);

// The next of 1, 2, 5, 10, 20… or of their tenths, for a value above 0.
double round_up_nicely(double value);

// What an average task does once it has started, in nanoseconds. Time spent waiting for a
// processor, a resource or another task is in neither part.
typedef struct {
    double computes, sleeps;
    // The resource that would be used up first, or -1, and how much of the sleep holds a permit.
    int resource;
    double holds;
} TaskProfile;

TaskProfile task_profile_of(const Metrics *metrics);

static inline double task_length(TaskProfile task)
{
    return task.computes + task.sleeps;
}

// cores × (1 + wait / compute): the threads that keep every processor busy. NAN if the processors
// are not counted, or tasks do not compute.
double threads_to_fill(int cpus, TaskProfile task);

// permits × a task's length / the time that it holds one: the threads that use up the task's
// resource, of which there are so many permits. NAN if it has none.
double threads_to_use_up(int permits, TaskProfile task);
