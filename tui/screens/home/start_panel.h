// The foot of the home screen: what Enter opens, and how far the learner has come.
#pragma once

#include "lessons/study/path.h"
#include "tui/terminal/canvas.h"

enum { START_PANEL_ROWS = 5 };

typedef struct {
    LessonFile next; // no path once the course is done
    bool is_begun;   // anything at all
    PathTally tally;
    int due; // in the review
} StartPanel;

// From the progress as it is on disk now.
void start_panel_refresh(StartPanel *panel);
void start_panel_clear(StartPanel *panel);

void start_panel_draw(const StartPanel *panel, Area area);
