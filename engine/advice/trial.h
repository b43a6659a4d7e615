// One run of a scenario for its metrics, made a little at a time.
#pragma once

#include "engine/metrics/run_metrics.h"
#include "engine/scenario/scenario.h"

typedef struct Trial Trial;

// With a scale below 1, the loads and the waits between them last only that share of their time.
// NULL if the text is no scenario.
Trial *trial_new(const char *text, double scale);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

// Runs on for a few thousand steps. False once the run is over.
bool trial_work(Trial *trial);

// Of the finished run. NULL if the scenario turned out to be wrong.
const RunMetrics *trial_metrics(const Trial *trial);
