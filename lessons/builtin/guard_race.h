// For each guard, a smallest scenario that goes wrong without it: lessons/content/guards/NAME.pool.
// It switches that guard off, and any other that would cover for it.
#pragma once

#include "engine/scenario/scenario.h"

const char *guard_race_text(Guard guard);
