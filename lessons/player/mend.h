// One run of a program that the learner mends, and how its checks stand.
#pragma once

#include "lessons/player/player.h"

typedef enum { CHECK_OPEN, CHECK_PASSED, CHECK_FAILED } CheckState;

typedef struct {
    Session *session; // the caller frees it
    Watch *watch;
    Condition *checks[ANSWER_LIMIT];
    int check_count;
    Position end;
} MendRun;

// Runs the program with these options, and leaves the cursor at its end. False and a problem, with
// nothing to free, if Java would refuse it or it does not end.
bool mend_run_play(MendRun *run, const Lesson *lesson, int section, Picks picks, Problem *problem);
// Frees all but the session.
void mend_run_clear(MendRun *run);

// At the cursor. Before the end a check can only be open, or out of reach.
CheckState mend_run_check(const MendRun *run, int check);
// The first that has not passed, or NO_ANSWER.
int mend_run_first_unmet(const MendRun *run);
