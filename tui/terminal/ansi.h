// A canvas as the bytes that paint it on a 256-colour terminal, for recordings.
#pragma once

#include "tui/terminal/canvas.h"

// Appends what turns `before` into `canvas`. With NULL for `before`, it clears the screen first.
void ansi_append_frame(GString *out, const Canvas *canvas, const Canvas *before);
