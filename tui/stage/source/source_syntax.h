// Syntax colours for one line of Java, C or a scenario.
#pragma once

#include "tui/terminal/canvas.h"

typedef enum { SYNTAX_CODE, SYNTAX_SCENARIO } Syntax;

// Draws from the row's left edge, ending in … if the line does not fit.
void syntax_draw(Area row, Syntax syntax, const char *code);
