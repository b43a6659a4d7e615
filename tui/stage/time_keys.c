// The keys that move through a run, and those that choose who steps.
#include "tui/stage/inside.h"

static bool has_past(void *self)
{
    return stage_view(self)->step >
           MAX(session_first(stage_session(self)), stage_setup(self)->floor);
}

// What a real JVM has done cannot be done in another order.
static bool can_pick(void *self)
{
    const Session *session = stage_session(self);
    const View *view = stage_view(self);
    bool is_held = session_driver(session)->release && view->step == session_last(session);
    return !view_is_at_rest(view) && (!view->header->program || is_held);
}

static bool has_future(void *self)
{
    const Stage *stage = self;
    StepNumber step = stage_view(stage)->step;
    if (stage_is_fenced_in(stage))
        return false;
    return step < session_last(stage->session) || can_pick(self) ||
           session_next_time(stage->session) != FOREVER;
}

static bool can_step(void *self)
{
    return stage_picked(self) || has_future(self);
}

static void step_on(void *self)
{
    stage_step(self);
}

static void step_back(void *self)
{
    stage_step_back(self);
}

static bool ends_story_beat(void *session, const View *view)
{
    return beat_ends_at(session, view->step, DETAIL_STORY);
}

// Pressed again on the way, it arrives at once and sets off for the next.
static void go_to_next_event(void *self)
{
    Stage *stage = self;
    if (stage->playback.mode == PLAYBACK_ANIMATING) {
        stage_hurry(stage);
        stage_tick(stage, 0);
    }
    if (stage->playback.mode != PLAYBACK_RUNNING)
        stage_animate_to(
            stage, (Goal){.reached = ends_story_beat, .context = stage->session, .fenced = true});
}

static void go_to_previous_event(void *self)
{
    stage_jump(self, beat_before(stage_session(self), stage_view(self)->step - 1, DETAIL_STORY));
}

static bool can_toggle(void *self)
{
    return stage_is_moving(self) || stage_would_pause(self) || has_future(self);
}

static const char *toggle_label(void *self)
{
    return stage_would_pause(self) ? N_("pause") : N_("play");
}

static void toggle(void *self)
{
    stage_toggle(self);
}

static void change_speed(void *self, int notches)
{
    stage_set_speed(self, playback_notch(stage_speed(self), notches));
}

static void go_to_start(void *self)
{
    stage_jump(self, 0);
}

static void go_to_end(void *self)
{
    Stage *stage = self;
    StepNumber known = session_last(stage->session);

    stage_jump(stage, stage->setup.fenced ? MIN(known, stage->setup.fence) : known);
    stage_run_to(stage, (Goal){.fenced = true});
    stage_tick(stage, 0);
}

static bool is_picking(void *self)
{
    return stage_picked(self);
}

static bool can_run_picked(void *self)
{
    return stage_obeys_pick(self);
}

static void run_picked(void *self)
{
    stage_run_picked(self);
}

static const UiAction time_actions[] = {
    {.keys = {KEY_LEFT, 'p', KEY_WHEEL_UP},
     .label = N_("step"),
     .help = N_("Go back by one beat or step"),
     .footer = FOOTER_HIGH,
     .enabled = has_past,
     .run = step_back},
    {.keys = {KEY_RIGHT, 'n', KEY_WHEEL_DOWN},
     .label = N_("step"),
     .help = N_("Go on by one beat or step"),
     .footer = FOOTER_HIGH,
     .enabled = can_step,
     .run = step_on},
    {.keys = {' '},
     .current_label = toggle_label,
     .help = N_("Play or pause"),
     .footer = FOOTER_HIGH,
     .enabled = can_toggle,
     .run = toggle},
    {.keys = {KEY_ENTER},
     .label = N_("run it"),
     .help = N_("Run the picked thread until others could notice"),
     .footer = FOOTER_ALWAYS,
     .enabled = can_run_picked,
     .run = run_picked},
    {.keys = {KEY_ENTER, KEY_PAGE_DOWN},
     .label = N_("next event"),
     .help = N_("Go on to the next thing that happens"),
     .footer = FOOTER_LOW,
     .enabled = has_future,
     .run = go_to_next_event},
    {.keys = {KEY_PAGE_UP},
     .help = N_("Go back to the last thing that happened"),
     .enabled = has_past,
     .run = go_to_previous_event},
    {.keys = {'+', '='},
     .label = N_("speed"),
     .help = N_("Play faster"),
     .footer = FOOTER_LOW,
     .run_with = change_speed,
     .argument = 1},
    {.keys = {'-', '_'},
     .label = N_("speed"),
     .help = N_("Play slower"),
     .footer = FOOTER_LOW,
     .run_with = change_speed,
     .argument = -1},
    {.keys = {KEY_HOME}, .help = N_("Go to the start"), .enabled = has_past, .run = go_to_start},
    {.keys = {KEY_END}, .help = N_("Go to the end"), .enabled = has_future, .run = go_to_end},
};

const ActionTable stage_time_actions = {.group = N_("Time"), ACTIONS(time_actions)};

static void pick_next(void *self, int direction)
{
    stage_pick_next(self, direction);
}

static bool can_pick_another(void *self)
{
    return is_picking(self) && can_pick(self);
}

static void stop_picking(void *self)
{
    stage_pick(self, 0);
}

static bool has_timer(void *self)
{
    const View *view = stage_view(self);
    for (int i = 0; i < view_thread_count(view) && !view->ending && !view->header->program; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread->waits > WAIT_TURN && thread->deadline != FOREVER)
            return true;
    }
    return false;
}

static void fire_timer(void *self)
{
    stage_fire_timer(self);
}

static const UiAction thread_actions[] = {
    {.keys = {KEY_TAB},
     .label = N_("other thread"),
     .footer = FOOTER_ALWAYS,
     .enabled = can_pick_another,
     .run_with = pick_next,
     .argument = 1},
    {.keys = {KEY_TAB},
     .label = N_("pick thread"),
     .help = N_("Pick the thread that takes the next step"),
     .footer = FOOTER_LOW,
     .enabled = can_pick,
     .run_with = pick_next,
     .argument = 1},
    {.keys = {KEY_BACK_TAB}, .enabled = can_pick, .run_with = pick_next, .argument = -1},
    {.keys = {'T'},
     .label = N_("fire timer"),
     .help = N_("Fire the next timer now"),
     .footer = FOOTER_LOW,
     .enabled = has_timer,
     .run = fire_timer},
    {.keys = {KEY_ESCAPE},
     .label = N_("stop picking"),
     .help = N_("Leave the choice of thread to the scheduler"),
     .footer = FOOTER_NORMAL,
     .enabled = is_picking,
     .run = stop_picking},
};

const ActionTable stage_thread_actions = {.group = N_("Threads"), ACTIONS(thread_actions)};
