#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

static const Ways ways_of[] = {[BRANCH_CORE] = WAY_CORE,
                               [BRANCH_QUEUE] = WAY_QUEUE,
                               [BRANCH_EXTRA] = WAY_EXTRA,
                               [BRANCH_REJECT] = WAY_REFUSED};

static bool shows_gates(const Machine *machine)
{
    return scene_shows(machine->scene, PART_GATES) && machine->scene->view->header->pool_count == 1;
}

static bool shows_queue(const Machine *machine)
{
    return scene_shows(machine->scene, PART_QUEUE);
}

// Without the gates, the two ways to a new worker are one.
static int row_of(const Machine *machine, Branch branch)
{
    return machine->track_y[branch == BRANCH_EXTRA && !shows_gates(machine) ? BRANCH_CORE : branch];
}

static Point outlet_of(const Machine *machine, Branch branch)
{
    return (Point){machine->gates[0].x + machine->gates[0].width, row_of(machine, branch)};
}

const Call *call_in_focus(const Machine *machine)
{
    const Scene *scene = machine->scene;
    const ThreadView *caller = view_thread(scene->view, scene->focus->thread);
    const Call *call = caller ? &caller->call : NULL;
    if (!call || !call->task || scene->focus->pool != machine->pool->id)
        return NULL;
    bool is_newcomer = is_in_focus(machine, FACT_DEQUEUED) && scene->focus->queue.for_task;
    bool has_run = is_in_focus(machine, FACT_ENDED);
    return (call->task == scene->focus->task && !has_run) || is_newcomer ? call : NULL;
}

static Branch branch_reached(const Call *call)
{
    bool is_taken_back = call->taken == BRANCH_QUEUE && call->reason == REFUSED_SHUT_DOWN;
    return call->taken == BRANCH_UNDECIDED ? call->at : is_taken_back ? BRANCH_REJECT : call->taken;
}

static bool is_let_through(const Call *call, Branch branch)
{
    return call->tests[branch].asked && call->tests[branch].answer == RESULT_YES;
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
    y = y == NO_ROW_YET ? from.y : y;
    if (y != from.y)
        draw_fill(
            scene_area(machine->scene, machine->gutter_x, from.y, wall - machine->gutter_x + 1, 1),
            ROLE_TEXT, " ");
    track_draw(machine->scene,
               PATH(from, {machine->gutter_x, from.y}, {machine->gutter_x, y}, {wall, y}), style,
               STROKE_HEAVY);
    scene_text(machine->scene, (Point){wall, y}, style | STYLE_BOLD, "▶");
}

static ThreadId holder_of(const Machine *machine, TaskId task)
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

// An idle worker waits at the queue's head.
static void draw_takers(const Machine *machine, int head)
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

static const char *question_of(const Machine *machine, Branch branch)
{
    if (branch == BRANCH_QUEUE)
        return machine->pool->settings.queue == QUEUE_SYNC ? _("worker idle?")
                                                           : _("room in queue?");
    return branch == BRANCH_CORE ? _("below core?") : _("below max?");
}

// What the call found, which is marked as past once it has changed. With no call, what is so now.
static Label reading_of(const Machine *machine, Branch branch, const Call *call)
{
    const PoolSpec *settings = &machine->pool->settings;
    int limits[] = {settings->core, settings->capacity, settings->max};
    int now = branch == BRANCH_QUEUE ? machine->pool->queued : worker_count_of(machine->pool->ctl);
    const BranchTest *test = call && call->tests[branch].asked ? &call->tests[branch] : NULL;
    if (test ? test->answer == RESULT_CLOSED : !is_running(machine->pool->ctl))
        return label_of("%s", C_("gate", "shut"));
    if (branch == BRANCH_QUEUE && settings->queue == QUEUE_SYNC)
        return (Label){""};
    int found = test ? test->found : now, limit = test ? test->limit : limits[branch];
    Label reading = label_of(found > limit ? "%s > %s" : _("%s of %s"), limit_text(found).text,
                             limit_text(limit).text);
    return found == now ? reading : label_of(_("was %s"), reading.text);
}

static void draw_answers(const Machine *machine, Branch branch, const Call *call)
{
    Area gate = machine->gates[branch];
    bool is_asked = call && call->tests[branch].asked,
         is_yes = call && is_let_through(call, branch);
    Point outlet = outlet_of(machine, branch);
    if (branch != BRANCH_QUEUE || shows_queue(machine))
        scene_text(machine->scene, (Point){outlet.x + 1, outlet.y},
                   is_yes ? ROLE_GOOD | STYLE_BOLD : ROLE_DIM, C_("gate", "yes"));
    int next =
        branch == BRANCH_EXTRA ? machine->track_y[BRANCH_REJECT] : machine->gates[branch + 1].y;
    int below = gate.y + gate.height, y = next > below ? below : gate.height > 1 ? below - 1 : -1;
    bool is_no = is_asked && !is_yes;
    scene_text(machine->scene, (Point){machine->road_x + 1, y},
               is_no ? ROLE_WARNING | STYLE_BOLD : ROLE_DIM,
               label_of(" %s ", C_("gate", "no")).text);
    if (next > below)
        scene_text(machine->scene, (Point){machine->road_x, next - 1},
                   is_no ? style_of_task(call->task) : ROLE_BORDER, "▼");
}

static void draw_gate(const Machine *machine, Branch branch, const Call *call)
{
    Area gate = machine->gates[branch], row = gate;
    bool is_asked = call && call->tests[branch].asked;
    Style answer = is_asked && is_let_through(call, branch) ? ROLE_GOOD : ROLE_WARNING;
    Style frame = is_asked ? answer : ROLE_BORDER;
    if (gate.height > 1) {
        row = area_inset(draw_frame(gate, frame, FRAME_PLAIN), 1, 0);
        Point inlet = {machine->road_x, gate.y};
        if (branch == 0 || machine->gates[branch - 1].y + gate.height == gate.y)
            scene_text(machine->scene, inlet, is_asked ? style_of_task(call->task) : frame, "▼");
        scene_text(machine->scene, (Point){inlet.x, gate.y + gate.height - 1}, frame, "┬");
    } else {
        draw_fill(gate, ROLE_TEXT, " ");
        area_take_right(&row, 1);
    }
    int end = draw_text(row, 0, 0, is_asked || !call ? ROLE_TITLE : ROLE_DIM,
                        question_of(machine, branch));
    Label reading = reading_of(machine, branch, call);
    Style style = is_asked ? answer | STYLE_BOLD : ROLE_DIM;
    int width = text_width(reading.text);
    if (end + width < row.width)
        draw_right(row, 0, style, "%s", reading.text);
    else if (gate.height > 1 && width + machine->chip_width / 2 + 3 < gate.width)
        draw_right(area_inset(gate, 1, 0), 0, style, "%s", reading.text);
    else if (branch != BRANCH_QUEUE && machine->gates[1].y - machine->gates[0].y > 1)
        draw_right(scene_area(machine->scene, gate.x, gate.y + 1, gate.width, 1), 0, style, "%s",
                   reading.text);
    draw_answers(machine, branch, call);
}

static void draw_junction(const Machine *machine, const Call *call)
{
    Area first = machine->gates[0];
    int last_y = machine->track_y[shows_queue(machine) ? BRANCH_QUEUE : BRANCH_CORE];
    int top = MAX(machine->track_y[BRANCH_CORE] - 1, machine->road.y);
    Area box = scene_area(machine->scene, first.x, top, first.width, MAX(last_y + 2 - top, 3));
    Style style = call ? style_of_task(call->task) : ROLE_BORDER;
    Area inside = draw_frame(box, style, FRAME_PLAIN);
    scene_text(machine->scene, (Point){machine->road_x, box.y}, style, "▼");
    scene_text(machine->scene, (Point){machine->road_x, box.y + box.height - 1}, style, "┬");
    draw_centered(inside, (inside.height - 1) / 2, ROLE_TITLE, "execute()");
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
    bool is_settled = call->taken != BRANCH_UNDECIDED && branch != BRANCH_REJECT;
    if (is_settled || caller->ended || caller->last.task != call->task || caller->last.fate ||
        caller->last.kind == FACT_STORED || !call->tests[BRANCH_CORE].asked)
        return;
    Point at = {machine->road_x, machine->track_y[BRANCH_REJECT]};
    if (branch != BRANCH_REJECT && is_let_through(call, branch))
        at = (Point){machine->queue.x + machine->chip_width / 2, row_of(machine, branch)};
    else if (branch != BRANCH_REJECT)
        at.y = machine->gates[branch].y + machine->gates[branch].height;
    scene_place(machine->scene,
                (Chip){.task = call->task,
                       .area = scene_area(machine->scene, at.x - machine->chip_width / 2, at.y,
                                          machine->chip_width, 1),
                       .ways = ways_of[branch]});
}

static void draw_queue(const Machine *machine)
{
    const PoolView *pool = machine->pool;
    if (shows_queue(machine))
        queue_draw(machine, (QueuePicture){.title = _("queue"),
                                           .tasks = pool_queue(pool, 0),
                                           .size = pool->queued,
                                           .capacity = pool->settings.capacity});
}

void road_draw(const Machine *machine)
{
    const Scene *scene = machine->scene;
    const PoolView *pool = machine->pool;
    const Call *call = call_in_focus(machine);
    ColumnSpan queue = queue_span(machine, pool->settings.capacity);
    if (is_interrupting(machine)) {
        if (pool->queued > 0)
            draw_queue(machine);
        return;
    }
    lay_tracks(machine);
    callers_draw_tracks(machine);
    policy_draw_tracks(machine, call);
    if (shows_queue(machine))
        draw_takers(machine, queue.end);
    if (call)
        light_call(machine, call, queue);
    if (is_in_focus(machine, FACT_DEQUEUED) && scene->focus->queue.how <= DEQUEUE_HANDED_OVER &&
        shows_queue(machine))
        light_way_to_seat(machine, (Point){queue.end, machine->track_y[BRANCH_QUEUE]},
                          scene->focus->thread, style_of_task(scene->focus->task));

    for (Branch branch = 0; branch < BRANCH_REJECT && shows_gates(machine); branch++)
        draw_gate(machine, branch, call);
    if (shows_gates(machine))
        label_track(machine, BRANCH_EXTRA, call);
    else
        draw_junction(machine, call);
    label_track(machine, BRANCH_CORE, call);
    for (int i = 0; i < view_thread_count(scene->view); i++) {
        const ThreadView *thread = view_thread_at(scene->view, i);
        if (thread->call.task && thread->last.pool == pool->id)
            place_call(machine, thread);
    }
    policy_draw(machine, call);
    draw_queue(machine);
}
