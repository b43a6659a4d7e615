// The bottom row: the three to five keys that matter most on the top screen now.
#pragma once

#include "tui/terminal/canvas.h"
#include "tui/terminal/keys.h"

void footer_draw(Area row);

// One of its entries, for a screen that shows more keys elsewhere.
void footer_draw_hint(Area place, const char *keys, const char *label, Key on_click);
// The same, cut off the right end of the row. It leaves clicks to what is under it.
void footer_take_hint(Area *row, const char *keys, const char *label);
