#include "tui/screens/sandbox/target.h"

// By name, so that it outlasts a restart and means nothing to another scenario.
static GQuark chosen;

const PoolView *target_pool(const Stage *stage)
{
    const View *view = stage_view(stage);
    for (int i = 1; chosen && i < view->header->pool_count; i++)
        if (g_str_equal(view->header->pools[i].label, g_quark_to_string(chosen)))
            return &view->pools[i];
    return view_first_pool(view);
}

void target_next_pool(const Stage *stage)
{
    const TraceHeader *header = stage_view(stage)->header;
    chosen =
        g_quark_from_string(header->pools[(target_pool(stage)->id + 1) % header->pool_count].label);
}

char *target_statement(const Stage *stage, const char *statement)
{
    const PoolView *pool = target_pool(stage);
    return pool->id ? g_strconcat(pool->settings.label, ".", statement, NULL) : g_strdup(statement);
}
