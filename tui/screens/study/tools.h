// What there is to open besides lessons, challenges and examples. The contents screen and `g` both
// offer every row of this table.
#pragma once

#include "tui/screens/study/tracking.h"

typedef struct {
    const char *title, *summary; // N_()
    const char *detail;          // N_(): markup
    const char *keywords;        // N_()
    const char *command;         // what opens it from the shell; optional
    ShortText (*score)(void);    // optional
    void (*open)(void);
} Tool;

// Ends with an empty row.
extern const Tool tools[];

// Goes on with the course where the learner left it, or once it is done, opens the drill.
void tools_continue(void);
