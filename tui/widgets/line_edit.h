// One line of text being typed, with the usual keys: ← → Home End Backspace Del Ctrl-A Ctrl-E
// Ctrl-U Ctrl-K Ctrl-W. It is a plain value: start from {0}, and there is nothing to free.
#pragma once

#include "tui/terminal/canvas.h"
#include "tui/terminal/keys.h"

enum { LINE_EDIT_BYTES = 1024 };

typedef struct {
    char text[LINE_EDIT_BYTES];
    size_t cursor; // in bytes
} LineEdit;

void line_edit_set(LineEdit *edit, const char *text);
// Takes characters, pastes and editing keys. False for any other input.
bool line_edit_input(LineEdit *edit, const Input *input);
// Scrolls sideways to keep the cursor in view, and shows the terminal's cursor there.
void line_edit_draw(const LineEdit *edit, Area row, Style style);

// The same two for a filter above a list, which keeps Home and End for itself.
bool line_edit_filter_input(LineEdit *edit, const Input *input);
void line_edit_draw_filter(const LineEdit *edit, Area row, const char *while_empty);
