// Proves a task to mend the program.
#pragma once

#include "lessons/player/verify.h"

// It fails as it starts, passes with its solution, and each of its options can be run.
void verify_mend(const Lesson *lesson, int section, Verdict *verdict);

// Every combination is run, and few of them pass.
void verify_mend_standard(const Lesson *lesson, int section, Verdict *verdict);
