#include "tui/stage/keys.h"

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
