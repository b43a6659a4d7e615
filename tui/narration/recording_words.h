// What there is to say about a real JVM's recording, in plain text in the current language. Free
// each with g_free.
#pragma once

#include "engine/recording/arrivals.h"

// Whether the program runs or how it ended, in a few words.
char *recording_status(const RecordingState *state);

// All that the picture leaves out, a sentence or two for each. Free with g_strfreev.
char **recording_caveats(const RecordingState *state);

// A scenario for that pool, under a comment that says how far it is measured.
char *what_if_scenario(const Arrivals *arrivals, const Recording *recording, int pool);
