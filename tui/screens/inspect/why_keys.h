// The keys that take a run apart: why?, run until, and the log.
#pragma once

#include "tui/widgets/actions.h"

// Its `self` is the Stage.
extern const ActionTable why_actions;
