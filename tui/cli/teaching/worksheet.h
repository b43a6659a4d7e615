// Exercises on paper, as Markdown. One seed always gives the same sheet, and the key to it.
#pragma once

#include "lessons/library/lesson_file.h"

typedef struct Worksheet Worksheet;

Worksheet *worksheet_new(uint64_t seed);
void worksheet_free(Worksheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worksheet, worksheet_free)

// Adds fresh exercises on the lesson's topics, and one of its own questions: a second would often
// give the first away.
void worksheet_add(Worksheet *sheet, const LessonFile *file, const Lesson *lesson);

int worksheet_count(const Worksheet *sheet);
const char *worksheet_questions(const Worksheet *sheet);
const char *worksheet_key(const Worksheet *sheet);
