// Go to anything by keyword, in either language: a lesson, a challenge, a glossary entry, an
// example, a tool or a single stop.
#pragma once

#include "tui/widgets/actions.h"

// The g key, for every full screen.
extern const ActionTable finder_actions;

// The same window with the glossary alone.
void finder_open_glossary(void);
