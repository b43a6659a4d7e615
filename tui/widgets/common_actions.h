// The actions that every screen has without asking.
#pragma once

#include "tui/widgets/ui.h"

// A further table for every full screen, which the program supplies.
void common_actions_extend(const ActionTable *table);

// `is_first` says that nothing lies below the screen, so that going back is quitting.
void common_actions_add(ActionSet *set, const ScreenType *type, bool is_first);
