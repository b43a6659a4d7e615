// A race: a lane for each thread, with what it did, what it believes, and what is true.
#pragma once

#include "tui/stage/scene/scene.h"

// A click on a lane's name has the thread as its id.
void lanes_draw(const Scene *scene, Area area, ClickHandler *clicked, void *self);
