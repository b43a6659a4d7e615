// The foot of the home screen: what Enter opens, and how far the learner has come.
#pragma once

#include "lessons/study/path.h"
#include "tui/terminal/canvas.h"

enum { INVITATION_ROWS = 5 };

typedef struct {
    LessonFile next; // no path once the course is done
    bool is_begun;   // anything at all
    PathTally tally;
    int due; // in the review
} Invitation;

// From the progress as it is on disk now.
void invitation_refresh(Invitation *invitation);
void invitation_clear(Invitation *invitation);

void invitation_draw(const Invitation *invitation, Area area);
