#include "tui/narration/names.h"
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { ROWS_FOR_MORE_CALLERS = 14, FEW_CALLERS = 3, NAME_MOST_WIDTH = 12 };

static bool has_statements(const TraceHeader *header, guint script)
{
    return ((const GArray *)header->scripts->pdata[script])->len > 0;
}

int callers_planned(const TraceHeader *header)
{
    int count = (int)header->scripts->len + (header->autotune.most > 0);
    for (int i = 0; i < header->pool_count; i++)
        count += header->pools[i].policy.kind == (PolicyKind)POLICY_RETRY;
    return MIN(count, MOST_CALLERS);
}

// The learner's threads are one caller: whichever of them is still at work, or else the latest.
static const ThreadView *learner_of(const Scene *scene)
{
    const ThreadView *learner = NULL;
    for (int i = 0; i < view_thread_count(scene->view); i++) {
        const ThreadView *thread = view_thread_at(scene->view, i);
        if (thread_role(thread->id) > THREAD_LEARNER)
            break;
        if (thread_role(thread->id) != THREAD_LEARNER)
            continue;
        if (thread->id == scene->focus->thread)
            return thread;
        if (!learner || learner->ended || !thread->ended)
            learner = thread;
    }
    return learner;
}

static StepNumber priority_of(const Scene *scene, const Caller *caller)
{
    if (caller->id == scene->focus->thread || thread_role(caller->id) == THREAD_LEARNER)
        return G_MAXUINT32;
    return caller->thread ? caller->thread->last_step * !caller->thread->ended : 0;
}

// With too many, the one that has been quiet for longest gives way.
static void add_caller(const Scene *scene, Caller *callers, int *count, int room, Caller caller)
{
    if (*count == room) {
        int weakest = 0;
        for (int i = 1; i < room; i++)
            if (priority_of(scene, &callers[i]) <= priority_of(scene, &callers[weakest]))
                weakest = i;
        if (priority_of(scene, &caller) <= priority_of(scene, &callers[weakest]))
            return;
        memmove(&callers[weakest], &callers[weakest + 1],
                (size_t)(--*count - weakest) * sizeof *callers);
    }
    callers[(*count)++] = caller;
}

static int choose_callers(const Scene *scene, Caller callers[MOST_CALLERS])
{
    const View *view = scene->view;
    int room = scene->area.height >= ROWS_FOR_MORE_CALLERS ? MOST_CALLERS : FEW_CALLERS, count = 0;
    for (guint i = 0; i < view->header->scripts->len; i++) {
        ThreadId id = thread_id(THREAD_SCRIPT, i);
        const ThreadView *thread = view_thread(view, id);
        bool only_started_load = i == 0 && view->header->has_load && (!thread || thread->ended);
        if (has_statements(view->header, i) && !only_started_load)
            add_caller(scene, callers, &count, room, (Caller){.id = id, .thread = thread});
    }
    for (int i = 0; i < view->header->pool_count * SERVICE_COUNT; i++) {
        const ThreadView *thread = view_thread(view, thread_id(THREAD_SERVICE, (uint32_t)i));
        if (thread && !thread_serves(thread->id, SERVICE_UNPARKER))
            add_caller(scene, callers, &count, room, (Caller){.id = thread->id, .thread = thread});
    }
    const ThreadView *learner = learner_of(scene);
    if (learner || count == 0)
        add_caller(scene, callers, &count, room,
                   (Caller){.id = learner ? learner->id : thread_id(THREAD_LEARNER, 1),
                            .thread = learner});
    return count;
}

int callers_rows(const Scene *scene)
{
    Caller callers[MOST_CALLERS];
    int room = scene->area.height >= ROWS_FOR_MORE_CALLERS ? MOST_CALLERS : FEW_CALLERS;
    int count = choose_callers(scene, callers);
    return MIN(MAX(count, scene->plan.callers), room);
}

static Label name_of(const Machine *machine, const Caller *caller)
{
    return label_of(" %s ", name_of_thread(machine->scene->view->header, caller->id).text);
}

// One caller stands on the road itself. Several stand beside it, so that no task crosses another.
void callers_place(Machine *machine, Area *area, bool is_boxed)
{
    int rows = callers_rows(machine->scene), half = machine->clearance, name_width = 0;
    machine->caller_count = choose_callers(machine->scene, machine->callers);
    Area band = area_take_top(area, is_boxed ? MAX(rows, BOX_ROWS) : rows);
    band.width = machine->gutter_x - half - band.x;
    if (is_boxed && machine->caller_count == 1) {
        area_take_left(&band, machine->road_x - half - 1 - band.x);
        machine->caller_box = area_take_bottom(&band, BOX_ROWS);
        machine->callers[0].name = area_part(machine->caller_box, 2, 0, NAME_MOST_WIDTH + 2, 1);
        machine->callers[0].doing = area_inset(machine->caller_box, 2, 1);
        return;
    }
    for (int i = 0; i < machine->caller_count; i++)
        name_width = MAX(name_width, text_width(name_of(machine, &machine->callers[i]).text));
    area_take_left(&band, machine->road_x - band.x + (rows > 1 ? half + 1 : -half - 1));
    area_take_top(&band, band.height - MAX(rows, machine->caller_count));
    for (int i = 0; i < machine->caller_count; i++) {
        Caller *caller = &machine->callers[i];
        caller->doing = area_take_top(&band, 1);
        caller->name = area_take_left(&caller->doing, MIN(name_width, NAME_MOST_WIDTH + 2));
        area_take_left(&caller->doing, 1);
    }
}

const Caller *caller_of(const Machine *machine, ThreadId thread)
{
    for (int i = 0; i < machine->caller_count; i++)
        if (machine->callers[i].id == thread)
            return &machine->callers[i];
    return NULL;
}

Point caller_hand(const Machine *machine, const Caller *caller)
{
    return (Point){caller->doing.x + machine->chip_width / 2, caller->doing.y};
}

void callers_draw_tracks(const Machine *machine)
{
    for (int i = 0; i < machine->caller_count; i++) {
        const Caller *caller = &machine->callers[i];
        Point hand = caller_hand(machine, caller), corner = {machine->road_x, hand.y};
        Point foot = {machine->road_x, machine->road.y};
        track_lay(machine->scene, PATH(hand, corner, foot), WAYS_IN | WAY_REFUSED);
        track_lay(machine->scene, PATH(hand, {machine->gutter_x, hand.y}), WAY_DRAINED);
        if (caller->name.x > machine->road_x && !machine->caller_box.width)
            track_draw(machine->scene, PATH({caller->name.x - 1, hand.y}, corner, foot),
                       ROLE_BORDER, STROKE_THIN);
    }
}

void callers_draw(const Machine *machine)
{
    const Scene *scene = machine->scene;
    Area box = machine->caller_box;
    if (box.width) {
        draw_frame(box, style_of_thread(machine->callers[0].id), FRAME_PLAIN);
        scene_text(scene, (Point){machine->road_x, box.y + box.height - 1},
                   style_of_thread(machine->callers[0].id), "┬");
    }
    for (int i = 0; i < machine->caller_count; i++) {
        const Caller *caller = &machine->callers[i];
        bool is_there = thread_role(caller->id) == THREAD_LEARNER ||
                        (caller->thread && caller->thread->started);
        Style style =
            is_there ? style_of_thread(caller->id) | STYLE_REVERSE | STYLE_BOLD : ROLE_DIM;
        int width = draw_text(caller->name, 0, 0, style, name_of(machine, caller).text);
        if (caller->thread)
            scene_offer(scene, area_part(caller->name, 0, 0, width, 1),
                        (Selection){.kind = SELECTED_THREAD, .thread = caller->id});
        caller_draw_doing(machine, caller);
    }
}
