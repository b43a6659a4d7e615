// The header for a trace of a scenario's run.
#pragma once

#include "engine/scenario/scenario.h"

// Free it with header_unref().
TraceHeader *scenario_header(const Scenario *scenario);

// Adds the statements and bodies that the learner has typed since the header was made.
void scenario_update_header(const Scenario *scenario, TraceHeader *header);
