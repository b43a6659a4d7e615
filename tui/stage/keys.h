// The stage's own keys. A row in one of these tables is a key on every stage, in its footer, menu
// and help, and in the manual. A feature's table needs a line in tui/screens/features.c.
#pragma once

#include "tui/stage/stage.h"

extern const ActionTable stage_time_actions;
extern const ActionTable stage_thread_actions;
extern const ActionTable stage_view_actions;

typedef struct {
    const ActionTable *table; // its `self` is the Stage
    bool changes_run;         // in some way other than its schedule
    bool needs_scenario;      // so a real JVM has no such keys
} StageKeys;

// The stage whose keys the screen so many places below the top has, or NULL.
Stage *stage_on_layer(int below_top);
// The same for the uppermost screen that has one.
Stage *stage_uppermost(void);

// What stage_add_actions() adds, in this order. The array is borrowed.
void stage_register_keys(const StageKeys *keys, size_t count);
