// The top of an ending: what has been achieved, and what the learner can now do.
#pragma once

#include "lessons/study/path.h"
#include "tui/screens/study/course_map.h"

// What the milestone covers. With none, that is only the entry that `*entry` points to.
CourseOrder ending_scope(Milestone milestone, const CourseEntry *const *entry);

int ending_card_height(Milestone milestone, const CourseMap *map);
// With more rows than it needs, it has a margin.
void ending_card_draw(Milestone milestone, const CourseMap *map, Area area);
