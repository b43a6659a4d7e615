// The three questions of execute(), or one box or one row that stands for them.
#include "tui/stage/scene/machine.h"
#include "tui/stage/scene/status.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

static const char *question_of(const PoolView *pool, Branch branch)
{
    if (branch == BRANCH_QUEUE)
        return pool->settings.queue == QUEUE_SYNC ? _("worker idle?") : _("room in queue?");
    return branch == BRANCH_CORE ? _("below core?") : _("below max?");
}

// What the call found, which is marked as past once it has changed. With no call, what is so now.
static Label reading_of(const PoolView *pool, Branch branch, const Call *call)
{
    const PoolSpec *settings = &pool->settings;
    int limits[] = {settings->core, settings->capacity, settings->max};
    int now = branch == BRANCH_QUEUE ? pool->queued : worker_count_of(pool->ctl);
    const BranchTest *test = call && call->tests[branch].asked ? &call->tests[branch] : NULL;
    if (test ? test->answer == RESULT_CLOSED : !is_running(pool->ctl))
        return label_of("%s", C_("gate", "shut"));
    if (branch == BRANCH_QUEUE && settings->queue == QUEUE_SYNC)
        return (Label){""};
    int found = test ? test->found : now, limit = test ? test->limit : limits[branch];
    Label reading = label_of(found > limit ? "%s > %s" : _("%s of %s"), limit_text(found).text,
                             limit_text(limit).text);
    return found == now ? reading : label_of(_("was %s"), reading.text);
}

static Label no_label(void)
{
    return label_of(" %s ", C_("gate", "no"));
}

static void draw_answers(const Machine *machine, Branch branch, const Call *call)
{
    Area gate = machine->gates[branch];
    bool is_asked = call && call->tests[branch].asked,
         is_yes = call && is_let_through(call, branch);
    Point outlet = {gate.x + gate.width, machine->track_y[branch]};
    if (branch != BRANCH_QUEUE || shows_queue(machine))
        scene_text(machine->scene, (Point){outlet.x + 1, outlet.y},
                   is_yes ? ROLE_GOOD | STYLE_BOLD : ROLE_DIM, C_("gate", "yes"));
    int next =
        branch == BRANCH_EXTRA ? machine->track_y[BRANCH_REJECT] : machine->gates[branch + 1].y;
    int below = gate.y + gate.height, y = next > below ? below : gate.height > 1 ? below - 1 : -1;
    bool is_no = is_asked && !is_yes;
    scene_text(machine->scene, (Point){machine->road_x + 1, y},
               is_no ? ROLE_WARNING | STYLE_BOLD : ROLE_DIM, no_label().text);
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
        if (branch == 0 || machine->gates[branch - 1].y + gate.height >= gate.y)
            scene_text(machine->scene, inlet, is_asked ? style_of_task(call->task) : frame, "▼");
        scene_text(machine->scene, (Point){inlet.x, gate.y + gate.height - 1}, frame, "┬");
    } else {
        draw_fill(gate, ROLE_TEXT, " ");
        area_take_right(&row, 1);
    }
    int end = draw_text(row, 0, 0, is_asked || !call ? ROLE_TITLE : ROLE_DIM,
                        question_of(machine->pool, branch));
    Label reading = reading_of(machine->pool, branch, call);
    Style style = is_asked ? answer | STYLE_BOLD : ROLE_DIM;
    int width = text_width(reading.text);
    // A top edge that is shared with the gate above carries that one's answer.
    bool shares_top = branch > 0 && machine->gates[branch - 1].y + gate.height > gate.y;
    int taken = machine->clearance + 3 + (shares_top ? text_width(no_label().text) - 1 : 0);
    if (end + width < row.width && gate.height > 1)
        draw_right(row, 0, style, "%s", reading.text);
    else if (gate.height > 1 && width + taken < gate.width)
        draw_right(area_inset(gate, 1, 0), 0, style, width + taken + 2 < gate.width ? " %s " : "%s",
                   reading.text);
    else if (gate.height == 1 && machine->gates[1].y - machine->gates[0].y > 1)
        draw_right(scene_area(machine->scene, gate.x, gate.y + 1, gate.width, 1), 0, style, "%s",
                   reading.text);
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

void gates_draw(const Machine *machine, const Call *lit)
{
    if (!shows_gates(machine))
        draw_junction(machine, lit);
    for (Branch branch = 0; branch < BRANCH_REJECT && shows_gates(machine); branch++)
        draw_gate(machine, branch, lit);
    for (Branch branch = 0; branch < BRANCH_REJECT && shows_gates(machine); branch++)
        draw_answers(machine, branch, lit);
}

// Returns the column after it.
static int draw_gate_in_line(Area row, int x, const PoolView *pool, Branch branch, const Call *call,
                             bool has_readings)
{
    bool is_asked = call && call->tests[branch].asked;
    bool is_yes = is_asked && is_let_through(call, branch);
    Style answer = !is_asked ? ROLE_DIM : (is_yes ? ROLE_GOOD : ROLE_WARNING) | STYLE_BOLD;
    x = draw_text(row, x, 0, is_asked ? ROLE_TITLE : ROLE_DIM, question_of(pool, branch));
    if (has_readings)
        x = draw_text(row, x + 1, 0, answer, reading_of(pool, branch, call).text);
    if (is_asked)
        x = draw_text(row, x + 1, 0, answer | STYLE_REVERSE,
                      is_yes ? C_("gate", "yes") : C_("gate", "no"));
    return x;
}

void gates_draw_in_line(const Scene *scene, Area row)
{
    static const char *const ways_in[EXECUTOR_COUNT] = {
        [EXECUTOR_THREAD_POOL] = N_("no gates: every task goes through the queue"),
        [EXECUTOR_FORK_JOIN] = N_("no gates: a ForkJoinPool queues every task"),
        [EXECUTOR_VIRTUAL] = N_("no gates: each task gets a virtual thread"),
        [EXECUTOR_THREAD_PER_TASK] = N_("no gates: each task gets a new thread"),
    };
    const PoolView *pool = scene->pool;
    if (pool->schedule || !as_thread_pool(pool)) {
        draw_text(row, 0, 0, ROLE_DIM, _(ways_in[pool->settings.executor]));
        return;
    }
    const Call *call = call_in_focus(scene, pool);
    int needed = 0, x = 0;
    for (Branch branch = 0; branch < BRANCH_REJECT; branch++)
        needed += text_width(question_of(pool, branch)) +
                  text_width(reading_of(pool, branch, call).text) + text_width("  no ▶ ");
    for (Branch branch = 0; branch < BRANCH_REJECT; branch++) {
        bool is_asked = call && call->tests[branch].asked;
        bool is_last = is_asked && branch == MIN(call->at, BRANCH_EXTRA);
        if (branch > 0)
            x = draw_text(row, x, 0, ROLE_BORDER, " ▶ ");
        x = draw_gate_in_line(row, x, pool, branch, call, needed <= row.width || is_last);
    }
    Label policy = label_of(" ▶ %s", policy_class(pool->settings.policy.kind));
    draw_fitting(row, x, 0, call && call->taken == BRANCH_REJECT ? ROLE_BAD | STYLE_BOLD : ROLE_DIM,
                 policy.text, "");
}
