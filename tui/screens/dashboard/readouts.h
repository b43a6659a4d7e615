// A pool's settings in few columns. The dashboard's own readouts are in internal.h.
#pragma once

#include "engine/trace/pool_spec.h"

typedef enum {
    SETTINGS_IN_TWO_ROWS,
    SETTINGS_IN_A_ROW,
    SETTINGS_BRIEF,
    SETTINGS_WITH_CAPACITY,
    SETTINGS_WITHOUT_QUEUE
} SettingsForm;

// "core=4 max=8 array(10) abort", or more briefly "4/8 array(10) abort". Free it with g_free().
char *readout_settings(const PoolSpec *pool, SettingsForm form);
