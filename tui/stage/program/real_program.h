// The program pane and the console for a real JVM: the user's own source, and what was printed.
#pragma once

#include "engine/session/session.h"
#include "tui/terminal/canvas.h"

// The line of the latest call at the cursor. NULL if none is known.
const SourceLine *real_source_line(const Session *session);
void real_source_draw(Area area, const Session *session);
int real_source_rows(const Session *session);

// The last lines that were printed before the step after that one. Rows count up to `most`.
void real_console_draw(Area area, const JavaProgram *program, StepNumber step);
// As many of those as fit side by side.
void real_console_draw_row(Area row, const JavaProgram *program, StepNumber step);
int real_console_rows(const JavaProgram *program, StepNumber step, int most);
