// The keys of every stage. The list names the features, so it stands above them and the stage.
#include "tui/screens/dashboard/dashboard.h"
#include "tui/screens/explorer/screen.h"
#include "tui/screens/inspect/why_keys.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/stage/keys.h"

// Every screen that hosts a stage has these, in this order. Their `self` is the Stage.
static const struct {
    const ActionTable *table;
    bool changes_run; // in some way other than its schedule
} tables[] = {
    {.table = &stage_time_actions},
    {.table = &controls_actions, .changes_run = true},
    {.table = &stage_thread_actions},
    {.table = &stage_view_actions},
    {.table = &stage_runtime_actions, .changes_run = true},
    {.table = &why_actions},
    {.table = &dashboard_actions, .changes_run = true},
    {.table = &explore_actions},
    {.table = &controls_file_actions},
};

void stage_add_actions(Stage *stage, ActionSet *set)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (!(tables[i].changes_run && stage_setup(stage)->schedule_only))
            actions_add(set, tables[i].table, stage);
    }
}
