// Where each calling thread is in the program.
#pragma once

#include "tui/stage/program/sheet.h"

typedef struct {
    int position, line;
} Spot;

typedef struct {
    Spot spot;
    ThreadId thread;
} Caret;

typedef struct {
    Caret of[CALLERS_FOLLOWED + 1]; // the threads that have not ended
    int count;
    Spot latest; // of any caller, ended or not
} Carets;

void carets_find(Carets *carets, Sheet *sheet, int columns);

// Where a thread stood as it took that step. The position is -1 if that is not on the sheet.
Spot spot_of_step(Sheet *sheet, const Event *event, int columns);
