// Workers too many to list: a cell for each, and how many are doing what.
#pragma once

#include "tui/stage/panels/scene.h"

void worker_grid_draw(Area area, const Scene *scene, int living);
