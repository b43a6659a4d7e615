#include "tui/stage/scene/bands.h"

#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/status.h"
#include "tui/text/text.h"

enum { DETAIL_ROWS = 4, ROWS_FOR_TALL_CHIPS = 7 };
enum {
    TRUNK_X = 3,
    INLET_WIDTH = 3,
    LEAST_FRAME_WIDTH = 28,
    LEAST_ROAD_WIDTH = 33,
    BARE_ROAD_WIDTH = 19
};
enum { FRAME_PERCENT = 44, PERCENT_WITH_LOCALS = 56, PERCENT_BESIDE_INSET = 30 };

// The columns of each part, for scenes from so wide on.
typedef struct {
    int from, gutter, outcomes;
} Columns;

static const Columns widths[] = {{.from = 160, .gutter = 10, .outcomes = 28},
                                 {.from = 110, .gutter = 7, .outcomes = 17},
                                 {.from = 0, .gutter = 4, .outcomes = 13}};

bool scene_needs_bands(const TraceHeader *header)
{
    return header->pool_count > 1 || pool_is_scheduled(&header->pools[0]) ||
           header->pools[0].executor == EXECUTOR_THREAD_PER_TASK;
}

// The gates decide nothing much before a queue with no limit, and names need their columns.
bool scene_has_bands(const Scene *scene)
{
    const TraceHeader *header = scene->view->header;
    const PoolSpec *first = &header->pools[0];
    if (scene_needs_bands(header))
        return true;
    return first->executor == EXECUTOR_THREAD_POOL && first->capacity == UNBOUNDED &&
           !scene->plan.keeps_machine &&
           (scene->plan.name_width || scene->plan.has_locals || scene->plan.stages);
}

int pools_name_width(const TraceHeader *header)
{
    int width = 0;
    for (int i = 0; i < header->pool_count; i++)
        width = MAX(width, text_width(pool_label(&header->pools[i])));
    return width;
}

// With its inlet. The small form has no floor, and the large one has a box for each seat.
static int band_rows(const Scene *scene, int pool, int form)
{
    static const int most[FORM_COUNT] = {2, 4, 8}; // seats, and lanes of a time axis
    const PoolSpec *spec = &scene->view->header->pools[pool];
    const PoolPlan *plan = &scene->plan.pools[pool];
    int seats = MIN(seats_planned(spec), most[form]);
    bool is_large = form == FORM_COUNT - 1;
    int rows = is_large ? MAX(seats * BOX_ROWS + 2, ROWS_FOR_TALL_CHIPS) : seats + 1 + (form > 0);
    if (pool_is_scheduled(spec))
        rows = MAX(rows, 1 + MIN(plan->lanes, most[form]) * (1 + (form > 0)) + is_large);
    return MAX(rows, BOX_ROWS) + plan->has_inlet;
}

static int rows_of_all(const Scene *scene, int form)
{
    int rows = 0;
    for (int i = 0; i < scene->view->header->pool_count; i++)
        rows += band_rows(scene, i, form);
    return rows;
}

int bands_rows(const Scene *scene, int form)
{
    return callers_rows(scene) + rows_of_all(scene, form);
}

// Each spare row goes to the band that is furthest from its next form.
static void share_rows(const Scene *scene, int height, int rows[POOL_LIMIT])
{
    int count = scene->view->header->pool_count, spare = height;
    for (int i = 0; i < count; i++)
        spare -= rows[i] = band_rows(scene, i, 0);
    for (int form = 1; spare > 0;) {
        int neediest = 0;
        for (int i = 1; i < count; i++)
            if (rows[i] * band_rows(scene, neediest, form) <
                rows[neediest] * band_rows(scene, i, form))
                neediest = i;
        if (form < FORM_COUNT - 1 && rows[neediest] >= band_rows(scene, neediest, form)) {
            form++;
            continue;
        }
        rows[neediest]++;
        spare--;
    }
}

static bool has_inlets(const Scene *scene)
{
    for (int i = 0; i < scene->view->header->pool_count; i++)
        if (scene->plan.pools[i].has_inlet)
            return true;
    return false;
}

// The same for all bands, so that their parts stand under one another.
static void place_columns(Machine *band, Area area)
{
    const Scene *scene = band->scene;
    const Columns *columns = widths;
    while (area.width < columns->from)
        columns++;
    bool is_linked = has_inlets(scene);
    if (scene->plan.parts & PART_OUTCOMES)
        band->outcomes = area_take_right(&area, columns->outcomes);
    area_take_right(&area, is_linked ? links_width(scene) : 0);
    int percent = scene->inset != INSET_NONE ? PERCENT_BESIDE_INSET
                  : scene->plan.has_locals   ? PERCENT_WITH_LOCALS
                                             : FRAME_PERCENT;
    int width = MIN(area.width * percent / 100, area.width - LEAST_ROAD_WIDTH);
    // Threads that no queue stands before spread over its columns.
    if (band->pool && pool_is_bare_threads(&band->pool->settings) && scene->inset == INSET_NONE)
        width = area.width - columns->gutter - BARE_ROAD_WIDTH - is_linked * INLET_WIDTH;
    band->frame = area_take_right(&area, MAX(width, LEAST_FRAME_WIDTH));
    band->road = area;
    band->return_x = area.x + TRUNK_X;
    band->road_x =
        band->return_x + (is_linked && scene->view->header->pool_count > 1 ? INLET_WIDTH : 0);
    band->gutter_x = band->frame.x - columns->gutter / 2 - 1;
    area_take_left(&area, band->road_x + 2 - area.x);
    area_take_right(&area, columns->gutter);
    band->queue = area;
}

static void place_band(Machine *band, const Machine *top, const PoolView *pool, Area area)
{
    *band = *top;
    band->pool = pool;
    band->is_band = true;
    band->inlet_y = top->scene->plan.pools[pool->id].has_inlet ? area_take_top(&area, 1).y : NO_Y;
    band->has_floor = area.height >= MIN(seats_planned(&pool->settings), 2) + 2;
    place_columns(band, area);
    pool_place_seats(band, 0);
    band_place_rows(band);
}

// The callers stand at the head of the trunk.
static Machine place_callers(const Scene *scene, Area *area)
{
    Machine top = {.scene = scene, .pool = scene->pool, .chip_width = scene_chip_width(scene)};
    top.clearance = TRUNK_X - 1;
    top.road_x = area->x + TRUNK_X;
    top.gutter_x = area->x + area->width + 1;
    callers_place(&top, area, area->height >= bands_rows(scene, FORM_COUNT - 1) + BOX_ROWS + 1);
    top.road = *area;
    return top;
}

// With too many pools, only the one in focus has a band, under the list of them all.
static Area place_bands(Machine *bands, const Machine *top, Area area)
{
    const Scene *scene = top->scene;
    int count = scene->view->header->pool_count, rows[POOL_LIMIT] = {0};
    if (count > 1 && rows_of_all(scene, 0) > area.height) {
        Area list = area_take_top(&area, area.height > count + DETAIL_ROWS ? count : area.height);
        area_take_top(&area, area.height > 0 && !scene->plan.pools[scene->pool->id].has_inlet);
        if (area.height > 0)
            place_band(&bands[scene->pool->id], top, scene->pool, area);
        return list;
    }
    share_rows(scene, area.height, rows);
    for (int i = 0; i < count; i++)
        place_band(&bands[i], top, &scene->view->pools[i], area_take_top(&area, rows[i]));
    return (Area){0};
}

static void draw_pools(const Machine *bands, int count)
{
    for (const Machine *band = bands; band < bands + count; band++) {
        if (!band->pool)
            continue;
        pool_draw(band);
        if (band->scene->inset == INSET_NONE && is_interrupting(band))
            interrupts_draw(band);
        outcomes_draw(band);
    }
}

// Only the seats and the outcomes stay, or else the list.
static Area draw_beside_inset(const Scene *scene, Area area, const WaitGraph *waits)
{
    Machine top = {.scene = scene, .chip_width = scene_chip_width(scene)}, bands[POOL_LIMIT] = {0};
    Area list = place_bands(bands, &top, area);
    place_columns(&top, area);
    area_take_left(&list, top.frame.x - list.x);
    pool_list_draw(scene, list, waits);
    draw_pools(bands, scene->view->header->pool_count);
    return area_take_left(&area, top.frame.x - area.x - 1);
}

Area bands_draw(const Scene *scene, Area area)
{
    WaitGraph waits;
    wait_graph_find(&waits, scene->view);
    if (scene->inset != INSET_NONE)
        return draw_beside_inset(scene, area, &waits);

    int count = scene->view->header->pool_count;
    Machine top = place_callers(scene, &area), bands[POOL_LIMIT] = {0};
    Area list = place_bands(bands, &top, area);
    callers_draw_tracks(&top);
    for (int i = count; i-- > 0;)
        if (bands[i].pool)
            band_draw_branch(&bands[i], area.y);
    links_lay(bands, count);
    for (int i = 0; i < count; i++)
        if (bands[i].pool)
            band_draw_way_in(&bands[i], area.y);
    area_take_left(&list, TRUNK_X + 1);
    pool_list_draw(scene, list, &waits);
    links_draw(bands, count, &waits);
    callers_draw(&top);
    draw_pools(bands, count);
    return area;
}
