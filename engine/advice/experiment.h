// The search for one remedy: candidate changes are run in turn, and the best is kept.
//
// For a long load they are first run on a short version of it. That only picks the candidate to
// begin with, so a remedy and its figures always come from the whole run.
#pragma once

#include "engine/advice/remedy.h"

typedef struct Experiment Experiment;

// The metrics are those of the scenario as it is. The scenario must outlive the experiment.
Experiment *experiment_new(const Scenario *scenario, const RunMetrics *metrics, PoolId pool,
                           Concern concern);
void experiment_free(Experiment *experiment);

// Runs on for a few thousand steps. False once it is over.
bool experiment_work(Experiment *experiment);

const Remedy *experiment_remedy(const Experiment *experiment);
