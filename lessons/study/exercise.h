// "What happens next?" questions, without end.
//
// Each topic is a lesson of two stops in lessons/content/drill/en/, with blanks and no marked
// answer. Lines above its header say which lessons it practises, and how each blank is drawn:
//
//   lessons: execute queue-first
//   core = 1..3
//   max = core+1..core+3
//   policy = abort|discard
//
// A blank is a name or a sum in braces: {policy}, {max+room-1}. A draw is kept only if the engine
// finds that its claims hold and that exactly one answer is true.
#pragma once

#include "engine/base/random.h"
#include "lessons/library/lesson_file.h"

typedef uint64_t TopicSet;

TopicSet exercise_all_topics(void);
TopicSet exercise_topics_of(const CourseEntry *entry);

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
