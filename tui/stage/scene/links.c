// The tracks from a worker to a pool. Each leaves a seat on the right, follows a rail to the other
// band's inlet, and runs back along that into its queue. So waits that form a cycle make a loop.
#include "tui/narration/names.h"
#include "tui/stage/scene/bands.h"
#include "tui/stage/scene/chip.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { NEAR_RAIL = 1, FAR_RAIL = 3 };

typedef struct {
    const Machine *from, *to;
    int y; // of the seat
} Link;

int links_width(const Scene *scene)
{
    return 1 + (scene->view->header->pool_count > 1 ? FAR_RAIL : NEAR_RAIL);
}

static bool can_link(const Machine *from, const Machine *to)
{
    return from->pool && to->pool && to->inlet_y != NO_Y;
}

// In a crowd, or for a virtual thread, it leaves from the middle of the frame.
static Link link_from(const Machine *from, const Machine *to, ThreadId worker)
{
    int y = seat_y(from, worker);
    return (Link){from, to, y == NO_Y ? centre_of(from->seating.inside).y : y};
}

static int wall_of(const Machine *band)
{
    return band->frame.x + band->frame.width;
}

// A link to a band's own inlet or to the next one crosses nothing, so it has the near rail.
static Path path_of(Link link)
{
    bool is_near = link.to == link.from || link.to == link.from + 1;
    int rail = wall_of(link.from) + (is_near ? NEAR_RAIL : FAR_RAIL), inlet = link.to->inlet_y;
    return *PATH({wall_of(link.from), link.y}, {rail, link.y}, {rail, inlet},
                 {link.to->road_x, inlet}, {link.to->road_x, inlet + 1});
}

// The words stand over the other pool's queue and frame, with an arrow on each side.
static void draw_link(Link link, Style style, Stroke stroke, const char *words, const char *fewer)
{
    const Machine *to = link.to;
    Path path = path_of(link);
    track_draw(to->scene, &path, style, stroke);
    Area row = scene_area(to->scene, to->road_x + 2, to->inlet_y, wall_of(to) - to->road_x - 3, 1);
    draw_text(row, 0, 0, style, "◀");
    draw_text(row, row.width - 1, 0, style, "◀");
    row = area_inset(row, 2, 0);
    draw_centered(row, 0, stroke == STROKE_THIN ? ROLE_DIM : style | STYLE_BOLD, " %s ",
                  text_width(words) + 2 <= row.width ? words : fewer);
}

static void lay_link(Link link, Ways ways)
{
    Path path = path_of(link);
    const Machine *to = link.to;
    track_lay(to->scene, &path, ways);
    track_lay(to->scene, PATH({link.from->frame.x + 1, link.y}, path.points[0]), ways);
    track_lay(to->scene,
              PATH({to->road_x, to->inlet_y}, {to->road_x, to->road.y + to->road.height - 1}),
              ways);
}

static void lay_loop(const Machine *band)
{
    for (int i = 0; i < band->seating.count; i++) {
        Link link = {band, band, centre_of(band->seating.seats[i].area).y};
        lay_link(link, WAY_AGAIN);
        draw_link(link, ROLE_BORDER, STROKE_THIN, _("↻ a periodic task goes back into the queue"),
                  "↻");
    }
}

// The band of the worker that acts in the caption, if it hands a task to this one.
static const Machine *giver_to(const Machine *bands, const Machine *band)
{
    const ThreadView *actor = view_thread(band->scene->view, band->scene->focus->thread);
    bool gives = actor && thread_is_worker(actor) && can_link(&bands[actor->pool], band) &&
                 band_receives(band);
    return gives ? &bands[actor->pool] : NULL;
}

static bool is_repeat(const Machine *band)
{
    const ThreadView *actor = view_thread(band->scene->view, band->scene->focus->thread);
    return band->pool->schedule && actor->due.run > 1;
}

void links_lay(const Machine *bands, int count)
{
    for (const Machine *band = bands; band < bands + count; band++) {
        if (!band->pool)
            continue;
        const Scene *scene = band->scene;
        if (band->pool->schedule && scene->plan.pools[band->pool->id].repeats)
            lay_loop(band);
        const Machine *giver = giver_to(bands, band);
        if (!giver || is_repeat(band))
            continue;
        Link link = link_from(giver, band, scene->focus->thread);
        lay_link(link, WAYS_IN);
        Entrance entrance = {.task = scene->focus->task,
                             .from = {wall_of(giver), link.y},
                             .ways = band_is_bypassed(band) ? WAY_CORE : WAY_QUEUE};
        g_array_prepend_val(scene->placements->entrances, entrance);
    }
}

static void draw_handing(const Machine *giver, const Machine *band)
{
    const Scene *scene = band->scene;
    const Event *focus = scene->focus;
    Label task = task_label(scene, focus->task);
    Label words =
        is_repeat(band)
            ? label_of(_("↻ %s goes back into the queue"), task.text)
            : label_of(_("%s hands over %s"),
                       name_of_thread(scene->view->header, focus->thread).text, task.text);
    draw_link(link_from(giver, band, focus->thread), style_of_task(focus->task), STROKE_HEAVY,
              words.text, label_of("#%u", focus->task).text);
}

static Label wait_words(const Scene *scene, const WaitEdge *wait, int others, bool with_names)
{
    Label waiter = wait->waiter
                       ? label_of("%s", name_of_thread(scene->view->header, wait->waiter).text)
                       : label_of("#%u", wait->task);
    Label awaited = with_names ? task_label(scene, wait->awaited) : label_of("#%u", wait->awaited);
    Label words = label_of(wait->is_for_room ? _("%s waits for room for %s") : _("%s waits for %s"),
                           waiter.text, awaited.text);
    if (others)
        words = label_of(_("%s, and %d more"), words.text, others);
    return wait->is_in_cycle && with_names ? label_of(_("deadlock: %s"), words.text) : words;
}

// On into the queue, and if the pool's own workers are what it waits for, on to those.
static void close_loop(const Machine *band, const WaitEdge *wait, Style style, Stroke stroke)
{
    const Scene *scene = band->scene;
    int y = band->pool->schedule ? time_axis_row(band, wait->awaited) : band->track_y[BRANCH_QUEUE];
    Point end = {band->queue.x - 1, y};
    track_draw(scene, PATH({band->road_x, band->inlet_y + 1}, {band->road_x, y}, end), style,
               stroke);
    scene_text(scene, end, style | STYLE_BOLD, "▶");
    if (!wait->is_in_cycle)
        return;
    Area lane = scene_area(scene, band->queue.x, y, band->queue.width, 1);
    ColumnSpan span = queue_span(band, band->pool->settings.capacity);
    if (!band->pool->schedule && band->pool->settings.capacity == UNBOUNDED &&
        band->pool->queued * (scene_named_chip_width(scene) + 1) <= lane.width) {
        scene_text(scene, end, style, "━");
        draw_fill(lane, style, "━");
    }
    ThreadId worker = holder_of(band, wait->awaited);
    if (!worker && band->seating.count && band->seating.seats[0].worker)
        worker = band->seating.seats[0].worker->id;
    light_way_to_seat(band, (Point){span.end, y}, worker, style);
}

// All who wait for one pool share its inlet, where the one in a cycle, or else the first, is named.
static void draw_waits_for(const Machine *bands, int count, const Machine *band,
                           const WaitGraph *waits)
{
    const Machine *named = NULL;
    const WaitEdge *first = NULL;
    int total = 0;
    for (const Machine *from = bands; from < bands + count; from++) {
        const WaitEdge *wait = &waits->between[from - bands][band - bands];
        if (!wait->count || !can_link(from, band))
            continue;
        total += wait->count;
        Path path = path_of(link_from(from, band, wait->waiter));
        track_draw(band->scene, &path, wait->is_in_cycle ? ROLE_BAD : ROLE_WARNING,
                   wait->is_in_cycle ? STROKE_HEAVY : STROKE_DOTTED);
        if (!first || wait->is_in_cycle > first->is_in_cycle) {
            first = wait;
            named = from;
        }
    }
    if (!first)
        return;
    Style style = first->is_in_cycle ? ROLE_BAD : ROLE_WARNING;
    Stroke stroke = first->is_in_cycle ? STROKE_HEAVY : STROKE_DOTTED;
    for (int i = 0; i < named->seating.count; i++) {
        const ThreadView *worker = named->seating.seats[i].worker;
        if (worker && thread_waits_for_pool(worker) && worker->last.pool == band->pool->id) {
            Path path = path_of(link_from(named, band, worker->id));
            track_draw(band->scene, &path, style, stroke);
        }
    }
    draw_link(link_from(named, band, first->waiter), style, stroke,
              wait_words(band->scene, first, total - 1, true).text,
              wait_words(band->scene, first, 0, false).text);
    close_loop(band, first, style, stroke);
}

void links_draw(const Machine *bands, int count, const WaitGraph *waits)
{
    for (const Machine *band = bands; band < bands + count; band++) {
        const Machine *giver = band->pool ? giver_to(bands, band) : NULL;
        if (giver)
            draw_handing(giver, band);
        else
            draw_waits_for(bands, count, band, waits);
    }
}
