// The explorer on screen: progress, the verdict, and each finding one key from being played.
#pragma once

#include "engine/explore/explore.h"
#include "tui/widgets/actions.h"

// Takes the scenario over.
void explore_screen_open(Scenario *scenario, ExploreOptions options);

// For a Stage: explores the scenario that it shows.
extern const ActionTable explore_actions;
