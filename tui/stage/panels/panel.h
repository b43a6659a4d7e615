// A panel of the stage's picture. To add one, define a Panel in a file of its own, as log.c does,
// and give it a line in tui/stage/panel_list.h. The layout, presenter mode, the `v` key and
// lessons' `show:` lines all work from that.
#pragma once

#include "tui/stage/panels/scene.h"

// The picture's rows go to bands, from top to bottom. The panels of one band share its width.
typedef enum {
    BAND_HEAD,    // one row, two, or BOXED_HEAD_ROWS and more
    BAND_SUBHEAD, // the same; beside the head on a wide screen
    BAND_FLOW,    // the way of the tasks, from left to right; the last to give way
    BAND_TALLY,   // one row; at the end of a thread pool's flow on a wide screen
    BAND_CODE,
    BAND_HISTORY, // beside the code on a wide screen; its panels stack where it is tall
    BAND_CHARTS,  // the first to get rows, and it takes all that are over
    BAND_COUNT
} Band;

enum { BOXED_HEAD_ROWS = 5, FLOW_MIN_ROWS = 6 };

#define EXECUTOR_BIT(executor) (1U << (executor))

// Only `name`, `draw` and `band` are required.
typedef struct {
    const char *name; // as a lesson's `show:` line has it
    // Draws its own frame, and takes the fullest form that fits.
    void (*draw)(Area area, const Scene *scene);

    unsigned only_for;        // the EXECUTOR_BIT of each that it serves; 0 for all
    const char *instead_of;   // another executor's panel; either name then shows whichever serves
    bool only_by_name;        // `all` leaves it out
    const char *const *parts; // further names that show it, up to a NULL; see Scene.parts

    Band band;
    bool leftmost;   // otherwise they stand in the order of the list
    int least_width; // beside others; if the band is too narrow, the last in the list gives way
    int weight;      // its share of the columns that are over
    // In the flow and the history: the rows, frame included, in which it would show everything.
    int (*rows)(const View *view);
    // The fewer that will do while it has the flow to itself, and code is shown.
    int (*rows_alone)(const View *view);

    // Whether presenter mode turns to this panel for that step.
    bool (*spotlights)(const View *view, const Event *event);
} Panel;
