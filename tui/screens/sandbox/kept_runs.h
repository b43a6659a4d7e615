// Runs that are saved in the state folder when there is no chance to ask, and opened again later.
#pragma once

#include "engine/session/session.h"

// Writes the run to a new file, and says where, on screen and on leaving the program. If that
// fails, the run itself is printed on leaving.
void kept_runs_add(const Session *session);

// Their paths, newest first. Free with g_ptr_array_unref().
GPtrArray *kept_runs_list(void);
