// Shows a canvas through curses, which knows each terminal's codes and sends only what changed.
#pragma once

#include "tui/terminal/canvas.h"

// False if TERM names no terminal that can move its cursor.
bool display_open(void);
void display_close(void);

// Tells curses that the terminal's present modes are the program's.
void display_keep_modes(void);
// Gives the screen back to the shell. The next display_show() takes it again.
void display_leave(void);
// Appends the codes with which a signal handler can do the same.
void display_append_leave_codes(char *codes, size_t size);

// The canvas for the next frame. It stays the same until display_reset().
Canvas *display_canvas(void);
void display_show(void);
// Takes the terminal's size anew, and makes the next frame paint every cell.
void display_reset(void);
