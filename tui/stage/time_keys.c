// The keys that move through a run.
#include "tui/stage/internal.h"

static bool has_past(void *self)
{
    return stage_view(self)->step >
           MAX(session_first(stage_session(self)), stage_setup(self)->floor);
}

static bool has_future(void *self)
{
    const Stage *stage = self;
    StepNumber step = stage_view(stage)->step;
    if (stage_is_fenced_in(stage))
        return false;
    return step < session_last(stage->session) || stage_can_pick(stage) ||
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
