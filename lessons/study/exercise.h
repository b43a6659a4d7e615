// "What happens next?" questions, without end.
//
// Each topic is a lesson of two stops in lessons/content/drill/en/, named after the lesson whose
// idea it tests: execute.md.in, and then execute.ANYTHING.md.in. The `summary:` of the first says
// what a learner who has that idea can do. The lines above its header are rules for variables.h.
//
// No answer is marked as right. Those that can be are written `- [?]`, and the engine finds which
// are. A draw is kept only if its answers differ, its claims hold, and the question is sound.
#pragma once

#include "engine/base/random.h"
#include "lessons/library/lesson_file.h"

typedef uint64_t TopicSet;

TopicSet exercise_all_topics(void);
TopicSet exercise_topics_of(const CourseEntry *entry);
// The lesson whose idea a dealt exercise tests.
const CourseEntry *exercise_lesson(const LessonFile *exercise);
// What a learner can do after a lesson, as a sentence; NULL for the other kinds. Free it with
// g_free.
char *exercise_skill(const CourseEntry *entry, Language language);

// Deals every topic once, in a random order, before any comes again.
typedef struct {
    Random random;
    TopicSet topics; // not empty
    TopicSet dealt;
} Dealer;

// A lesson in both languages, held in memory.
LessonFile exercise_deal(Dealer *dealer);

// Fills `order` with 0 to count - 1, shuffled.
void exercise_shuffle(Random *random, int *order, int count);
