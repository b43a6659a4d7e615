// The end of a lesson or an incident: what the learner can now do, the map of the course, and a
// fresh question. If that completes a chapter, the short track or the course, a second page says
// so.
#pragma once

#include "tui/screens/lesson/lesson.h"

// For a lesson or an incident of the course.
void ending_open(LessonEnd end);
