// What one step prints, line by line, before it is fitted to a pane.
#pragma once

#include "tui/stage/program/sheet.h"

typedef enum {
    PRINTED_TEXT,
    PRINTED_VALUE, // the user's own, which is never shortened
    PRINTED_EXCEPTION,
    PRINTED_CAUSE,
    PRINTED_JDK_FRAME,
    PRINTED_KEY_FRAME, // the JDK's, but it says what a thread is doing, so it is never folded
    PRINTED_OWN_FRAME,
    PRINTED_REMARK, // ours, and not the program's
} PrintedKind;

typedef struct {
    PrintedKind kind;
    char *lead; // before an exception's class; of plain text, a remark to follow it; or NULL
    char *text;
} PrintedLine;

// Empty. Free with g_array_unref.
GArray *printed_lines_new(void);

// Of PrintedLine, in the current language. Free with g_array_unref.
GArray *printout_lines(Sheet *sheet, const Printout *printout);
