// The moves that a run has made, with repeats counted. It can be replayed, and it knows enough of
// each move to be written as a schedule without running anything.
#pragma once

#include "engine/interpreter/run.h"

// The same move for several steps. A schedule names it by the last of them.
typedef struct {
    Move move;
    StepNumber steps;
    ThreadId last_thread;
    Site last_site;
    int times; // that this thread has come to this site, within these steps
} RepeatedMove;

typedef struct {
    GArray *moves; // of RepeatedMove
    StepNumber steps;
    Nanos time;          // of the last step
    GHashTable *tallies; // within the last RepeatedMove, by thread: its visits to each site
} MoveLog;

MoveLog *move_log_new(void);
MoveLog *move_log_copy(const MoveLog *log);
void move_log_free(MoveLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MoveLog, move_log_free)

static inline RepeatedMove *move_log_at(const MoveLog *log, guint index)
{
    return &g_array_index(log->moves, RepeatedMove, index);
}

// Adds a move, with the step that it made.
void move_log_append(MoveLog *log, Move move, const Event *event);

// The last action that comes after so many steps, or NULL. It looks at no earlier move.
const Statement *move_log_last_action_after(const MoveLog *log, StepNumber steps);

// Makes the first so many steps again on a fresh run, and returns the log of just those.
MoveLog *move_log_replay(const MoveLog *log, StepNumber steps, Run *run, Observer observer);

// The same on a run that has `made` the first of them already. It adds to that log.
void move_log_catch_up(MoveLog *made, const MoveLog *log, StepNumber steps, Run *run,
                       Observer observer);

// Appends the entries for one RepeatedMove, each between `before` and `after`.
void move_write(GString *text, const RepeatedMove *repeated, const Scenario *scenario,
                const char *before, const char *after);

// The whole log on one line, for --schedule. Free with g_free.
char *move_log_text(const MoveLog *log, const Scenario *scenario);
