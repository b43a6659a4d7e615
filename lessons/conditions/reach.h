// Runs a watched session on to a moment, which is how a lesson's stops are found.
#pragma once

#include "lessons/conditions/watch.h"

// No moment is looked for past this step.
enum { REACH_STEP_LIMIT = 1000000 };

// Runs the session on to the moment. Its first leg is the next time that a condition comes true;
// later legs may hold already. False and a problem if the run ends first.
bool watch_reach(Watch *watch, const Moment *moment, Problem *problem);
// The same for one leg, after those before it.
bool watch_reach_leg(Watch *watch, const Moment *moment, guint index, Problem *problem);
