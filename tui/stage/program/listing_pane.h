// Draws the sheet: the rows around the latest line, under the constructor.
#pragma once

#include "tui/stage/program/sheet.h"
#include "tui/terminal/canvas.h"

void listing_pane_draw(Sheet *sheet, Area area);
void listing_pane_draw_start(Sheet *sheet, Area area);

// Up to PANE_ROWS.
int listing_pane_rows(Sheet *sheet, int width);
