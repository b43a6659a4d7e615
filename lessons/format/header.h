// The top of a lesson file: the optional lines between two `---`, and the title. It is read apart
// from the rest, so that listing the course does not parse it.
#pragma once

#include "engine/scenario/scenario.h"

enum { LESSON_FORMAT = 2 };

// No field is NULL after a successful read.
typedef struct {
    char *title;
    char *chapter;
    char *summary;
    char *keywords;
    bool offers_race; // the roll-back race, forced on the learner's own JVM
    Jdk lowest_jdk;   // 0 if it holds on all
    size_t length;    // of the header in bytes, up to the end of the title's line
} LessonHeader;

// Takes decoded text. Clear the header whether or not this succeeds.
bool header_read(LessonHeader *header, const char *text, Problem *problem);
void header_clear(LessonHeader *header);
