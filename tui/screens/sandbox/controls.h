// The keys with which the learner acts on a run. Every stage has them, and their `self` is the
// Stage. Each action becomes a scenario statement, so it can be rewound, saved and replayed.
#pragma once

#include "tui/stage/stage.h"

extern const ActionTable controls_actions;
extern const ActionTable controls_pool_actions;
extern const ActionTable controls_runtime_actions;
extern const ActionTable controls_file_actions;

// stage_act(), once the action before it has played out. Quick fingers then get the same run as
// slow ones; to make two actions race, pause or pick a thread in between.
bool controls_act(Stage *stage, const char *statement, Problem *problem);

// Tells the learner why an action came to nothing.
void controls_refuse(const Problem *problem);

// For keys that need a ThreadPoolExecutor: their `enabled`, and what they do without one.
bool controls_have_parameters(void *self);
void controls_say_no_parameters(void *self);
