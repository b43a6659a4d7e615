// What a lesson's `show:` lines put on the stage.
#pragma once

#include "lessons/format/lesson.h"
#include "tui/narration/beats.h"
#include "tui/stage/scene/scene.h"

// The parts that one `show:` line names. False and a problem if one does not exist.
bool lesson_read_show(Excerpt show, PartSet *parts, Problem *problem);

// The parts of each section; free with g_free. NULL and a problem if one does not exist.
PartSet *lesson_parts(const Lesson *lesson, Problem *problem);

ScenePlan lesson_plan(const Lesson *lesson, const PartSet *parts);

// A stop tells the story, unless it shows something that goes step by step.
DetailLevel lesson_level(const Lesson *lesson, PartSet parts);
