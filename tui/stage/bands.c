#include "tui/stage/bands.h"

enum {
    CODE_LEAST_ROWS = 3,
    CODE_GOOD_ROWS = 6,
    CODE_FULL_ROWS = 12,
    SPACIOUS_FLOW_ROWS = 11,
    LARGE_HEAD_ROWS = 8,
    CROWD_ROWS = 9, // for a grid of workers
    CROWD = 16,
    CHARTS_LEAST_ROWS = 4,
    CHARTS_GOOD_ROWS = 10,
};

// A band grows to so many rows, if that many are to be had.
typedef struct {
    Band band;
    int rows;
    bool favour; // a favoured band gets this before any other but the flow gets a row
} Grant;

typedef struct {
    LayoutWish wish;
    PanelSet seated[BAND_COUNT]; // the panels that use each band's rows
    int width;
    int free_rows;
    int *rows;
} Plan;

Band band_host(Band band, int width, const View *view, LayoutWish wish)
{
    if (width < WIDE)
        return band;
    if (band == BAND_SUBHEAD)
        return BAND_HEAD;
    if (band == BAND_TALLY && !pool_steals(view_first_pool(view)))
        return BAND_FLOW;
    return band == BAND_HISTORY && !wish.racing ? BAND_CODE : band;
}

static void grant(Plan *plan, Band band, int rows)
{
    int more = rows - plan->rows[band];
    if (more > 0 && more <= plan->free_rows && plan->seated[band]) {
        plan->rows[band] = rows;
        plan->free_rows -= more;
    }
}

// As much of it as there is.
static void grow(Plan *plan, Band band, int rows)
{
    if (plan->rows[band] > 0)
        grant(plan, band, MIN(rows, plan->rows[band] + plan->free_rows));
}

// Panels that are not shown count too, so that a band keeps its height as a lesson reveals them.
static int rows_wanted(Band band, const View *view)
{
    PanelSet panels = panels_in(band) & panels_for(view);
    int rows = 0;
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        if (panels & PANEL_BIT(id) && panel_of(id)->rows)
            rows = MAX(rows, panel_of(id)->rows(view));
    }
    return rows;
}

static int flow_rows_wanted(const Plan *plan, const View *view)
{
    PanelId first = panels_first(plan->seated[BAND_FLOW]);
    bool is_alone = plan->seated[BAND_FLOW] == PANEL_BIT(first);
    if (is_alone && panel_of(first)->rows_alone && plan->wish.shown & panels_in(BAND_CODE))
        return panel_of(first)->rows_alone(view);
    return rows_wanted(BAND_FLOW, view);
}

// What the bands need, the most pressing first. `listed` and `lanes` are the rows in which the flow
// and the history would show everything.
static void meet_needs(Plan *plan, const View *view, int listed, int lanes)
{
    int least = MIN(listed, FLOW_MIN_ROWS);
    bool wide = plan->width >= WIDE;
    bool steals = pool_steals(view_first_pool(view));
    const Grant grants[] = {
        {.band = BAND_FLOW, .rows = least, .favour = true},
        {.band = BAND_FLOW, .rows = steals ? CROWD_ROWS - 1 : 0, .favour = true},
        {.band = BAND_TALLY, .rows = 1, .favour = true},
        {.band = BAND_FLOW, .rows = steals ? CROWD_ROWS : 0, .favour = true},
        {.band = BAND_HEAD, .rows = 1, .favour = true},
        {.band = BAND_SUBHEAD, .rows = 1, .favour = true},
        {.band = BAND_FLOW, .rows = view_first_pool(view)->largest > CROWD ? CROWD_ROWS : 0},
        {.band = BAND_CODE, .rows = CODE_LEAST_ROWS + 1, .favour = true},
        {.band = BAND_CODE, .rows = plan->wish.racing ? CODE_GOOD_ROWS + 2 : 0},
        {.band = BAND_HEAD, .rows = 2, .favour = true},
        {.band = BAND_SUBHEAD, .rows = 2, .favour = true},
        {.band = BAND_CODE, .rows = CODE_LEAST_ROWS, .favour = true},
        {.band = BAND_CODE, .rows = CODE_GOOD_ROWS, .favour = true},
        {.band = BAND_FLOW, .rows = MIN(listed, FLOW_MIN_ROWS + 2)},
        {.band = BAND_HISTORY, .rows = HISTORY_LEAST_ROWS, .favour = true},
        {.band = BAND_HISTORY, .rows = MIN(lanes, HISTORY_LEAST_ROWS + 3), .favour = true},
        {.band = BAND_FLOW, .rows = wide ? FLOW_MIN_ROWS + 2 : 0},
        {.band = BAND_CODE, .rows = CODE_GOOD_ROWS + 2},
        {.band = BAND_HEAD, .rows = wide ? BOXED_HEAD_ROWS : 0},
    };
    grant(plan, BAND_CHARTS, CHARTS_LEAST_ROWS);
    if (!plan->wish.racing)
        grant(plan, BAND_FLOW, least);
    grow(plan, BAND_CHARTS, CHARTS_GOOD_ROWS);
    for (size_t i = 0; i < G_N_ELEMENTS(grants); i++) {
        if (grants[i].favour && plan->seated[grants[i].band] & plan->wish.favoured)
            grant(plan, grants[i].band, grants[i].rows);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(grants); i++)
        grant(plan, grants[i].band, grants[i].rows);
}

static void share_rest(Plan *plan, int listed, int lanes)
{
    grow(plan, BAND_CHARTS, G_MAXINT);
    grow(plan, BAND_FLOW, MIN(listed, SPACIOUS_FLOW_ROWS));
    grow(plan, BAND_HISTORY, lanes);
    grow(plan, BAND_CODE, CODE_FULL_ROWS);
    grant(plan, BAND_FLOW, SPACIOUS_FLOW_ROWS);
    grow(plan, BAND_FLOW, listed);
    if (plan->free_rows >= 2 * (BOXED_HEAD_ROWS - FRAME_ROWS)) {
        grant(plan, BAND_HEAD, BOXED_HEAD_ROWS);
        grant(plan, BAND_SUBHEAD, BOXED_HEAD_ROWS);
    }
    if (plan->width >= VAST && plan->free_rows > CODE_GOOD_ROWS &&
        plan->wish.shown & panels_in(BAND_HEAD))
        grant(plan, BAND_HEAD, LARGE_HEAD_ROWS);
    grow(plan, BAND_FLOW, MIN(plan->rows[BAND_FLOW] + plan->free_rows / 3, 2 * listed + 2));
    grow(plan, BAND_CODE, G_MAXINT);
    grow(plan, BAND_HISTORY, 2 * lanes);
}

void bands_share_rows(int rows[BAND_COUNT], Area area, const View *view, LayoutWish wish)
{
    Plan plan = {.wish = wish, .width = area.width, .free_rows = area.height, .rows = rows};
    for (Band band = 0; band < BAND_COUNT; band++) {
        rows[band] = 0;
        plan.seated[band_host(band, area.width, view, wish)] |= wish.shown & panels_in(band);
    }
    int listed = flow_rows_wanted(&plan, view), lanes = rows_wanted(BAND_HISTORY, view);
    meet_needs(&plan, view, listed, lanes);
    share_rest(&plan, listed, lanes);
}
