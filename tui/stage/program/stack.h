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

// The kind of that task's future, and whether a call has a time limit, in those situations.
const char *stack_future_kind(const Sheet *sheet, TaskId task, PoolId pool);
const char *stack_limit_of(const StatementInfo *call);

// The frames of one of those situations.
void stack_add_jdk(Printer *printer, const char *format, ...) G_GNUC_PRINTF(2, 3);

// From the statement that the thread was running, outwards.
void stack_add_caller(Printer *printer, const Event *event);

// From the call of addWorker() outwards, for a task that the thread is handing over.
void stack_add_offer_of(Printer *printer, const Event *event, const TaskNote *task);

// From the method that the action calls, outwards. `start` is the step at which the task began, and
// `line` that of its passage, or -1 if it is not known.
void stack_add_task(Printer *printer, const Event *start, const TaskNote *task,
                    const Action *action, int line);

// From the handler that blocks in put(), outwards. The task is NULL if it is not known.
void stack_add_blocked_offer(Printer *printer, const Event *event, const TaskNote *task);

// From where it was first thrown.
void stack_add_failure(Printer *printer, const Failure *failure);

// Ends each cause with "... 2 more", in place of the frames that it shares with the trace above.
void stack_cut_shared_frames(Printer *printer);
