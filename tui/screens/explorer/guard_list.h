// The executor's twelve guards, with what each protects. Switching one starts the run again,
// and X hands its race to the explorer.
#pragma once

#include "tui/stage/stage.h"

void guard_list_open(Stage *stage);
