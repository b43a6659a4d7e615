// Whether a condition could still hold, at the cursor or later, whatever the learner does. It goes
// by the traits' trends alone, so it may miss that a condition is out of reach, but is never wrong
// when it says so.
#pragma once

#include "lessons/conditions/watch.h"

// The part of the condition that can no longer hold, or NULL.
const Condition *outlook_obstacle(Watch *watch, const Condition *condition);
