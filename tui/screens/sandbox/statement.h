// The prompt that takes any statement. Most act on the running pool. One that declares something,
// such as `pool` or `resource`, goes into the scenario, which starts again if the learner agrees.
#pragma once

#include "tui/stage/stage.h"

void statement_prompt_open(Stage *stage);
