#include "tui/stage/layout.h"

#include "tui/stage/bands.h"

enum {
    HEAD_PERCENT = 50, // of the width, when another band stands beside it
    VAST_HEAD_PERCENT = 70,
    HISTORY_PERCENT = 45,
    SPOTLIGHT_ROWS = 14,
};

static int least_width(PanelSet panels)
{
    int width = 0;
    for (PanelId id = 0; id < PANEL_COUNT; id++)
        width += panels & PANEL_BIT(id) ? panel_of(id)->least_width : 0;
    return width;
}

// The last in the list give way first, but one always stays.
static PanelSet those_that_fit(PanelSet panels, PanelSet favoured, int width)
{
    for (PanelId id = PANEL_COUNT; id-- > 0 && least_width(panels) > width;) {
        if (panels != PANEL_BIT(id) && !(favoured & PANEL_BIT(id)))
            panels &= ~PANEL_BIT(id);
    }
    return panels;
}

static PanelId leftmost_of(PanelSet panels)
{
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        if (panels & PANEL_BIT(id) && panel_of(id)->leftmost)
            return id;
    }
    return panels_first(panels);
}

static int weight_of(PanelId id)
{
    return MAX(panel_of(id)->weight, 1);
}

// Each panel has its least width, and its weight in what is over.
static void place_columns(Layout *layout, PanelSet panels, PanelSet favoured, Area area)
{
    panels = those_that_fit(panels, favoured, area.width);
    int weights = 0;
    for (PanelId id = 0; id < PANEL_COUNT; id++)
        weights += panels & PANEL_BIT(id) ? weight_of(id) : 0;
    while (weights > 0) {
        PanelId id = leftmost_of(panels);
        int share = (area.width - least_width(panels)) * weight_of(id) / weights;
        layout->panels[id] = area_take_left(&area, panel_of(id)->least_width + share);
        panels &= ~PANEL_BIT(id);
        weights -= weight_of(id);
    }
}

// One above another where there are rows in plenty, or enough rows and too few columns.
static void place_stack(Layout *layout, PanelSet panels, PanelSet favoured, Area area,
                        const View *view)
{
    PanelId first = panels_first(panels);
    PanelSet rest = panels & ~PANEL_BIT(first);
    int rows = rest && panel_of(first)->rows ? panel_of(first)->rows(view) : HISTORY_LEAST_ROWS;
    bool tall = area.height >= 2 * rows + HISTORY_LEAST_ROWS;
    bool narrow = area.width < least_width(panels);
    if (rest && (tall || (narrow && area.height > rows + FRAME_ROWS))) {
        layout->panels[first] = area_take_top(&area, tall ? 2 * rows - FRAME_ROWS : rows);
        place_stack(layout, rest, favoured, area, view);
    } else {
        place_columns(layout, panels, favoured, area);
    }
}

static int subhead_width(int width, PanelSet head, PanelSet subhead)
{
    int percent = width >= VAST ? VAST_HEAD_PERCENT : HEAD_PERCENT;
    return MAX(width - MAX(width * percent / 100, least_width(head)), least_width(subhead));
}

Layout layout_panels(Area area, const View *view, LayoutWish wish)
{
    wish.shown &= panels_for(view);
    int rows[BAND_COUNT];
    bands_share_rows(rows, area, view, wish);

    Layout layout = {0};
    Area areas[BAND_COUNT] = {0};
    PanelSet panels[BAND_COUNT] = {0};
    for (Band band = 0; band < BAND_COUNT; band++) {
        layout.rows += rows[band];
        areas[band] = area_take_top(&area, rows[band]);
        panels[band] = wish.shown & panels_in(band);
        Band host = band_host(band, area.width, view, wish);
        if (host == band || !panels[band])
            continue;
        if (host == BAND_FLOW || !panels[host]) {
            panels[host] |= panels[band];
            panels[band] = 0;
        } else {
            int width = host == BAND_HEAD ? subhead_width(area.width, panels[host], panels[band])
                                          : area.width * HISTORY_PERCENT / 100;
            areas[band] = area_take_right(&areas[host], width);
        }
    }
    for (Band band = 0; band < BAND_COUNT; band++) {
        if (panels[band] & panels_in(BAND_HISTORY))
            place_stack(&layout, panels[band], wish.favoured, areas[band], view);
        else
            place_columns(&layout, panels[band], wish.favoured, areas[band]);
    }
    return layout;
}

Layout layout_around(Area *area, const View *view, PanelSet shown)
{
    Layout layout = {0};
    shown &= area->height > SPOTLIGHT_ROWS ? panels_for(view) : 0;
    PanelSet head = shown & panels_in(BAND_HEAD), tally = shown & panels_in(BAND_TALLY);
    place_columns(&layout, head, 0, area_take_top(area, head != 0));
    place_columns(&layout, tally, 0, area_take_bottom(area, tally != 0));
    return layout;
}
