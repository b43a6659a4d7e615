// The moves that a run has made, one for each step, with repeats counted. It can be replayed, and
// written as a schedule.
#pragma once

#include "engine/interpreter/schedule_reader.h"

typedef struct {
    Move move;
    StepNumber steps;
} RepeatedMove;

typedef GArray MoveLog; // of RepeatedMove

MoveLog *move_log_new(void);
void move_log_append(MoveLog *moves, Move move);
void move_log_truncate(MoveLog *moves, StepNumber steps);

// Makes the same moves on a fresh run.
void move_log_replay(const MoveLog *moves, Run *run, Observer observer);

// The moves as a schedule's entries, with `separator` between them: "; " for --schedule.
char *move_log_text(const MoveLog *moves, const Scenario *scenario, const char *separator);
