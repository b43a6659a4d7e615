// Plays a task's solution as a learner would: by statements, picks and timers.
#pragma once

#include "lessons/player/player.h"

typedef struct {
    Session *session; // holds the whole solution; the caller frees it
    Position start;   // the task's, or 0 if the solution builds another pool
    Position solved;  // where the goal is first met
    StepNumber end;   // of its last line, or `solved` if that is later
    bool acts;        // it uses statements or another pool, and not only the schedule
} Solution;

// After the solution's last line the default schedule runs on. False and a problem, with no
// session, if a line cannot be followed or the goal is never met.
bool solution_play(const Lesson *lesson, int section, Position start, Solution *solution,
                   Problem *problem);

// Whether it builds another pool, so that the task's own run need not be able to win.
bool solution_rebuilds(const Section *section);

// Whether the goal is met by doing nothing but letting the run go on.
bool solution_is_needless(const Lesson *lesson, int section, Position start);
