// Figures made of blocks, to be read from the back of a room.
#pragma once

#include "tui/stage/panels/scene.h"

// At scale 1 a character takes 4 columns and 3 rows, and at scale 2 it takes 8 and 5.
int big_text_width(int characters, int scale);
int big_text_height(int scale);

// Knows the digits and /. Returns the column after the text.
int draw_big_text(Area area, int x, int scale, Style style, const char *text);

typedef struct {
    const char *label;
    Style style;
    int rows_kept; // for the rest of the panel
} Headline;

// In an enlarged panel, takes rows off the top of `*area` for the panel's one figure.
void draw_headline(Area *area, const Scene *scene, Headline headline, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
