// Drives the screens that a test has given to ui_push(), with no terminal and no real time. Each
// key is followed by a frame, as on a terminal. End the test with ui_quit().
//
//     offscreen_press_until("Right", "queue 2/2");
//     offscreen_press("Space");
//     offscreen_pass(2.0);
//     assert_contains(offscreen_text(), "is rejected");
#pragma once

#include "tui/widgets/ui.h"

// It is 80×24 to begin with.
void offscreen_resize(int width, int height);
// Keys by name, as for pty_press().
void offscreen_press(const char *keys);
// Presses the key until the text is on screen, which may be at once. No time passes meanwhile.
void offscreen_press_until(const char *key, const char *text);
// Moves down a list or a form until the row that begins with this text is marked.
void offscreen_select(const char *label);
// The bytes as a terminal would send them.
void offscreen_type(const char *text);
// Ticks frame by frame for so long, or until the screens are still.
void offscreen_pass(double seconds);
// Ticks until work that is done in slices, such as a run to a far step, is over. No time passes.
void offscreen_finish_work(void);

// These draw a frame. What they return is valid until the next call.
const Canvas *offscreen_canvas(void);
const char *offscreen_text(void);
