// Lessons on screen that keep the learner's progress. Nothing is kept in presenter mode, where the
// answers are the class's.
#pragma once

#include "lessons/study/progress.h"
#include "tui/screens/lesson/lesson.h"

// They make no use of `self`, so a host may set it, and the other hooks.
LessonHooks tracking_hooks(void);

// Saves an update, and shows what there is to say about the progress file.
void tracking_record(ProgressUpdate update);
void tracking_show_notice(void);
// The same as a sentence, to free with g_free; NULL if there is nothing to say.
char *tracking_take_notice(void);

// The section at which the learner left this lesson; 0 if it is new or finished.
int tracking_place(const LessonFile *file);

// Opens a built-in lesson or challenge where the learner left it.
void tracking_open(const CourseEntry *entry);

// "3/4" for a lesson, or "3 · par 2" for a challenge; empty if there is nothing to tell.
ShortText score_text(Score score);
