// The JDK that lessons, the sandbox and all else that is opened on screen follow, where a scenario
// leaves it open. The learner's choice is kept in a file of its own, beside their progress.
#pragma once

#include "engine/base/problem.h"
#include "engine/trace/terms.h"

// DEFAULT_JDK until another is set.
Jdk chosen_jdk(void);
void chosen_jdk_set(Jdk jdk);

// Sets the one that was saved last, if there is one.
void chosen_jdk_load(void);
bool chosen_jdk_save(Problem *problem);
