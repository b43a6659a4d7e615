// The frame of an overlay.
#pragma once

#include "tui/terminal/canvas.h"

// Dims `area` and draws a window in its middle, with room for so many columns and rows as far as
// they fit. Returns that room.
Area draw_popup(Area area, int width, int height, const char *title);
