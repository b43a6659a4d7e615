// The lines of stack traces, in which Main.java is the sheet.
#pragma once

#include "tui/stage/program/printout.h"

typedef struct {
    Sheet *sheet;
    GArray *lines; // of PrintedLine
} Printer;

// Takes both strings over.
void printer_add(Printer *printer, PrintedKind kind, char *lead, char *text);

// The pool's KIND in the situations of jdk_frames.h, as its caller sees it.
const char *stack_kind_called(const Sheet *sheet, int pool);

// The frames of one of those situations.
void stack_add_jdk(Printer *printer, const char *format, ...) G_GNUC_PRINTF(2, 3);

// From the statement that the thread was running, outwards.
void stack_add_caller(Printer *printer, const Event *event);

// From the call of addWorker() outwards, for a task that the thread is handing over.
void stack_add_offer_of(Printer *printer, const Event *event, const TaskNote *task);

// From where it was first thrown.
void stack_add_failure(Printer *printer, const Failure *failure);

// Ends each cause with "... 2 more", in place of the frames that it shares with the trace above.
void stack_cut_shared_frames(Printer *printer);
