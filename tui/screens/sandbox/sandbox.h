// A stage whose run is the learner's own work, so that it is never lost: it is kept in the state
// folder from the first action on, until the learner saves it or lets it go. A move in the past
// that would drop unsaved actions first leaves the old run there. Any other stage, such as a
// lesson's, has nothing to lose, and never asks.
#pragma once

#include "engine/scenario/scenario.h"
#include "tui/stage/stage.h"

// The first makes a stage a sandbox. Call the second before freeing a stage that may be one.
void sandbox_begin(Stage *stage);
void sandbox_end(Stage *stage);

// Writes what is new in every sandbox. It runs after each key and tick, before anything is drawn.
void sandbox_keep_all(void);

// For ScreenType.may_close.
bool sandbox_may_close(Stage *stage);

void sandbox_note_saved(Stage *stage, const char *path);
// Where it was last saved, even if it has started again since; or NULL.
const char *sandbox_saved_path(const Stage *stage);

// Starts this scenario, which it takes over, in place of the stage's. A stage that must keep its
// run stays as it is, under a "what if" screen.
void sandbox_restart(Stage *stage, Scenario *scenario, bool live);
// The same with the stage's own scenario, changed so.
void sandbox_restart_with(Stage *stage, const PoolSpec *pool, GuardSet guards_off);
// What a restart would do with the present run, as a translated sentence.
const char *sandbox_restart_warning(Stage *stage);
