// Breakpoints: run until something happens. The last one chosen is kept, to run to again.
#pragma once

#include "tui/stage/stage.h"

void breakpoint_choose(Stage *stage);

bool breakpoint_can_repeat(void);
void breakpoint_repeat(Stage *stage);
