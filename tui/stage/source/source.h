// The source pane: one thread's place in the code, with the values that decided each line.
//
// It works from 3 rows of 38 columns, frame included, and uses whatever more it is given.
#pragma once

#include "engine/session/session.h"
#include "lessons/builtin/listing.h"
#include "tui/stage/program/program.h"
#include "tui/terminal/canvas.h"

typedef enum { SOURCE_JAVA, SOURCE_C } SourceLanguage;

typedef struct {
    ThreadId thread;         // 0 follows whoever took the last step
    SourceLanguage language; // our listing, or the engine's own C
    bool shows_next;         // marks the thread's next step too, as when the learner picks
    ProgramPane *program;    // it writes a script's statements as Java
} SourcePane;

// Draws the frame too. ▶ marks the step just taken, and ▷ the next step of any other thread.
void source_pane_draw(Area area, const Session *session, SourcePane pane);

// The Java listing that the pane shows for the step just taken, or NULL if that is in none.
const Listing *source_pane_listing(const Session *session);
