// RUNNING, SHUTDOWN, TIDYING, TERMINATED, with STOP as a branch on the way.
#include "tui/stage/scene/status.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { FULL_WIDTH = 78, MOST_STRETCH = 8 };

const int life_cycle_rows[FORM_COUNT] = {1, 2, 3};

static bool has_been(const PoolView *pool, RunState state)
{
    return state == STATE_RUNNING || pool_entered(pool, state);
}

static int draw_state(const Scene *scene, Point at, RunState state)
{
    const PoolView *pool = scene->pool;
    Style style = has_been(pool, state) ? style_of_state(state) : ROLE_DIM;
    if (run_state_of(pool->ctl) == state)
        style |= STYLE_REVERSE | STYLE_BOLD;
    bool is_here = run_state_of(pool->ctl) == state;
    // Brackets say it too, where there is no colour or reverse to be seen.
    int end = scene_text(scene, at, style,
                         label_of(is_here ? "[%s]" : " %s ", run_state_name(state)).text);
    scene_offer(scene, scene_area(scene, at.x, at.y, end - at.x, 1),
                (Selection){.kind = SELECTED_STATE, .state = state});
    return end;
}

static void draw_in_line(const Scene *scene, Area area)
{
    const PoolView *pool = scene->pool;
    Point at = {area.x, area.y};
    for (RunState state = STATE_RUNNING; state <= STATE_TERMINATED; state++) {
        const char *joint = state == STATE_STOP ? _(" or ") : " ─▶ ";
        if (state == STATE_STOP && has_been(pool, STATE_STOP) && has_been(pool, STATE_SHUTDOWN))
            joint = " ─▶ ";
        if (state != STATE_RUNNING)
            at.x = scene_text(scene, at, ROLE_DIM, joint);
        at.x = draw_state(scene, at, state);
    }
}

typedef struct {
    Path path;
    RunState to;
    bool is_taken;
} Transition;

static void draw_transitions(const Scene *scene, const Transition *transitions, size_t count)
{
    for (int is_taken = 0; is_taken < 2; is_taken++) {
        for (const Transition *each = transitions; each < transitions + count; each++) {
            Style style = is_taken ? style_of_state(each->to) : ROLE_BORDER;
            if (each->is_taken != is_taken)
                continue;
            track_draw(scene, &each->path, style, is_taken ? STROKE_HEAVY : STROKE_THIN);
            scene_text(scene, each->path.points[each->path.count - 1], style, "▶");
        }
    }
}

static int width_of(RunState state)
{
    return text_width(run_state_name(state)) + 2;
}

static void draw_in_full(const Scene *scene, Area area)
{
    const PoolView *pool = scene->pool;
    int stretch = CLAMP((area.width - FULL_WIDTH) / 3, 0, MOST_STRETCH);
    int y = area.y + area.height - 2, low = y + 1;
    int fork = area.x + width_of(STATE_RUNNING) + 1, shutdown = fork + 15 + stretch;
    int second_fork = shutdown + width_of(STATE_SHUTDOWN) + 1, stop = second_fork + 3 + stretch / 2;
    int join = stop + width_of(STATE_STOP) + 2 + stretch / 2, tidying = join + 3;
    int terminated = tidying + width_of(STATE_TIDYING) + 6 + stretch;
    bool shut = has_been(pool, STATE_SHUTDOWN), stopped = has_been(pool, STATE_STOP);
    bool tidied = has_been(pool, STATE_TIDYING);
    const Transition transitions[] = {
        {*PATH({fork - 1, y}, {shutdown - 1, y}), STATE_SHUTDOWN, shut},
        {*PATH({fork - 1, y}, {fork, y}, {fork, low}, {stop - 1, low}), STATE_STOP,
         stopped && !shut},
        {*PATH({second_fork - 1, y}, {second_fork, y}, {second_fork, low}, {stop - 1, low}),
         STATE_STOP, stopped && shut},
        {*PATH({second_fork - 1, y}, {tidying - 1, y}), STATE_TIDYING, tidied && !stopped},
        {*PATH({stop + width_of(STATE_STOP), low}, {join, low}, {join, y}, {tidying - 1, y}),
         STATE_TIDYING, tidied && stopped},
        {*PATH({tidying + width_of(STATE_TIDYING), y}, {terminated - 1, y}), STATE_TERMINATED,
         has_been(pool, STATE_TERMINATED)},
    };
    draw_transitions(scene, transitions, G_N_ELEMENTS(transitions));
    draw_state(scene, (Point){area.x, y}, STATE_RUNNING);
    draw_state(scene, (Point){shutdown, y}, STATE_SHUTDOWN);
    draw_state(scene, (Point){stop, low}, STATE_STOP);
    draw_state(scene, (Point){tidying, y}, STATE_TIDYING);
    draw_state(scene, (Point){terminated, y}, STATE_TERMINATED);
    scene_text(scene, (Point){fork + 2, y}, shut ? ROLE_TEXT : ROLE_DIM, "shutdown()");
    scene_text(scene, (Point){fork + 2, low}, stopped ? ROLE_TEXT : ROLE_DIM, "shutdownNow()");
    if (area.height < life_cycle_rows[2])
        return;
    scene_text(scene, (Point){second_fork - 2, y - 1}, ROLE_DIM, _("no work or workers"));
    scene_text(scene, (Point){terminated - 9 - stretch / 2, y - 1}, ROLE_DIM, "terminated()");
}

void life_cycle_draw(const Scene *scene, Area area)
{
    if (area.height == 1)
        draw_in_line(scene, area);
    else if (area.height > 1)
        draw_in_full(scene, area);
}
