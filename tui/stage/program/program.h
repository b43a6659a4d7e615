// The caller's program as Java, with each task on the line that made it, and that program's
// console.
//
// What is drawn depends only on the trace and the cursor. Neither pane has a frame or a title, and
// both work from 3 rows of 38 columns. From 56 columns on, nothing is cut off.
#pragma once

#include "engine/session/session.h"
#include "tui/terminal/canvas.h"

// Only a cache: it may be used with one session after another.
typedef struct ProgramPane ProgramPane;

ProgramPane *program_pane_new(void);
void program_pane_free(ProgramPane *pane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramPane, program_pane_free)

// The name of the file.
const char *program_pane_title(const Session *session);
void program_pane_draw(ProgramPane *pane, Area area, const Session *session);
// Until it is told otherwise, it draws the tasks beside their lines.
void program_pane_hide_tasks(ProgramPane *pane, bool hidden);
// From the first line, wherever the threads are.
void program_pane_draw_start(ProgramPane *pane, Area area, const Session *session);

// The latest output. Stack traces fold as the rows get fewer.
void console_draw(ProgramPane *pane, Area area, const Session *session);

// A thread dump, which folds likewise.
void dump_draw(ProgramPane *pane, Area area, const Session *session);

// The rows that would show the whole program, and all output so far; 0 if there is none. Neither
// counts beyond PANE_ROWS.
enum { PANE_ROWS = 60 };
int program_pane_rows(ProgramPane *pane, const Session *session, int width);
int console_rows(ProgramPane *pane, const Session *session, int width);
int dump_rows(ProgramPane *pane, const Session *session, int width);
// The rows that the dump takes once it is folded to fit this height.
int dump_folded_rows(ProgramPane *pane, const Session *session, int width, int height);

// One statement as a short line, such as f2.get(). Empty for 0, and for one that has no Java. Valid
// until the pane is freed or given another session.
const char *program_statement_java(ProgramPane *pane, const Session *session, uint32_t statement);
