// Opens a lesson of the test's own, as the file lesson.md in its home.
#pragma once

#include "tui/screens/lesson/lesson.h"

// Fails the test if the text has a fault.
void open_lesson_text(const char *text, LessonOptions options);
// The same for sample_lesson().
void open_sample_lesson(LessonOptions options);
