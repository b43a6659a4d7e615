// Who is waiting on the pool from outside: callers in get() or awaitTermination(), and the JVM.
// They have rows at the foot of the workers' panel.
#pragma once

#include "tui/stage/panels/scene.h"

// Takes its rows from the bottom of the area, but leaves `rows_kept`.
void bystanders_draw(Area *area, const Scene *scene, int rows_kept);
