#include "tui/screens/features.h"

#include "tui/screens/dashboard/dashboard.h"
#include "tui/screens/explorer/guard_list.h"
#include "tui/screens/explorer/screen.h"
#include "tui/screens/inspect/why_keys.h"
#include "tui/screens/play/paste.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/sandbox.h"
#include "tui/screens/study/finder.h"
#include "tui/stage/keys.h"
#include "tui/widgets/common_actions.h"

static const StageKeys stage_keys[] = {
    {.table = &stage_time_actions},
    {.table = &controls_pool_actions, .changes_run = true},
    {.table = &controls_actions, .changes_run = true, .needs_scenario = true},
    {.table = &guard_list_actions, .changes_run = true, .needs_scenario = true},
    {.table = &stage_thread_actions},
    {.table = &stage_view_actions},
    {.table = &controls_runtime_actions, .changes_run = true, .needs_scenario = true},
    {.table = &why_actions},
    {.table = &dashboard_actions, .changes_run = true},
    {.table = &explore_actions, .needs_scenario = true},
    {.table = &controls_file_actions, .needs_scenario = true},
};

void features_register(void)
{
    stage_register_keys(stage_keys, G_N_ELEMENTS(stage_keys));
    ui_set_after_callbacks(sandbox_keep_all);
    ui_set_paste_handler(paste_offer);
    common_actions_extend(&finder_actions);
}
