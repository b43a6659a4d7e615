// The lines of stack traces, in which Main.java is the sheet.
#pragma once

#include "tui/stage/program/jdk_frames.h"
#include "tui/stage/program/printout.h"

typedef struct {
    Sheet *sheet;
    GArray *lines; // of PrintedLine
} Printer;

// Takes both strings over.
void printer_add(Printer *printer, PrintedKind kind, char *lead, char *text);

void stack_add_jdk(Printer *printer, const JdkFrame *frames);

// From the statement that the thread was running, outwards. Returns how many frames that is.
int stack_add_caller(Printer *printer, const Event *event);

// From execute() outwards, for a task that the thread is handing over.
void stack_add_offer(Printer *printer, const Event *event, const Failure *task);

// From where it was first thrown.
void stack_add_failure(Printer *printer, const Failure *failure);
