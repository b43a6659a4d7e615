// Remedies for a run's findings, found by experiment: changed copies of the scenario meet the same
// arrivals, and a change counts only if it helps and makes nothing else worse.
#pragma once

#include "engine/advice/remedy.h"

typedef struct Advice Advice;

// The metrics are of the scenario's run on the model. Without them, or if it has a schedule, that
// run is made first. Neither argument need outlive the call.
Advice *advice_new(const Scenario *scenario, const RunMetrics *metrics);
void advice_free(Advice *advice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Advice, advice_free)

// Experiments for about that long, which may be FOREVER. False once the advice is ready.
bool advice_work(Advice *advice, Nanos duration);
bool advice_is_ready(const Advice *advice);

// NULL if nothing was tried: the advice is not ready, no scenario can show the fix, or the whole
// run in the default order has no such trouble.
const Remedy *advice_remedy(const Advice *advice, const Finding *finding);
