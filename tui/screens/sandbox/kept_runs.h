// Runs that are kept in the state folder as they are made, so that no way of ending loses one.
#pragma once

#include "engine/driver/saved_run.h"

// Starts zeroed.
typedef struct {
    Journal *journal;
    bool has_failed;       // and the learner has been told
    unsigned failed_edits; // it tries again after the next
} KeptRun;

// Brings its file up to date, or makes one.
void kept_run_update(KeptRun *kept, const Session *session);

// Leaves the file, and says where it is, on screen and on leaving the program. If it cannot be
// written, the run itself is printed on leaving.
void kept_run_finish(KeptRun *kept, const Session *session);

// For a run that has been saved elsewhere, or is not wanted.
void kept_run_discard(KeptRun *kept);

// The paths of those that this program is not still writing, newest first. Free with
// g_ptr_array_unref().
GPtrArray *kept_runs_list(void);
