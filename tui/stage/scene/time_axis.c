// A scheduled pool's queue, as a time axis with "now" at its head. Each task has a lane, along
// which it comes nearer as its time does. A periodic task keeps its lane while it runs, and once it
// has ended.
#include "tui/narration/names.h"
#include "tui/stage/scene/bands.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/waits.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <math.h>

enum {
    MOST_PITCH = 7,
    TALL_PITCH = 5,
    TICK_COLUMNS = 7,
    FAR_PERIODS = 8,
    ON_THE_AXIS = FATE_COUNT + 1
};

typedef struct {
    TaskId task;
    Due due;
    const TaskSeries *series; // NULL if it runs once, or the view has no room for it
    bool is_queued, is_cancelled;
} DueLane;

typedef struct {
    const Machine *band;
    DueLane lanes[MOST_DUE_LANES];
    int count, room, pitch;
    int queued; // of those that have a lane
    int now_x;
    int columns; // for times ahead
    Nanos reach; // that those stand for
} Axis;

// Periodic tasks keep their place at the top. The others stand in the order that they are due.
static bool stands_above(const DueLane *lane, const DueLane *other)
{
    if (!lane->series != !other->series)
        return lane->series;
    return lane->series || lane->due.at == other->due.at ? lane->task < other->task
                                                         : lane->due.at < other->due.at;
}

static void add_lane(Axis *axis, DueLane lane)
{
    for (int i = 0; i < axis->count; i++)
        if (axis->lanes[i].task == lane.task)
            return;
    if (axis->count == axis->room)
        return;
    int at = axis->count++;
    for (; at > 0 && stands_above(&lane, &axis->lanes[at - 1]); at--)
        axis->lanes[at] = axis->lanes[at - 1];
    axis->lanes[at] = lane;
    axis->queued += lane.is_queued;
}

static void add_queued(Axis *axis, int index)
{
    const PoolView *pool = axis->band->pool;
    const QueueView *queue = pool_queue(pool, 0);
    QueuedTask task = queue_view_at(queue, index);
    add_lane(axis, (DueLane){.task = task.task,
                             .due = *queue_view_due(queue, index),
                             .series = pool_series_of(pool, task.task),
                             .is_queued = true,
                             .is_cancelled = task.cancelled});
}

// Those that are out of the queue: with a worker, or else ended.
static void add_series(Axis *axis, bool have_ended)
{
    const PoolView *pool = axis->band->pool;
    for (int i = 0; i < pool->schedule->series_count; i++) {
        const TaskSeries *series = &pool->schedule->series[i];
        bool is_out = !series->fate && (series->runner || !pool_has_queued(pool, series->task));
        if (have_ended ? series->fate : is_out)
            add_lane(axis, (DueLane){.task = series->task, .due = series->due, .series = series});
    }
}

// With too many, the lanes go to the first that is due, to those that run, and so on.
static Axis axis_of(const Machine *band)
{
    const PoolPlan *plan = &band->scene->plan.pools[band->pool->id];
    int rows = band->queue.height - 1, queued = queue_view_size(pool_queue(band->pool, 0));
    Axis axis = {.band = band, .now_x = band->queue.x + band->queue.width - 1};
    int wanted = MAX(MAX(plan->lanes, MIN(queued, MOST_DUE_LANES)), 1);
    axis.pitch = CLAMP(rows / wanted, 1, MOST_PITCH);
    axis.room = CLAMP(rows / axis.pitch, 0, MOST_DUE_LANES);
    axis.room -= queued > axis.room && axis.room > 1;
    axis.columns = band->queue.width - 1 - scene_named_chip_width(band->scene);
    bool is_far = plan->period && plan->delay / FAR_PERIODS > plan->period;
    axis.reach = MAX(is_far ? 0 : plan->delay, plan->period);
    axis.reach = axis.reach ? axis.reach : SECOND;
    if (queued > 0)
        add_queued(&axis, 0);
    add_series(&axis, false);
    for (int i = 1; i < queued && axis.count < axis.room; i++)
        add_queued(&axis, i);
    add_series(&axis, true);
    return axis;
}

static int lane_y(const Axis *axis, int lane)
{
    return axis->band->queue.y + 1 + lane * axis->pitch + (axis->pitch - 1) / 2;
}

int time_axis_row(const Machine *band, TaskId task)
{
    Axis axis = axis_of(band);
    for (int i = 0; i < axis.count; i++)
        if (axis.lanes[i].task == task)
            return lane_y(&axis, i);
    return lane_y(&axis, 0);
}

// What is late stands at "now", and what is far off at the other end.
static int x_of(const Axis *axis, Nanos ahead)
{
    double share = CLAMP((double)ahead / (double)axis->reach, 0, 1);
    return axis->now_x - (int)lround(share * axis->columns);
}

static void draw_scale(const Axis *axis)
{
    const Machine *band = axis->band;
    Area row = area_row(band->queue, 0);
    draw_fill(row, ROLE_BORDER, "─");
    bool is_cut_off = band->scene->view->ending == ENDING_HORIZON;
    int end = draw_right(row, 0, (is_cut_off ? ROLE_BAD : ROLE_ACCENT) | STYLE_BOLD, " %s┃",
                         is_cut_off ? _("horizon") : C_("lanes", "now"));
    Nanos tick = round_step(axis->reach / MAX(axis->columns / TICK_COLUMNS, 1));
    for (Nanos ahead = tick; ahead <= axis->reach; ahead = nanos_add(ahead, tick)) {
        Label label = label_of(" %s╷", name_of_duration(ahead).text);
        int x = x_of(axis, ahead) - row.x + 1 - text_width(label.text);
        if (x >= 0 && x + text_width(label.text) <= end)
            draw_text(row, end = x, 0, ROLE_DIM, label.text);
        if (ahead == FOREVER)
            break;
    }
    draw_fitting(area_part(row, 0, 0, end, 1), 0, 0, ROLE_QUEUED | STYLE_BOLD,
                 label_of("%s ", _("due in")).text, "");
    draw_fill(area_part(band->queue, band->queue.width - 1, 1, 1, band->queue.height - 1),
              ROLE_ACCENT, "┃");
}

static ShortText span_text(const Scene *scene, Nanos span)
{
    return time_left_text(
        scene, (TimedWait){.since = scene->now, .deadline = nanos_add(scene->now, span)});
}

typedef struct {
    Label whole, brief;
    Style style;
} Words;

static Words words_of_end(const DueLane *lane)
{
    Fate fate = lane->series->fate;
    if (fate == FATE_FAILED)
        return (Words){label_of(_("! run %d threw: never runs again"), lane->due.run),
                       label_of(_("! died in run %d"), lane->due.run), ROLE_BAD | STYLE_BOLD};
    Label brief = label_of("%s %s", glyph_of_fate(fate), name_of_fate(fate));
    return (Words){label_of(_("%s: no more runs"), brief.text), brief, ROLE_WARNING};
}

// At a fixed rate the next run has its time already, and that may pass while this one goes on.
static Words words_of_run(const Scene *scene, const DueLane *lane)
{
    int run = lane->due.run;
    Label brief = label_of(_("run %d"), run);
    ShortText period = name_of_duration(lane->series->period);
    if (lane->due.repeat == REPEAT_WITH_DELAY)
        return (Words){label_of(_("run %d; next %s after its end"), run, period.text),
                       label_of(_("run %d; then %s"), run, period.text), ROLE_TEXT};
    Nanos ahead = nanos_add(lane->due.at, lane->series->period) - scene->now;
    if (ahead >= 0)
        return (Words){label_of(_("run %d; next in %s"), run, span_text(scene, ahead).text), brief,
                       ROLE_TEXT};
    ShortText late = span_text(scene, -ahead);
    return (Words){label_of(_("run %d; next is %s late"), run, late.text),
                   label_of(_("next %s late"), late.text), ROLE_BAD | STYLE_BOLD};
}

static Words words_of(const Scene *scene, const DueLane *lane)
{
    if (lane->is_cancelled)
        return (Words){label_of("%s", _("cancelled, but still queued")),
                       label_of("%s", name_of_fate(FATE_CANCELLED)), ROLE_WARNING};
    if (!lane->is_queued && lane->series->fate)
        return words_of_end(lane);
    if (!lane->is_queued)
        return lane->series->runner ? words_of_run(scene, lane) : (Words){0};
    Nanos ahead = lane->due.at - scene->now;
    Label when = ahead > 0   ? label_of(_("in %s"), span_text(scene, ahead).text)
                 : ahead < 0 ? label_of(_("%s late"), span_text(scene, -ahead).text)
                             : label_of("%s", _("due now"));
    return (Words){lane->due.repeat ? label_of(_("run %d, %s"), lane->due.run, when.text) : when,
                   when, ahead < 0 ? ROLE_BAD | STYLE_BOLD : ROLE_TEXT};
}

static Label rule_of(const DueLane *lane)
{
    const char *kind = lane->due.repeat == REPEAT_AT_RATE ? _("fixed rate") : _("fixed delay");
    if (!lane->due.repeat)
        return label_of("%s", C_("schedule", "once"));
    return lane->series ? label_of("↻ %s %s", kind, name_of_duration(lane->series->period).text)
                        : label_of("↻ %s", kind);
}

// The chip's right edge is at its time. Returns the larger stretch of the lane that is left free.
static Area draw_marker(const Axis *axis, Area row, const DueLane *lane)
{
    const Scene *scene = axis->band->scene;
    if (!lane->is_queued) {
        Label name = task_label(scene, lane->task);
        Fate fate = lane->series->fate;
        Style style = (fate ? style_of_fate(fate) : style_of_task(lane->task)) | STYLE_BOLD;
        Area label = area_part(row, 0, 0, scene_named_chip_width(scene), 1);
        int end = draw_fitting(label, 0, 0, style, label_of("%s ", name.text).text,
                               label_of("#%u ", lane->task).text);
        Nanos ahead = nanos_add(lane->due.at, lane->series->period) - scene->now;
        if (lane->due.repeat == REPEAT_AT_RATE && lane->series->runner)
            scene_text(scene, (Point){x_of(axis, ahead) - 1, row.y},
                       ahead < 0 ? ROLE_BAD | STYLE_BOLD : style, "◇");
        area_take_left(&row, end);
        if (fate)
            area_take_left(&row, draw_text(row, 0, 0, style, "━✗"));
        return row;
    }
    Nanos ahead = lane->due.at - scene->now;
    bool is_far = ahead > axis->reach;
    int width = chip_width_within(scene, lane->task, scene_named_chip_width(scene));
    Area before = area_take_left(&row, is_far ? 0 : x_of(axis, ahead) - width - row.x);
    Area chip = area_take_left(&row, width);
    if (axis->pitch >= TALL_PITCH)
        chip = scene_area(scene, chip.x, chip.y - 1, chip.width, 3);
    scene_place(scene, (Chip){.task = lane->task,
                              .area = chip,
                              .ways = lane->due.run > 1 ? WAY_AGAIN : WAY_QUEUE,
                              .holder = ON_THE_AXIS,
                              .is_cancelled = lane->is_cancelled,
                              .drifts = true});
    if (is_far)
        area_take_left(&row, draw_text(row, 0, 0, ROLE_DIM, "≈"));
    return before.width > row.width ? before : row;
}

static void draw_lane(const Axis *axis, int index)
{
    const Machine *band = axis->band;
    const Scene *scene = band->scene;
    const DueLane *lane = &axis->lanes[index];
    int y = lane_y(axis, index), x = band->road_x;
    Area row = scene_area(scene, band->queue.x, y, band->queue.width - 1, 1);
    track_add(scene, PATH({x, band->road.y}, {x, y}, {row.x - 1, y}), WAY_QUEUE | WAY_AGAIN);
    track_lay(scene, PATH({x, y}, {axis->now_x, y}), WAY_AGAIN);
    track_lay(scene, PATH({x, y}, {band->gutter_x, y}), WAY_QUEUE | WAY_DRAINED);
    if (lane->is_queued || !lane->series->fate)
        draw_fill(row, lane->is_queued ? style_of_task(lane->task) : ROLE_BORDER, "·");
    Area free = draw_marker(axis, row, lane);
    Words words = words_of(scene, lane);
    if (axis->pitch == 1) {
        draw_fitting(free, 0, 0, words.style, label_of(" %s ", words.whole.text).text,
                     label_of(" %s ", words.brief.text).text, "");
        return;
    }
    int reach = axis->pitch >= TALL_PITCH ? 2 : 1;
    Area under = scene_area(scene, row.x, y + reach, row.width - 1, 1);
    const char *kind = !lane->due.repeat                    ? ""
                       : lane->due.repeat == REPEAT_AT_RATE ? _("↻ rate")
                                                            : _("↻ delay");
    int room = under.width - (axis->pitch > 2 ? 0 : text_width(kind) + 1);
    const Label *text = text_width(words.whole.text) <= room ? &words.whole : &words.brief;
    under.width = MAX(draw_right(under, 0, words.style, "%s", text->text) - 1, 0);
    if (axis->pitch > 2)
        under = scene_area(scene, row.x, y - reach, row.width, 1);
    draw_fitting(under, 0, 0, ROLE_DIM, rule_of(lane).text, kind, "");
}

// The leader alone watches the task that is due first.
static void draw_leader(const Axis *axis)
{
    const Machine *band = axis->band;
    int y = seat_y(band, as_thread_pool(band->pool)->leader);
    if (y == NO_Y || band->pool->queued == 0)
        return;
    Point head = {axis->now_x + 1,
                  time_axis_row(band, queue_view_task(pool_queue(band->pool, 0), 0))};
    track_draw(band->scene,
               PATH(head, {band->gutter_x, head.y}, {band->gutter_x, y}, {band->frame.x - 1, y}),
               ROLE_ACCENT, STROKE_DOTTED);
    scene_text(band->scene, head, ROLE_ACCENT, "◀");
}

void time_axis_draw(const Machine *band)
{
    Axis axis = axis_of(band);
    draw_scale(&axis);
    for (int i = axis.count; i-- > 0;)
        draw_lane(&axis, i);
    Area last = area_row(band->queue, band->queue.height - 1);
    last.width -= 2;
    int more = band->pool->queued - axis.queued;
    if (more > 0 && last.y > lane_y(&axis, axis.count - 1))
        draw_fitting(last, 0, 0, ROLE_QUEUED | STYLE_BOLD,
                     label_of(_("and %s more, due later"), count_text(more).text).text,
                     label_of("+%s", count_text(more).text).text);
    else if (more > 0)
        draw_textf(band->queue, 0, 0, ROLE_QUEUED | STYLE_BOLD, "+%s ", count_text(more).text);
    draw_leader(&axis);
}
