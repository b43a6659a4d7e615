// Saving a run, where the learner says, as a scenario that replays it.
#pragma once

#include "tui/stage/stage.h"

#define SAVE_EXTENSION ".pool"

typedef enum { SAVE_AND_STAY, SAVE_AND_LEAVE } AfterSaving;

// Asks for a name. It asks again before it replaces a file, or writes one too large to open.
void save_prompt_open(Stage *stage, AfterSaving after);

// Cuts a saved run's schedule short where the file could not be opened. Returns what to tell the
// learner, or NULL if all of it fits.
char *save_cut_to_fit(char *text);

// run.pool, run-2.pool, run-3.pool.
char *save_numbered_path(const char *stem, int number);
