// The Java of a program to mend, with its places marked, and under it the options of one of them.
#pragma once

#include "tui/screens/lesson/mend_listing.h"
#include "tui/terminal/canvas.h"

typedef struct {
    const MendListing *listing;
    Picks picks;
    int focus; // the choice that the arrows change

    // A click carries the number of a choice, or of an option of the one in focus.
    void *self;
    ClickHandler *choice_clicked, *option_clicked;
} MendEditor;

// With so many more rows, it leaves an empty one around the program and after the options.
enum { MEND_EDITOR_GAPS = 3 };

// The rows that would show all of it, whichever choice is in focus.
int mend_editor_rows(const MendListing *listing, int width);
void mend_editor_draw(const MendEditor *editor, Area area);
