// Syntax colours for one line of Java or C.
#pragma once

#include "tui/terminal/canvas.h"

// Draws from the row's left edge, ending in … if the line does not fit.
void syntax_draw(Area row, const char *code);
