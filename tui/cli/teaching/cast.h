// Recordings for asciinema (format 2), made of off-screen frames, on standard output.
#pragma once

#include "engine/scenario/scenario.h"
#include "lessons/library/lesson_file.h"

enum { CAST_SCENARIO_SECONDS = 300 };

// Plays it at normal speed, and takes it over. False if the recording ends before the run does.
// There is a problem if the run turns out to be faulty.
bool cast_scenario(Scenario *scenario, const char *path, Problem *problem);

// Goes through it as a clicker would, with time to read each page, and takes the file over.
// Returns what is wrong with it, to be freed with g_free, or NULL.
char *cast_lesson(LessonFile file);
