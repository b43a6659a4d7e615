// What the home screen offers. To add to it, write a function that adds a heading and entries, and
// list it among the sections in home_entries.c.
#pragma once

#include "tui/screens/study/tracking.h"

// Strings are borrowed, and in the current language.
typedef struct {
    char label[8]; // such as a lesson's number
    const char *title;
    const char *part; // of a heading: what its section belongs to; optional
    const char *summary;
    const char *command; // what opens it from the shell, with `operand`; optional
    const char *operand; // optional; a label stands in for it
    bool done;           // it gets a tick
    ScoreText score;
    bool is_aside;                  // the screen does not open on it
    void (*open)(const void *data); // NULL for a heading
    const void *data;
} HomeEntry;

// An array of HomeEntry. The home screen asks again whenever it comes back into view, and when the
// language changes.
GArray *home_entries(void);
