// A scenario as text that parses back to the same thing.
#pragma once

#include "engine/scenario/scenario.h"

// Its source, with the pools, guards, seed and JDK as they now are, and with no schedule.
// Comments stay, and so does each statement's line, on which random durations depend. Free with
// g_free.
char *scenario_text(const Scenario *scenario);

// The text that it was read from, schedule and all, with a `jdk` line for the version that it now
// follows. Free it with g_free().
char *scenario_source_with_jdk(const Scenario *scenario);

// The comment that ends a line, as it was typed, full-width marks and all. Empty if there is none.
const char *line_comment(const char *line);
