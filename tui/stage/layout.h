// Where the panes and the host's text go, under the scene.
#pragma once

#include "tui/stage/stage.h"

// From this width, things stand side by side.
enum { WIDE_SCREEN = 110 };
enum { MOST_PANES = 3 };

typedef struct {
    Area panes[MOST_PANES];
    int pane_count;
    Area text;
    bool is_under_card;
} Layout;

// The program, its console or its threads, if they are all that is asked for. They then stand in
// the place of the scene and its caption.
PartSet program_on_stage(const Stage *stage);

// Takes their rows off the bottom of `area`, but leaves those that the caption needs.
Layout layout_take(const Stage *stage, Area whole, Area *area, int text_rows, int caption_rows);
