// One band's way in: a branch from the trunk into its queue, and a track past the queue for a task
// that gets a new worker.
#include "tui/narration/names.h"
#include "tui/stage/scene/bands.h"
#include "tui/stage/scene/chip.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { ROWS_FOR_BYPASS = 5, ROWS_FOR_TALL_CHIPS = 7, TALL_BYPASS_ROWS = 3 };

static bool has_queue(const Machine *band)
{
    return band->pool->settings.executor != EXECUTOR_THREAD_PER_TASK && shows_queue(band);
}

static int bypass_y(const Machine *band)
{
    return has_queue(band) ? band->track_y[BRANCH_EXTRA] : band->track_y[BRANCH_QUEUE];
}

// The queue takes its form from the rows that the other branches leave it.
void band_place_rows(Machine *band)
{
    Area road = band->road;
    bool is_tall = road.height >= ROWS_FOR_TALL_CHIPS;
    int y = road.y + (band->pool->schedule ? 1 : (road.height - 1) / 2);
    if (!band->pool->schedule && band->seating.count == 1 && road.height >= ROWS_FOR_BYPASS)
        y = centre_of(band->seating.seats[0].area).y;
    if (!band->pool->schedule && is_tall)
        y = CLAMP(y, road.y + TALL_BYPASS_ROWS, road.y + road.height - TALL_BYPASS_ROWS);
    band->track_y[BRANCH_QUEUE] = y;
    band->track_y[BRANCH_CORE] = y - (is_tall ? 4 : 2);
    band->track_y[BRANCH_REJECT] = y + (is_tall ? 3 : 2);
    band->track_y[BRANCH_EXTRA] = MAX(y - (is_tall ? TALL_BYPASS_ROWS : 2), road.y);
}

void band_draw_branch(const Machine *band, int top)
{
    int y = band->track_y[BRANCH_QUEUE];
    int end = band->pool->schedule ? band->road_x : band->queue.x - 1;
    track_add(band->scene, PATH({band->return_x, top}, {band->return_x, y}, {end, y}),
              WAYS_IN | WAY_REFUSED | WAY_BACK | WAY_DRAINED);
}

static void lay_tracks(const Machine *band)
{
    const Scene *scene = band->scene;
    int x = band->road_x, y = band->track_y[BRANCH_QUEUE], wall = band->frame.x - 1;
    int gutter = band->gutter_x, bypass = bypass_y(band);
    bool is_direct = !has_queue(band);
    track_lay(scene, PATH({x, y}, {gutter, y}), is_direct ? WAYS_IN : WAY_QUEUE | WAY_DRAINED);
    track_draw(scene, PATH({band->queue.x - 1, y}, {wall, y}), ROLE_BORDER, STROKE_THIN);
    scene_text(scene, (Point){wall, y}, ROLE_BORDER, "▶");
    if (is_direct || !as_thread_pool(band->pool))
        return;
    track_lay(scene, PATH({x, y}, {x, bypass}, {gutter, bypass}), WAY_CORE | WAY_EXTRA);
    if (band->road.height < ROWS_FOR_BYPASS)
        return;
    Point end = {wall, MAX(bypass, band->frame.y + 1)};
    track_draw(scene, PATH({x, y}, {x, bypass}, {gutter, bypass}, {gutter, end.y}, end),
               ROLE_BORDER, STROKE_THIN);
    scene_text(scene, end, ROLE_BORDER, "▶");
}

static void label_bypass(const Machine *band, Style style)
{
    Area row = scene_area(band->scene, band->queue.x, bypass_y(band), band->queue.width, 1);
    if (as_thread_pool(band->pool))
        draw_centered(row, 0, style, " %s ", _("a new worker"));
    else if (!as_fork_join(band->pool)) // it queues every task, even where that is not shown
        draw_centered(row, 0, style, " %s ", _("a new thread"));
}

// From the head of the trunk, or for a worker from the inlet, and then along that row.
static void light_arrival(const Machine *band, int top, Point end)
{
    const Scene *scene = band->scene;
    int x = band->road_x, trunk = band->return_x, y = band->track_y[BRANCH_QUEUE];
    Style style = style_of_task(scene->focus->task);
    if (thread_role(scene->focus->thread) != THREAD_WORKER && x == trunk)
        track_draw(scene, PATH({x, top}, {x, end.y}, end), style, STROKE_HEAVY);
    else if (thread_role(scene->focus->thread) != THREAD_WORKER)
        track_draw(scene, PATH({trunk, top}, {trunk, y}, {x, y}, {x, end.y}, end), style,
                   STROKE_HEAVY);
    else if (band->inlet_y != NO_Y)
        track_draw(scene, PATH({x, band->inlet_y + 1}, {x, end.y}, end), style, STROKE_HEAVY);
}

bool band_receives(const Machine *band)
{
    const Event *focus = band->scene->focus;
    if (focus->pool != band->pool->id || !focus->task)
        return false;
    const Call *call = call_in_focus(band->scene, band->pool);
    bool is_own_run = focus->thread == holder_of(band, focus->task) && focus->kind != FACT_QUEUED;
    return focus->kind == FACT_QUEUED || focus->kind == FACT_VIRTUAL_MADE ||
           (focus->kind == FACT_WORKER_JOINED && !as_fork_join(band->pool)) ||
           (call && !is_own_run && !band->pool->schedule && call->tests[BRANCH_CORE].asked &&
            focus->kind != FACT_GET);
}

bool band_is_bypassed(const Machine *band)
{
    const Call *call = call_in_focus(band->scene, band->pool);
    if (!has_queue(band) || !call || band->pool->schedule)
        return !has_queue(band);
    Branch branch = branch_reached(call);
    return branch != BRANCH_QUEUE && branch != BRANCH_REJECT && is_let_through(call, branch);
}

static void light_focus(const Machine *band, int top)
{
    const Scene *scene = band->scene;
    const Event *focus = scene->focus;
    int y = band->pool->schedule ? time_axis_row(band, focus->task) : band->track_y[BRANCH_QUEUE];
    int head = band->queue.x + band->queue.width;
    Style style = style_of_task(focus->task);
    if (band_receives(band) && band_is_bypassed(band)) {
        Point start = {band->road_x + 1, bypass_y(band)};
        light_arrival(band, top, start);
        light_way_to_seat(band, start, holder_of(band, focus->task), style);
        label_bypass(band, ROLE_TITLE);
    } else if (band_receives(band)) {
        light_arrival(band, top, (Point){band->queue.x - 1, y});
    } else if (is_in_focus(band, FACT_MOUNTED) ||
               (is_in_focus(band, FACT_DEQUEUED) && holder_of(band, focus->task))) {
        light_way_to_seat(band, (Point){head, y}, focus->thread, style);
    }
}

static Ways ways_of_call(const Machine *band, const Call *call)
{
    Branch branch = branch_reached(call);
    return band->pool->schedule || branch == BRANCH_QUEUE ? WAY_QUEUE
           : branch == BRANCH_REJECT                      ? WAY_REFUSED
                                                          : WAY_CORE;
}

// A task that is being handed in stands at the branch. Any later place for it wins.
static void place_calls(const Machine *band)
{
    const Scene *scene = band->scene;
    Point branch = {band->road_x, band->track_y[BRANCH_QUEUE]};
    for (int i = 0; i < view_thread_count(scene->view); i++) {
        const ThreadView *thread = view_thread_at(scene->view, i);
        const Caller *caller = caller_of(band, thread->id);
        if (thread->last.pool != band->pool->id)
            continue;
        bool has_call = as_thread_pool(band->pool);
        if (caller) {
            Entrance entrance = {.task = has_call ? thread->call.task : scene->view->tasks_created,
                                 .from = caller_hand(band, caller),
                                 .ways = has_call ? ways_of_call(band, &thread->call) : WAYS_IN,
                                 .turn = branch};
            g_array_append_val(scene->placements->entrances, entrance);
        }
        if (has_call && is_call_under_way(thread) && thread->task != thread->call.task)
            scene_place(scene, (Chip){.task = thread->call.task,
                                      .area = scene_area(scene, branch.x - band->chip_width / 2,
                                                         branch.y, band->chip_width, 1),
                                      .ways = WAY_QUEUE});
    }
}

static void draw_parked(const Machine *band, Area row)
{
    const VirtualView *virtual = as_virtual(band->pool);
    Label title = label_of(_(" parked %s "), count_text(virtual->parked_count).text);
    area_take_left(&row, draw_text(row, 0, 0, ROLE_QUEUED | STYLE_BOLD, title.text));
    for (int i = 0; i < virtual->parked_kept && row.width >= band->chip_width; i++) {
        scene_place(band->scene, (Chip){.task = virtual->parked[i].task,
                                        .area = area_take_left(&row, band->chip_width)});
        area_take_left(&row, 1);
    }
}

// Under the queue: the policy while that is the news, or else what holds tasks besides the queue.
static void draw_footnote(const Machine *band)
{
    const PoolView *pool = band->pool;
    const Call *call = call_in_focus(band->scene, pool);
    bool is_refused = call && call->taken == BRANCH_REJECT;
    Area row = area_row(band->queue,
                        MIN(band->track_y[BRANCH_REJECT] - band->queue.y, band->queue.height - 1));
    if (!is_refused && !pool_stored(pool) && !as_virtual(pool))
        return;
    row.width -= pool->schedule != NULL; // the axis ends in that column
    draw_fill(row, ROLE_TEXT, " ");
    if (is_refused)
        draw_fitting(row, 0, 0, ROLE_BAD | STYLE_BOLD,
                     label_of("✗ %s", policy_class(call->policy)).text, policy_name(call->policy));
    else if (as_virtual(pool))
        draw_parked(band, row);
    else
        draw_textf(row, 0, 0, ROLE_QUEUED | STYLE_BOLD, _("store: %s "),
                   count_text(pool_stored(pool)).text);
}

static void draw_queue(const Machine *band)
{
    const PoolView *pool = band->pool;
    if (as_thread_pool(pool))
        queue_draw(band);
    else
        queue_draw_merged(band, as_virtual(pool) ? _("ready") : _("queue"));
}

void band_draw_way_in(const Machine *band, int top)
{
    Area frame = band->frame;
    track_lay(band->scene,
              PATH({band->gutter_x, frame.y}, {band->gutter_x, frame.y + frame.height - 1}),
              WAYS_IN | WAY_DRAINED);
    place_calls(band);
    if (band->pool->schedule) {
        time_axis_draw(band);
    } else {
        lay_tracks(band);
        if (!has_queue(band) ||
            (as_thread_pool(band->pool) && band->road.height >= ROWS_FOR_BYPASS))
            label_bypass(band, ROLE_DIM);
        if (has_queue(band)) {
            draw_takers(band, band->queue.x + band->queue.width);
            draw_queue(band);
        }
    }
    draw_footnote(band);
    light_focus(band, top);
}
