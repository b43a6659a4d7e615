// What a half-typed statement could become.
#pragma once

#include "engine/scenario/scenario.h"

// The statements that hold for a whole run, so that typing one starts the run again.
#define COMPLETION_DECLARATIONS \
    "pool guard resource cpus memory autotune seed jdk horizon open-ended inheritable"

// Adds whole lines to `lines`, as strings to g_free().
void completion_add(const Scenario *scenario, const char *typed, GPtrArray *lines);
