#include "tui/stage/keys.h"

#include "tui/widgets/ui.h"

static const StageKeys *registered;
static size_t registered_count;

void stage_register_keys(const StageKeys *keys, size_t count)
{
    registered = keys;
    registered_count = count;
}

void stage_add_actions(Stage *stage, ActionSet *set)
{
    g_assert(registered);
    for (size_t i = 0; i < registered_count; i++) {
        if (!(registered[i].changes_run && stage_setup(stage)->schedule_only) &&
            !(registered[i].needs_scenario && stage_view(stage)->header->program))
            actions_add(set, registered[i].table, stage);
    }
}

Stage *stage_on_layer(int below_top)
{
    ActionSet set;
    ui_actions(below_top, &set);
    for (const BoundAction *bound = set.items; bound < set.items + set.count; bound++)
        if (bound->table == &stage_time_actions)
            return bound->self;
    return NULL;
}

Stage *stage_uppermost(void)
{
    Stage *stage = NULL;
    for (int below_top = 0; !stage && below_top < ui_depth(); below_top++)
        stage = stage_on_layer(below_top);
    return stage;
}
