// The message that ui_toast() shows. It takes the footer's place, so that it covers nothing of the
// screen. A message of several lines pushes the frame up, and its title out.
#pragma once

#include "tui/terminal/canvas.h"

// On a frame that is otherwise complete. False if there is no message.
bool toast_draw(Canvas *canvas);
void toast_dismiss(void);
// When the message should go, by g_get_monotonic_time(); INT64_MAX if there is none.
int64_t toast_deadline(void);
