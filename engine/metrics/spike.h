// A backlog that did not keep growing: a stretch in which tasks waited far longer than they ran,
// and longer than chance explains at the pool's usual load.
#pragma once

#include "engine/metrics/diagnosis.h"

// The wait, in nanoseconds, up to which nobody would mind for tasks of this length.
double spike_tolerable_wait(double length);

// Looks at the worst backlog of the period. The evidence has the arrivals while it built up.
bool spike_find(const Metrics *metrics, Period period, Evidence *evidence);
