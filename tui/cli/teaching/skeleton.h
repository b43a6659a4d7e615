// The beginnings of a lesson about a run: its scenario, a stop at each first of its kind, and
// questions and claims that the engine bears out. The teacher adds the prose.
#pragma once

#include "engine/scenario/scenario.h"

// Markdown in the current language; free with g_free. NULL and a problem if the run is faulty.
char *skeleton_write(const char *source, Problem *problem);
