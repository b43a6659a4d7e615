// One of the dashboard's runs, on a stage of its own.
#include "tui/screens/dashboard/internal.h"
#include "tui/widgets/ui.h"

static void draw_steps(void *self, Area area)
{
    Lane *lane = self;
    StageSetup *setup = stage_setup(lane->stage);
    const char *hosts_title = setup->title;
    setup->title = lane_title(lane);
    stage_draw(lane->stage, area, 0);
    setup->title = hosts_title;
}

static void add_step_actions(void *self, ActionSet *set)
{
    static const UiAction actions[] = {{.keys = {'d'},
                                        .label = NC_("lab", "charts"),
                                        .footer = FOOTER_ALWAYS,
                                        .run = ui_pop_action}};
    static const ActionTable table = {ACTIONS(actions)};
    actions_add(set, &table, self);
    stage_add_actions(((Lane *)self)->stage, set);
}

static int step_frame_ms(void *self)
{
    return stage_frame_ms(((Lane *)self)->stage);
}

static void step_tick(void *self, double seconds)
{
    stage_tick(((Lane *)self)->stage, seconds);
}

void step_view_open(Lane *lane)
{
    static const ScreenType type = {
        .about = N_("One of the dashboard's runs, step by step. When you go back, the charts move "
                    "to the moment that you have reached."),
        .draw = draw_steps,
        .actions = add_step_actions,
        .frame_ms = step_frame_ms,
        .tick = step_tick,
    };
    ui_push(&type, lane);
}
