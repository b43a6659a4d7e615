// Lessons from text, for tests.
#pragma once

#include "lessons/player/verify.h"

// The test fails if the text is wrong.
Lesson *parsed_lesson(const char *text);

// In reading the lesson, or else in proving it. It has no message if there is none.
Problem first_problem(const char *text);
// That problem has a line, and these words in its message.
void assert_lesson_refused(const char *text, const char *complaint);
