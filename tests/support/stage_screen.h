// A screen that is nothing but a stage, for tests/support/offscreen.h to drive. End with ui_quit().
#pragma once

#include "tests/support/offscreen.h"
#include "tui/stage/stage.h"

// Two core workers, two queued tasks, two extra workers and a rejection; then a shutdown.
extern const char seven_tasks[];

// Opens a simulated run at 80×24, in place of whatever is open. The screen owns the stage.
Stage *stage_screen_open(const char *scenario);
// Keeps so many rows for a host, and fills them with the word "pane".
void stage_screen_keep_rows(int rows);

// Goes straight to the nth step at that site.
void stage_screen_go_to(Stage *stage, Site site, int nth);
// Lets all movement die away, and returns the screen's text.
const char *stage_screen_settled(void);
// Opens a run at its last step, and does the same.
const char *stage_screen_at_end(const char *scenario);

typedef struct {
    int x, y;
    Style style;
} Spot;

// Where this text first stands. Fails the test if it is not on screen.
Spot stage_screen_find(const char *text);
