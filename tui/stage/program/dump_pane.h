// Fits a thread dump to a pane: the fewer the rows, the more it folds.
#pragma once

#include "tui/stage/program/sheet.h"
#include "tui/terminal/canvas.h"

void dump_pane_draw(Sheet *sheet, Area area);
// The rows of the whole dump, up to PANE_ROWS.
int dump_pane_rows(Sheet *sheet, int width);
// The rows that it takes of a pane this high, with any gap under its last thread.
int dump_pane_folded_rows(Sheet *sheet, int width, int height);
