// Chooses what of the program's output fits a pane, and keeps the rows that it has made.
#pragma once

#include "tui/stage/program/sheet.h"
#include "tui/terminal/canvas.h"

typedef struct Console Console;

// The sheet must outlive it.
Console *console_new(Sheet *sheet);
void console_free(Console *console);

void console_show(Console *console, Area area);
// Up to PANE_ROWS.
int console_height(Console *console, int width);
