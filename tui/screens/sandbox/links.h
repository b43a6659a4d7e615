// The two screens that the sandbox opens although they are built on it. tui/sandbox_links.c defines
// these, so that the sandbox includes neither.
#pragma once

#include "lessons/builtin/examples.h"
#include "tui/stage/stage.h"

// Takes the scenario over.
void sandbox_open_explorer(Scenario *scenario);

// In front of the stage's screen. The example may be NULL.
void sandbox_open_dashboard(Stage *stage, const char *title, const Example *example);
