// The first half of the layout: how many rows each band gets.
#pragma once

#include "tui/stage/layout.h"

enum {
    WIDE = 112, // columns from which bands stand side by side
    VAST = 170,
    HISTORY_LEAST_ROWS = 5,
};

// The band whose rows this one has: its own, or that of the band that it stands beside.
Band band_host(Band band, int width, const View *view, LayoutWish wish);

// Fills in `rows`, with 0 for a band that is empty, has no room, or stands beside another.
void bands_share_rows(int rows[BAND_COUNT], Area area, const View *view, LayoutWish wish);
