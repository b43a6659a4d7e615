// The last way: the policy, from which a task goes back to its caller or into the bin.
#include "tui/narration/names.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/machine.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

static bool drops(const Machine *machine)
{
    PolicyKind policy = machine->pool->settings.policy.kind;
    return policy == POLICY_DISCARD || policy == POLICY_DISCARD_OLDEST ||
           machine->pool->fate_counts[FATE_DISCARDED] > 0;
}

static Area bin_of(const Machine *machine)
{
    int width = machine->chip_width + 2;
    return scene_area(machine->scene, machine->gutter_x - machine->clearance - width,
                      machine->track_y[BRANCH_REJECT], width, 1);
}

static void draw_way_back(const Machine *machine, const Caller *caller, Style style, Stroke stroke)
{
    int x = machine->return_x, bottom = machine->track_y[BRANCH_REJECT], y = caller->doing.y;
    int end = MIN(machine->road_x - machine->clearance - 2, caller->name.x - 1);
    track_draw(machine->scene,
               PATH({machine->road_x, bottom - 1}, {machine->road_x, bottom}, {x, bottom}, {x, y},
                    {end, y}),
               style, stroke);
    scene_text(machine->scene, (Point){end, y}, style, "▶");
}

static bool goes_back(const Machine *machine, const Call *call)
{
    const Event *focus = machine->scene->focus;
    return call && (focus->fate == FATE_REJECTED || focus->kind == FACT_STARTED);
}

void policy_draw_tracks(const Machine *machine, const Call *lit)
{
    const Scene *scene = machine->scene;
    int x = machine->return_x, y = machine->track_y[BRANCH_REJECT];
    Point policy = {machine->road_x, y}, bin = centre_of(bin_of(machine));
    PolicyKind kind = machine->pool->settings.policy.kind;
    // The road is the shorter way from the policy to a caller, so the way back has one of its own.
    for (int i = 0; i < machine->caller_count; i++) {
        Point hand = caller_hand(machine, &machine->callers[i]);
        track_lay(scene, PATH(policy, {x, y}, {x, hand.y}, hand), WAY_BACK);
    }
    bool comes_back = kind == POLICY_ABORT || kind == POLICY_CALLER_RUNS;
    scene_text(scene, policy, ROLE_BORDER, comes_back ? " " : "╰");
    if (comes_back)
        draw_way_back(machine, &machine->callers[0], ROLE_BORDER, STROKE_THIN);
    if (goes_back(machine, lit) && caller_of(machine, lit->caller))
        draw_way_back(machine, caller_of(machine, lit->caller), style_of_task(lit->task),
                      STROKE_HEAVY);
    if (!drops(machine))
        return;
    track_add(scene, PATH({policy.x, y - 1}, policy, bin), WAY_REFUSED);
    track_lay(scene, PATH(bin, {machine->gutter_x, y}), WAY_DROPPED);
    if (scene->focus->fate != FATE_DISCARDED)
        return;
    Style style = style_of_task(scene->focus->task);
    int queue_y = machine->track_y[BRANCH_QUEUE];
    Point head = {queue_span(machine, machine->pool->settings.capacity).end, queue_y};
    if (scene->focus->kind == FACT_DEQUEUED)
        track_draw(scene, PATH(head, {machine->gutter_x, queue_y}, {machine->gutter_x, y}, bin),
                   style, STROKE_HEAVY);
    else
        track_draw(scene, PATH({policy.x, y - 1}, policy, bin), style, STROKE_HEAVY);
}

static void draw_bin(const Machine *machine, Area *row)
{
    Area bin = bin_of(machine);
    int64_t count = machine->pool->fate_counts[FATE_DISCARDED];
    Style style = count ? ROLE_WARNING | STYLE_BOLD : ROLE_DIM;
    draw_fill(bin, style, "_");
    draw_text(bin, 0, 0, style, "╲");
    draw_text(bin, bin.width - 1, 0, style, "╱");
    row->width = bin.x - row->x;
    const Outcome *outcome;
    for (int age = 0; (outcome = pool_outcome(machine->pool, age)); age++) {
        if (outcome->fate != FATE_DISCARDED)
            continue;
        const Event *event = session_event(machine->scene->session, outcome->step);
        bool was_queued = event && event->kind == FACT_DEQUEUED;
        scene_place(machine->scene, (Chip){.task = outcome->task,
                                           .area = area_inset(bin, 1, 0),
                                           .ways = was_queued ? WAY_DROPPED : WAY_REFUSED});
        return;
    }
}

// The oldest is nearest to the policy.
static void draw_store(const Machine *machine, Area row)
{
    const ThreadPoolView *pool = as_thread_pool(machine->pool);
    int pitch = machine->chip_width + 1;
    Label words = label_of(_("store %s:"), count_text(pool->stored).text);
    area_take_left(&row, draw_fitting(row, 0, 0, ROLE_QUEUED | STYLE_BOLD, words.text, "") + 1);
    track_lay(machine->scene, PATH({machine->road_x, row.y}, {row.x + row.width, row.y}),
              WAY_REFUSED);
    for (int i = 0; i < MIN(VIEW_STORED, row.width / pitch) && pool->store[i]; i++)
        scene_place(machine->scene,
                    (Chip){.task = pool->store[i],
                           .area = area_part(row, i * pitch, 0, machine->chip_width, 1),
                           .ways = WAY_REFUSED});
}

static Label tally_of(const Machine *machine, Style *style)
{
    const PoolView *pool = machine->pool;
    Fate fate = pool->fate_counts[FATE_DISCARDED] ? FATE_DISCARDED : FATE_REJECTED;
    *style = style_of_fate(fate);
    if (!pool->fate_counts[fate] || scene_shows(machine->scene, PART_OUTCOMES))
        return (Label){""};
    return label_of(" %s %s ", name_of_fate(fate), count_text(pool->fate_counts[fate]).text);
}

void policy_draw(const Machine *machine, const Call *lit)
{
    int x = machine->road_x + machine->clearance;
    Area row =
        scene_area(machine->scene, x, machine->track_y[BRANCH_REJECT], machine->gutter_x - x, 1);
    if (drops(machine))
        draw_bin(machine, &row);
    bool is_lit = lit && lit->taken == BRANCH_REJECT;
    PolicyKind kind = machine->pool->settings.policy.kind;
    Label name = label_of(" %s ", scene_shows(machine->scene, PART_BASIC) ? _("no room")
                                                                          : policy_class(kind));
    area_take_left(&row, draw_fitting(row, 0, 0, is_lit ? ROLE_BAD | STYLE_BOLD : ROLE_DIM,
                                      name.text, policy_name(kind)));
    if (pool_stored(machine->pool)) {
        row.width += machine->clearance + 1;
        draw_store(machine, row);
        return;
    }
    Style style;
    Label tally = tally_of(machine, &style);
    draw_fitting(row, 0, 0, style, tally.text, "");
}
