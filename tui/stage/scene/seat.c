#include "tui/narration/names.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/machine.h"
#include "tui/stage/scene/waits.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { LOCK_WIDTH = 4, WIDTH_FOR_OWNER = 26, TALL_ROWS = 3, LEAST_BAR = 6, LEAST_CONTENTS = 14 };

static ThreadName name_of(const Machine *machine, ThreadId thread)
{
    return name_of_thread(machine->scene->view->header, thread);
}

Label departure_text(const Machine *machine, const ThreadView *gone, int room)
{
    static const char *const reasons[LEAVE_COUNT] = {
        [LEAVE_SPARE] = N_("%s left: not needed"),
        [LEAVE_SHUT_DOWN] = N_("%s left: shut down"),
        [LEAVE_THREW] = N_("%s died: task threw"),
        [LEAVE_DONE] = N_("%s left: task done"),
    };
    ThreadName name = name_of(machine, gone->id);
    const char *reason = reasons[gone->left_by] ? reasons[gone->left_by] : N_("%s never began");
    Label text = label_of(_(reason), name.text);
    if (text_width(text.text) <= room)
        return text;
    return label_of(gone->left_by == LEAVE_THREW ? _("%s died") : _("%s left"), name.text);
}

static void draw_leaving(Area row, const ThreadView *worker)
{
    if (worker->left_by == LEAVE_THREW)
        draw_fitting(row, 0, 0, ROLE_BAD | STYLE_BOLD, _("✗ dies: its task threw"), _("✗ dies"));
    else if (worker->left_by == LEAVE_DONE)
        draw_text(row, 0, 0, ROLE_DIM, _("leaves"));
    else
        draw_fitting(row, 0, 0, ROLE_WARNING | STYLE_BOLD,
                     worker->left_by == LEAVE_SPARE ? _("leaves: not needed")
                                                    : _("leaves: shut down"),
                     _("leaves"));
}

// A leader that a more urgent task has deposed waits on, but no longer for the first task.
static void draw_taker(const Machine *machine, Area row, const ThreadView *worker)
{
    if (worker->role == TAKER_SPINNER)
        draw_fitting(row, 0, 0, ROLE_WARNING, _("↻ polls without a pause"), _("↻ spins"));
    else if (worker->role == TAKER_FOLLOWER && worker->deadline != FOREVER)
        draw_fitting(row, 0, 0, ROLE_DIM, _("polls: nothing is due"), _("polls"));
    else if (worker->role == TAKER_FOLLOWER)
        draw_fitting(row, 0, 0, ROLE_DIM, _("follower: waits to be woken"), "follower");
    else if (as_thread_pool(machine->pool)->leader == worker->id)
        draw_countdown(row, machine->scene, timed_wait_of(worker), ROLE_ACCENT | STYLE_BOLD,
                       "leader", "leader");
    else
        draw_countdown(row, machine->scene, timed_wait_of(worker), ROLE_DIM, _("former leader"),
                       _("idle"));
}

static void draw_without_task(const Machine *machine, Area row, const ThreadView *worker)
{
    const Scene *scene = machine->scene;
    bool is_timed = worker->deadline != FOREVER, names_calls = shows_locks(machine);
    if (!worker->counted)
        draw_leaving(row, worker);
    else if (worker->interrupt)
        draw_fitting(row, 0, 0, ROLE_WARNING | STYLE_BOLD, _("↯ woken by an interrupt"),
                     _("↯ woken"));
    else if (worker->waits == WAIT_QUEUE && worker->role != TAKER_PLAIN && machine->pool->schedule)
        draw_taker(machine, row, worker);
    else if (worker->waits == WAIT_QUEUE && is_timed)
        draw_countdown(row, scene, timed_wait_of(worker), ROLE_QUEUED,
                       scene_shows(scene, PART_BASIC) ? _("idle") : _("idle, keep-alive"),
                       _("idle"));
    else if (worker->waits == WAIT_QUEUE)
        draw_fitting(row, 0, 0, ROLE_QUEUED,
                     names_calls ? _("idle in take()") : _("waits for a task"), _("idle"));
    else if (is_held_up(worker))
        draw_fitting(row, 0, 0, ROLE_WARNING,
                     label_of(_("waits for %s"), name_of_wait(worker->waits)).text,
                     C_("task", "waits"));
    else if (worker->last.kind == FACT_WAIT && worker->last.wait.outcome == RESULT_TIMED_OUT)
        draw_fitting(row, 0, 0, ROLE_WARNING, _("idle for too long"), _("timed out"));
    else
        draw_fitting(row, 0, 0, ROLE_DIM, _("looks for a task"), _("free"));
}

// A task that has met its fate is among the outcomes, although its worker has yet to let go.
static bool holds_task(const Machine *machine, const ThreadView *worker)
{
    if (!worker->task || worker->task_running)
        return worker->task;
    if (machine->pool->schedule && pool_has_queued(machine->pool, worker->task))
        return false;
    const ChainLink *stage = view_chain_link(machine->scene->view, worker->task);
    if (stage && stage->fate && stage->fate != FATE_CANCELLED)
        return false;
    const Outcome *outcome = pool_outcome_of(machine->pool, worker->task);
    return !outcome || (outcome->fate == FATE_CANCELLED && worker->last.kind != FACT_SKIPPED);
}

static bool is_starting(const Machine *machine, const ThreadView *worker)
{
    return as_thread_pool(machine->pool) && worker->counted &&
           (!worker->last_step || worker->lock == WORKER_NOT_BEGUN);
}

// How its task ended, while that is the news or it has yet to let go. False if there is none.
static bool draw_ending(const Machine *machine, Area row, const ThreadView *worker)
{
    const Event *focus = machine->scene->focus;
    bool is_news = focus->thread == worker->id && focus->fate && worker->counted;
    const Outcome *outcome = pool_outcome_of(machine->pool, is_news ? focus->task : worker->task);
    if (!outcome || outcome->thread != worker->id || outcome->fate > FATE_INTERRUPTED)
        return false;
    const char *words = outcome->fate == FATE_COMPLETED ? _("%s has finished #%u")
                        : outcome->fate == FATE_FAILED  ? _("%s #%u threw")
                                                        : _("%s #%u was cut short");
    const char *glyph = glyph_of_fate(outcome->fate);
    const char *name = view_task_name(machine->scene->view, outcome->task);
    Label named = label_of("%s %s", glyph, task_label(machine->scene, outcome->task).text);
    draw_fitting(row, 0, 0, style_of_fate(outcome->fate),
                 name ? named.text : label_of(words, glyph, outcome->task).text,
                 label_of("%s #%u", glyph, outcome->task).text);
    return true;
}

static void draw_contents(const Machine *machine, Area area, const ThreadView *worker)
{
    const Scene *scene = machine->scene;
    if (holds_task(machine, worker)) {
        int width = chip_width_within(scene, worker->task, area.width - LEAST_BAR - 1);
        if (area.height >= TALL_ROWS)
            width = MAX(machine->chip_width, MIN(scene_task_name_width(scene), area.width / 2)) + 2;
        Area chip = area_take_left(&area, width);
        scene_place(scene, (Chip){.task = worker->task,
                                  .area = chip,
                                  .ways = WAY_QUEUE | WAY_OUT,
                                  .holder = worker->id});
        area_take_left(&area, 1);
    }
    Area row = area_row(area, area.height / 2);
    if (worker->nested_tasks > 0 && row.width > 2 * machine->chip_width + 4) {
        Label outer = label_of(_(" in #%u"), worker->outer_tasks[worker->nested_tasks - 1]);
        draw_text(area_take_right(&row, text_width(outer.text)), 0, 0, ROLE_DIM, outer.text);
    }
    if (worker->waits == WAIT_STARTUP && row.width < text_width(_("starting")))
        draw_fill(row, ROLE_GOOD, "·");
    else if (worker->waits == WAIT_STARTUP)
        draw_countdown(row, scene, timed_wait_of(worker), ROLE_GOOD, _("starting"), _("starting"));
    else if (is_starting(machine, worker))
        draw_fitting(row, 0, 0, ROLE_GOOD, _("a new worker"), _("new"));
    else if (holds_task(machine, worker))
        draw_task_progress(row, scene, worker);
    else if (!draw_ending(machine, row, worker))
        draw_without_task(machine, row, worker);
}

static Style lock_style(const ThreadView *worker)
{
    if (worker->lock != WORKER_LOCKED)
        return ROLE_DIM;
    return worker->lock_owner == worker->id ? style_of_task(worker->task) : ROLE_ACCENT;
}

static Label lock_text(const Machine *machine, const ThreadView *worker)
{
    if (worker->lock != WORKER_LOCKED)
        return label_of("%s",
                        worker->lock == WORKER_FREE ? _("lock 0, free") : _("lock -1, not begun"));
    return label_of(_("lock 1, by %s"), name_of(machine, worker->lock_owner).text);
}

static bool is_subject(const Machine *machine, const ThreadView *worker)
{
    const Event *focus = machine->scene->focus;
    return worker->id == (thread_role(focus->other) == THREAD_WORKER &&
                                  focus->kind != FACT_DEQUEUED && focus->kind != FACT_WAIT
                              ? focus->other
                              : focus->thread);
}

static Area draw_boxed(const Machine *machine, const Seat *seat, Area *name)
{
    const ThreadView *worker = seat->worker;
    bool is_locked = shows_locks(machine) && worker->lock == WORKER_LOCKED;
    Style style = is_locked                     ? lock_style(worker)
                  : is_subject(machine, worker) ? ROLE_TITLE
                                                : ROLE_DIM;
    FrameKind kind = is_locked ? FRAME_HEAVY : FRAME_PLAIN;
    if (is_starting(machine, worker) || !worker->counted) {
        kind = FRAME_DASHED;
        style = worker->counted ? ROLE_GOOD : ROLE_WARNING;
    }
    Area inside = draw_frame(seat->area, style, kind);
    Area top = area_inset(area_row(seat->area, 0), 1, 0);
    *name = area_take_left(&top, text_width(name_of(machine, worker->id).text) + 2);
    draw_fill(*name, ROLE_TEXT, " ");
    *name = area_inset(*name, 1, 0);
    if (shows_locks(machine)) {
        Label lock = lock_text(machine, worker);
        if (text_width(lock.text) + 2 > top.width)
            lock = label_of(_("lock %d"), worker->lock);
        draw_right(top, 0, lock_style(worker), " %s ", lock.text);
    }
    return area_inset(inside, inside.width > WIDTH_FOR_OWNER, 0);
}

static Area draw_in_row(const Machine *machine, const Seat *seat, Area *name)
{
    const ThreadView *worker = seat->worker,
                     *newest = machine->seating.seats[machine->seating.workers - 1].worker;
    Area row = seat->area;
    *name = area_take_left(&row, text_width(name_of(machine, newest->id).text));
    area_take_left(&row, 1);
    if (seat->below.height == 0) {
        int room = CLAMP(row.width - LEAST_CONTENTS, 2, row.width / 2);
        area_take_right(&row, locals_draw(machine->scene, row, worker, room));
    }
    if (!shows_locks(machine))
        return row;
    Style style = lock_style(worker) | (worker->lock == WORKER_LOCKED ? STYLE_BOLD : 0);
    if (worker->lock == WORKER_LOCKED && worker->lock_owner != worker->id) {
        Label owner = label_of("[1 %s] ", name_of(machine, worker->lock_owner).text);
        area_take_left(&row, draw_text(row, 0, 0, style, owner.text));
    } else {
        draw_textf(area_take_left(&row, LOCK_WIDTH), 0, 0, style, "[%d]", worker->lock);
    }
    return row;
}

// On a box's lower edge, or in the row under the seat: its ThreadLocals, and the name of its task
// if the chip had no room for that.
static void draw_underneath(const Machine *machine, const Seat *seat)
{
    const Scene *scene = machine->scene;
    const ThreadView *worker = seat->worker;
    Area box = seat->area;
    Area row = box.height > 1 ? area_inset(area_row(box, box.height - 1), 1, 0) : seat->below;
    area_take_right(&row, locals_draw(scene, row, worker, row.width));
    const Chip *chip = scene_chip_of(scene, worker->task);
    const char *name = view_task_name(scene->view, worker->task);
    if (name && chip && chip->holder == worker->id && !chip->name)
        draw_fitting(row, MAX(chip->area.x - row.x - 1, 0), 0, style_of_task(worker->task),
                     label_of(" %s ", name).text, "");
}

void seat_draw(const Machine *machine, const Seat *seat)
{
    const Scene *scene = machine->scene;
    const ThreadView *worker = seat->worker;
    int y = centre_of(seat->area).y, right = machine->frame.x + machine->frame.width - 1;
    right = MAX(right, machine->outcomes.x - 1);
    Area name;
    Area contents = (seat->area.height > 1 ? draw_boxed : draw_in_row)(machine, seat, &name);
    Style style =
        as_fork_join(machine->pool) ? style_of_thread(worker->id) | STYLE_BOLD : ROLE_TITLE;
    draw_text(name, 0, 0, style | (is_subject(machine, worker) ? STYLE_REVERSE : 0),
              name_of(machine, worker->id).text);
    scene_offer(scene, name, (Selection){.kind = SELECTED_THREAD, .thread = worker->id});
    track_lay(scene, PATH({machine->gutter_x, y}, {right, y}), WAYS_IN | WAY_OUT);
    draw_contents(machine, contents, worker);
    draw_underneath(machine, seat);
}

void seat_draw_empty(const Machine *machine, const Seat *seat, const ThreadView *gone,
                     bool is_reserved)
{
    Area row = seat->area;
    Style style = is_reserved ? ROLE_GOOD : gone ? ROLE_WARNING : ROLE_BORDER;
    if (row.height > 1)
        row = area_inset(area_row(draw_frame(row, style, FRAME_DASHED), row.height / 2 - 1), 1, 0);
    else if (!gone && !is_reserved)
        draw_repeat(row, draw_text(row, 0, 0, style, "○ "), 0, style, "·", row.width);
    if (is_reserved)
        draw_fitting(row, 0, 0, style, _("counted, no thread yet"), _("counted"));
    else if (gone)
        draw_text(row, 0, 0, style | STYLE_BOLD, departure_text(machine, gone, row.width).text);
}
