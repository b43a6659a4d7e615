// Whether a lesson reads well on the smallest screen.
#pragma once

#include "lessons/player/verify.h"

// Adds a problem for each section, in one language, that has a piece too tall for the pane or too
// many pages.
void lesson_check_fit(const Lesson *lesson, Language language, Verdict *verdict);
