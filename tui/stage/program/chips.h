// The tasks beside the line that made them, and how each is doing.
#pragma once

#include "tui/stage/program/sheet.h"
#include "tui/terminal/canvas.h"

// The rows in view of the lines that lead to a call, which is on the last of them.
typedef struct {
    Area area;
    const int *ends; // of what stands in each row already
    int column;      // where the newest chip of a row goes, if there is room
} Margin;

void chips_draw(Margin margin, const Sheet *sheet, int part, const Lambda *lambda);
