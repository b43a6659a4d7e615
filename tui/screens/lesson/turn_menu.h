// The turns of a challenge: a column for each thread that can move, and one for the next timer.
#pragma once

#include "lessons/player/turns.h"
#include "tui/terminal/canvas.h"

enum { TURN_MENU_ROWS = 1 + TURNS_PER_THREAD };

// A click on an offer has its index as its id.
void turn_menu_draw(const TurnMenu *menu, const View *view, Area area, ClickHandler *clicked,
                    void *self);
