// The rows under a sandbox's picture: what to try next, and the keys that act on the pool.
#pragma once

#include "tui/stage/stage.h"

// A scenario with a script of its own gets only the keys.
int hints_rows(const Stage *stage);
void hints_draw(Stage *stage, Area area);
