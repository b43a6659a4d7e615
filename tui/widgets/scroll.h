// Which rows of something tall are in view. Start from {0}, and add scroll_actions with the Scroll
// as `self`: ↑ ↓ PgUp PgDn Home End and the wheel.
#pragma once

#include "tui/terminal/canvas.h"
#include "tui/widgets/actions.h"

typedef struct {
    int top;           // the first row in view
    int height, total; // as last drawn
} Scroll;

extern const ActionTable scroll_actions;

// Call before drawing `total` rows in `*area`. If they overflow, it takes a scrollbar off the area.
void scroll_fit(Scroll *scroll, Area *area, int total);

enum { SCROLLBAR_COLUMNS = 2 };
