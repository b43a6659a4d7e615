// The stage's own keys. A row in one of these tables is a key on every stage, in its footer, menu
// and help, and in the manual. A feature's table needs a line in tui/screens/features.c.
#pragma once

#include "tui/stage/stage.h"

extern const ActionTable stage_time_actions;
extern const ActionTable stage_thread_actions;
extern const ActionTable stage_view_actions;
extern const ActionTable stage_runtime_actions;
