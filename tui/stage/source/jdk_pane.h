// The source pane as it is with the installed JDK's own files in it.
#pragma once

#include "engine/session/session.h"
#include "tui/stage/source/jdk_source.h"
#include "tui/terminal/canvas.h"

// What it takes to show the JDK's lines whole, frame included.
enum { JDK_PANE_GOOD_WIDTH = 84 };

typedef struct {
    const Event *step; // that the caption is about; if it has no site, the one just taken
    ThreadId picked;   // if there is one, its last step is shown instead, and ▷ marks its next
} JdkPane;

void jdk_pane_draw(Area area, const Session *session, const JdkSource *source, JdkPane pane);

// Markup on what to install, for a source that was not read. Free it with g_free().
char *jdk_source_advice(const JdkSource *source);
