// Ways to study besides the course, all played on the lesson screen.
#pragma once

#include "lessons/study/exercise.h"

// A fresh variant of each idea that is due. A teacher's file has no variants, so its missed
// questions are asked again. False if there is nothing to ask.
bool practice_open_review(void);
int practice_due_count(void);

// One fresh variant of this lesson's idea.
void practice_open_variant(const CourseEntry *entry);

// Endless exercises. The set must not be empty.
void practice_open_drill(uint64_t seed, TopicSet topics);
