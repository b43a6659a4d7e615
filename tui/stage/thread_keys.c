// The keys that choose who steps.
#include "tui/stage/internal.h"

static bool can_pick(void *self)
{
    return stage_can_pick(self);
}

static bool is_picking(void *self)
{
    return stage_picked(self);
}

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
