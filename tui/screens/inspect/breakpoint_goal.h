// What a breakpoint waits for, and the run to it.
#pragma once

#include "lessons/builtin/listing.h"
#include "tui/stage/stage.h"
#include "tui/widgets/line_edit.h"

typedef enum {
    BREAK_REJECTION,
    BREAK_STATE,
    BREAK_WORKER_EXIT,
    BREAK_LOST_CAS,
    BREAK_INTERRUPT,
    BREAK_THROW,
    BREAK_TASK, // each time that it moves on
    BREAK_LINE,
    BREAK_CONDITION, // in the language of a lesson's stops
    BREAK_KIND_COUNT
} BreakKind;

typedef struct {
    BreakKind kind;
    TaskId task;
    const Listing *listing;
    int line;
    char condition[LINE_EDIT_BYTES];
} Breakpoint;

// False and a problem, with nothing changed, if the condition makes no sense in this scenario.
bool breakpoint_run_to(Stage *stage, const Breakpoint *breakpoint, Problem *problem);

// NULL before the first.
const Breakpoint *breakpoint_latest(void);
