// Shares the stage's area among the panels: its rows among the bands, and then each band among the
// panels that sit in it. It knows a panel only by what its Panel says.
#pragma once

#include "tui/stage/panel_list.h"

typedef struct {
    PanelSet shown;
    PanelSet favoured; // the last to give way; they get their rows first, after the flow
    bool racing;       // the code takes the whole width, for several threads
} LayoutWish;

typedef struct {
    Area panels[PANEL_COUNT]; // empty for those that got no room
    int rows;                 // that they take together
} Layout;

Layout layout_panels(Area area, const View *view, LayoutWish wish);

// For presenter mode: if `*area` can spare them, takes a row off its top for the head, and one off
// its bottom for the tally.
Layout layout_around(Area *area, const View *view, PanelSet shown);
