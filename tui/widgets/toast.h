// The message that ui_toast() shows.
#pragma once

#include "tui/terminal/canvas.h"

void toast_draw(Area area);
void toast_dismiss(void);
// When the message should go, by g_get_monotonic_time(); INT64_MAX if there is none.
int64_t toast_deadline(void);
