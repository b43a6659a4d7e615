// The executor's twelve guards, with what each protects. Switching one starts the run again,
// and X hands its race to the explorer.
#pragma once

#include "tui/widgets/actions.h"

// For a Stage: opens the list.
extern const ActionTable guard_list_actions;
