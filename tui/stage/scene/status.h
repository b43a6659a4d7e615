// The rows under the machine. Each takes the fullest of its forms that fits the area.
#pragma once

#include "tui/stage/scene/marks.h"

enum { FORM_COUNT = 3 }; // small, usual and large

extern const int ctl_rows[FORM_COUNT], life_cycle_rows[FORM_COUNT];

void ctl_draw(const Scene *scene, Area area);
void life_cycle_draw(const Scene *scene, Area area);

// The three questions of execute(), for a pool that is drawn without its gates.
void gates_draw_in_line(const Scene *scene, Area row);

// The stages of CompletableFutures, each after its source.
int chains_rows(const Scene *scene, int form);
void chains_draw(const Scene *scene, Area area);

// Resources, processors, memory, and what keeps the JVM alive.
int gauges_rows(const Scene *scene);
void gauges_draw(const Scene *scene, Area area);
