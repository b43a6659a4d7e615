// The panes as text. Each result is valid until the next call.
#pragma once

#include "tui/stage/program/program.h"

Session *not_yet_played(const char *scenario);
Session *played_to_end(const char *scenario);
// The moment is written as in a lesson: "task 7 is rejected then all waiting".
Session *played_to(const char *scenario, const char *moment);

// With a height of 0, as many rows as the pane asks for. With no pane, a fresh one.
const char *program_text(ProgramPane *pane, const Session *session, int width, int height);
const char *console_text(ProgramPane *pane, const Session *session, int width, int height);
const char *dump_text(ProgramPane *pane, const Session *session, int width, int height);
