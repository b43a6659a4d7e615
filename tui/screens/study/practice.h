// Ways to study besides the course, all played on the lesson screen.
#pragma once

#include "lessons/study/exercise.h"

// Asks again each question whose latest answer was wrong. False if there is none.
bool practice_open_review(void);
int practice_missed_count(void);

// Endless exercises. The set must not be empty.
void practice_open_drill(uint64_t seed, TopicSet topics);
