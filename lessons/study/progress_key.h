// The keys that progress is stored under. A lesson is known by its name and a stop by its original
// heading, so both outlast renumbering, new stops and changes to the executor. A stop that was
// renamed still answers to the headings in its `was:` lines. Free the strings with g_free.
#pragma once

#include "lessons/library/lesson_file.h"

char *progress_entry_key(const CourseEntry *entry);
char *progress_lesson_key(const LessonFile *file);
// The lesson that a key stands for; no path if it is no longer there.
LessonFile progress_lesson_file(const char *key);

// A stop's heading, with a number after it if an earlier stop has the same.
char *progress_heading(const Lesson *lesson, int section);
// The section that a stop's key stands for, or -1.
int progress_section_of(const Lesson *lesson, const char *stop);
