// Saving a run, where the learner says, as a scenario that replays it.
#pragma once

#include "tui/stage/stage.h"

#define SAVE_EXTENSION ".pool"

typedef enum { SAVE_AND_STAY, SAVE_AND_LEAVE } AfterSaving;

// Asks for a name. It asks again before it replaces a file.
void save_prompt_open(Stage *stage, AfterSaving after);

// run.pool, run-2.pool, run-3.pool.
char *save_numbered_path(const char *stem, int number);
