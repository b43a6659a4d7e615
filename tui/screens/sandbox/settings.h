// A running pool's parameters: reading them back from the picture, and changing them.
#pragma once

#include "tui/stage/stage.h"

// The pool as its setters have left it.
PoolSpec settings_now(const Stage *stage);

// The pool for a fresh start. It keeps what the learner has set, unless the scenario resizes the
// pool itself and would then begin from its own end.
PoolSpec settings_for_restart(const Stage *stage);

// Calls the setters that lead to `wanted`, in an order in which none throws.
bool settings_apply(Stage *stage, const PoolSpec *wanted, Problem *problem);
