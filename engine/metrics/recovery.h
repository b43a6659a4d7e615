// Trouble that a resize has cured is no longer trouble, but the run has to show the cure.
#pragma once

#include "engine/metrics/metrics.h"

// When the pool caught up after a `set core` or `set max`, if it then met enough of the same load
// to be judged by. Otherwise the time of the first offer.
Nanos recovery_time(const Metrics *metrics);
