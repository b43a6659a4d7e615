// What `poolscope sweep` prints.
#pragma once

#include "engine/sweep/sweep.h"

// Two plots, a table, the knee and the formula.
void sweep_print_text(const Sweep *sweep);
void sweep_print_json(const Sweep *sweep);
void sweep_print_csv(const Sweep *sweep);

// "core=80", "keepalive=5s". Free it with g_free().
char *sweep_setting_text(const Sweep *sweep, const SweepPoint *point);
