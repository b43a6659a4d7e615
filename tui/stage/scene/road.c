#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/ui.h"

static const Ways ways_of[] = {[BRANCH_CORE] = WAY_CORE,
                               [BRANCH_QUEUE] = WAY_QUEUE,
                               [BRANCH_EXTRA] = WAY_EXTRA,
                               [BRANCH_REJECT] = WAY_REFUSED};

// Without the gates, the two ways to a new worker are one.
static int row_of(const Machine *machine, Branch branch)
{
    return machine->track_y[branch == BRANCH_EXTRA && !shows_gates(machine) ? BRANCH_CORE : branch];
}

static Point outlet_of(const Machine *machine, Branch branch)
{
    return (Point){machine->gates[0].x + machine->gates[0].width, row_of(machine, branch)};
}

const Call *call_in_focus(const Scene *scene, const PoolView *pool)
{
    const ThreadView *caller = view_thread(scene->view, scene->focus->thread);
    const Call *call = caller ? &caller->call : NULL;
    if (!call || !call->task || scene->focus->pool != pool->id)
        return NULL;
    bool is_newcomer = scene->focus->kind == FACT_DEQUEUED && scene->focus->queue.for_task;
    // Later statements may be about the same task, as get() and cancel() are.
    const Event *latest = session_event(scene->session, call->step);
    bool is_over = scene->focus->kind == FACT_ENDED || !latest || latest->pool != pool->id ||
                   latest->statement != scene->focus->statement;
    return (call->task == scene->focus->task && !is_over) || is_newcomer ? call : NULL;
}

Branch branch_reached(const Call *call)
{
    bool is_taken_back = call->taken == BRANCH_QUEUE && call->reason == REFUSED_SHUT_DOWN;
    return call->taken == BRANCH_UNDECIDED ? call->at : is_taken_back ? BRANCH_REJECT : call->taken;
}

static void lay_tracks(const Machine *machine)
{
    const Scene *scene = machine->scene;
    int x = machine->road_x, wall = machine->frame.x - 1, gutter = machine->gutter_x;
    Area frame = machine->frame;
    track_add(scene, PATH({x, machine->road.y}, {x, machine->track_y[BRANCH_REJECT]}),
              WAYS_IN | WAY_REFUSED);
    for (Branch branch = 0; branch < BRANCH_REJECT; branch++) {
        int y = row_of(machine, branch);
        Ways out_of_queue = branch == BRANCH_QUEUE ? WAY_DROPPED | WAY_DRAINED : 0;
        if (branch == BRANCH_QUEUE && !shows_queue(machine))
            continue;
        track_lay(scene, PATH({x, y}, {gutter, y}), ways_of[branch] | out_of_queue);
        track_draw(scene, PATH({x, y}, {wall, y}), ROLE_BORDER, STROKE_THIN);
        scene_text(scene, (Point){wall, y}, ROLE_BORDER, "▶");
    }
    track_lay(scene, PATH({gutter, frame.y}, {gutter, frame.y + frame.height - 1}),
              WAYS_IN | WAY_DROPPED | WAY_DRAINED);
}

void light_way_to_seat(const Machine *machine, Point from, ThreadId worker, Style style)
{
    int y = seat_y(machine, worker), wall = machine->frame.x - 1;
    y = y == NO_Y ? from.y : y;
    if (y != from.y)
        draw_fill(
            scene_area(machine->scene, machine->gutter_x, from.y, wall - machine->gutter_x + 1, 1),
            ROLE_TEXT, " ");
    track_draw(machine->scene,
               PATH(from, {machine->gutter_x, from.y}, {machine->gutter_x, y}, {wall, y}), style,
               STROKE_HEAVY);
    scene_text(machine->scene, (Point){wall, y}, style | STYLE_BOLD, "▶");
}

ThreadId holder_of(const Machine *machine, TaskId task)
{
    for (int i = 0; i < machine->seating.count; i++) {
        const ThreadView *worker = machine->seating.seats[i].worker;
        if (worker && worker->task == task)
            return worker->id;
    }
    return 0;
}

static void light_call(const Machine *machine, const Call *call, ColumnSpan queue)
{
    const Scene *scene = machine->scene;
    Branch branch = branch_reached(call);
    const Caller *caller = caller_of(machine, call->caller);
    Style style = style_of_task(call->task);
    Point corner = {machine->road_x, row_of(machine, branch)};
    if (!call->tests[BRANCH_CORE].asked)
        return;
    corner.y -= branch == BRANCH_REJECT; // the policy lights its own corner
    if (caller && caller->name.x > machine->road_x && !machine->caller_box.width)
        track_draw(scene,
                   PATH({caller->name.x - 1, caller->name.y}, {corner.x, caller->name.y}, corner),
                   style, STROKE_HEAVY);
    else
        track_draw(scene, PATH({corner.x, machine->road.y}, corner), style, STROKE_HEAVY);
    if (branch == BRANCH_REJECT ||
        (call->taken == BRANCH_UNDECIDED && !is_let_through(call, branch)))
        return;
    ThreadId worker = holder_of(machine, call->task);
    Point outlet = outlet_of(machine, branch);
    if (branch == BRANCH_QUEUE && !shows_queue(machine))
        return;
    if (branch != BRANCH_QUEUE || worker)
        light_way_to_seat(machine, outlet, worker, style);
    else
        track_draw(scene, PATH(outlet, {queue.start - 1, outlet.y}), style, STROKE_HEAVY);
}

void draw_takers(const Machine *machine, int head)
{
    const Scene *scene = machine->scene;
    int y = machine->track_y[BRANCH_QUEUE], x = machine->gutter_x;
    bool anyone = false;
    for (int i = 0; i < machine->seating.count; i++) {
        const Seat *seat = &machine->seating.seats[i];
        if (!seat->worker || seat->worker->waits != WAIT_QUEUE)
            continue;
        int seat_row = centre_of(seat->area).y;
        track_draw(scene, PATH({head, y}, {x, y}, {x, seat_row}, {machine->frame.x - 1, seat_row}),
                   ROLE_QUEUED, STROKE_DOTTED);
        anyone = true;
    }
    if (anyone)
        scene_text(scene, (Point){head, y}, ROLE_QUEUED, "◀");
}

static void label_track(const Machine *machine, Branch branch, const Call *call)
{
    int x = machine->queue.x, y = row_of(machine, branch);
    bool is_lit = call && row_of(machine, branch_reached(call)) == y &&
                  is_let_through(call, branch_reached(call));
    Area room = scene_area(machine->scene, x, y, machine->gutter_x - x - 1, 1);
    Label words = label_of(" %s ", _("a new worker"));
    if (text_width(words.text) <= room.width)
        draw_centered(room, 0, is_lit ? ROLE_TITLE : ROLE_DIM, "%s", words.text);
}

bool is_call_under_way(const ThreadView *caller)
{
    const Call *call = &caller->call;
    bool is_settled = call->taken != BRANCH_UNDECIDED && branch_reached(call) != BRANCH_REJECT;
    return call->task && !is_settled && !caller->ended && caller->last.task == call->task &&
           !caller->last.fate && caller->last.kind != FACT_STORED &&
           (caller->waits != WAIT_ROOM || caller->task);
}

// Where a call that is still under way has got to. Any later place for its task wins.
static void place_call(const Machine *machine, const ThreadView *caller)
{
    const Call *call = &caller->call;
    Branch branch = branch_reached(call);
    const Caller *place = caller_of(machine, caller->id);
    if (place) {
        Entrance entrance = {.task = call->task,
                             .from = caller_hand(machine, place),
                             .ways = ways_of[branch],
                             .turn = {machine->road_x, machine->track_y[BRANCH_REJECT]}};
        g_array_append_val(machine->scene->placements->entrances, entrance);
    }
    if (!is_call_under_way(caller) || !call->tests[BRANCH_CORE].asked)
        return;
    Point at = {machine->road_x, machine->track_y[BRANCH_REJECT]};
    if (branch != BRANCH_REJECT && is_let_through(call, branch))
        at = (Point){machine->queue.x + machine->clearance, row_of(machine, branch)};
    else if (branch != BRANCH_REJECT)
        at.y = machine->gates[branch].y + machine->gates[branch].height;
    scene_place(machine->scene,
                (Chip){.task = call->task,
                       .area = scene_area(machine->scene, at.x - machine->chip_width / 2, at.y,
                                          machine->chip_width, 1),
                       .ways = ways_of[branch]});
}

// Where a task that is sent down this track stands until the run shows whether it belongs there.
static Point end_of_aim(const Machine *machine, Branch branch, ColumnSpan queue)
{
    int x = branch == BRANCH_REJECT  ? machine->road_x
            : branch == BRANCH_QUEUE ? queue.start - 1
                                     : machine->frame.x - 1;
    return (Point){x, row_of(machine, branch)};
}

static void light_aim(const Machine *machine, ColumnSpan queue)
{
    const Scene *scene = machine->scene;
    if (scene->aim.branch == BRANCH_UNDECIDED)
        return;
    Point end = end_of_aim(machine, scene->aim.branch, queue);
    track_draw(scene, PATH({machine->road_x, machine->road.y}, {machine->road_x, end.y}, end),
               style_of_task(scene->aim.task), STROKE_HEAVY);
}

// Each track gets its answer's number, and the marked one the task too.
static void draw_aim(const Machine *machine, ColumnSpan queue)
{
    const Scene *scene = machine->scene;
    for (Branch branch = 0; branch <= BRANCH_REJECT; branch++) {
        Point end = end_of_aim(machine, branch, queue);
        Label number = label_of(" %d ", branch + 1);
        bool is_marked = branch == scene->aim.branch;
        if (branch == BRANCH_QUEUE && !is_marked)
            end.x = machine->frame.x - 1;
        int width = is_marked ? machine->chip_width : text_width(number.text);
        Area place =
            scene_area(scene, end.x - width + (branch == BRANCH_REJECT ? 2 : 1), end.y, width, 1);
        if (is_marked)
            chip_draw(&(Chip){.task = scene->aim.task, .area = place});
        else
            draw_text(place, 0, 0, ROLE_ACCENT | STYLE_REVERSE | STYLE_BOLD, number.text);
        area_presses_key(place, '1' + (Key)branch);
    }
}

void road_draw(const Machine *machine)
{
    const Scene *scene = machine->scene;
    const PoolView *pool = machine->pool;
    const Call *call = scene->aim.is_open ? NULL : call_in_focus(scene, pool);
    ColumnSpan queue = queue_span(machine, pool->settings.capacity);
    if (is_interrupting(machine)) {
        if (pool->queued > 0 && shows_queue(machine))
            queue_draw(machine);
        return;
    }
    lay_tracks(machine);
    callers_draw_tracks(machine);
    policy_draw_tracks(machine, call);
    if (shows_queue(machine))
        draw_takers(machine, queue.end);
    if (call)
        light_call(machine, call, queue);
    if (scene->aim.is_open)
        light_aim(machine, queue);
    else if (is_in_focus(machine, FACT_DEQUEUED) &&
             scene->focus->queue.how <= DEQUEUE_HANDED_OVER && shows_queue(machine))
        light_way_to_seat(machine, (Point){queue.end, machine->track_y[BRANCH_QUEUE]},
                          scene->focus->thread, style_of_task(scene->focus->task));

    gates_draw(machine, call);
    if (shows_gates(machine))
        label_track(machine, BRANCH_EXTRA, call);
    label_track(machine, BRANCH_CORE, call);
    for (int i = 0; i < view_thread_count(scene->view); i++) {
        const ThreadView *thread = view_thread_at(scene->view, i);
        if (thread->call.task && thread->last.pool == pool->id)
            place_call(machine, thread);
    }
    policy_draw(machine, call);
    if (shows_queue(machine))
        queue_draw(machine);
    if (scene->aim.is_open)
        draw_aim(machine, queue);
}
