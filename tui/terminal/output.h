// Plain output that is safe whatever a user's text holds: no control character but the line break
// gets through. Commands need not check their writes. A closed pipe ends the program quietly, and
// output_finish() reports any other failure, such as a full disk, once at the end.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,    // a violation or a failed check
    STATUS_BAD_INPUT = 2, // bad input or use, or output that could not be written
} ExitStatus;

// To standard output, with glyphs replaced in ASCII mode. Not for JSON, CSV or code.
void output_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Writes over the last line of standard error, which must be a terminal, to tell how far work is.
void output_status(const char *format, ...) G_GNUC_PRINTF(1, 2);

// These print one line to standard error and return STATUS_BAD_INPUT, for the command to return.

// "poolscope: message"
ExitStatus output_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
// "FILE:LINE:COLUMN: message", or "FILE: message" for the input as a whole.
ExitStatus output_problem(const char *path, const Problem *problem);
// A line that names its file already.
ExitStatus output_fault(const char *line);

// From now on, a failed allocation ends the program with a message and STATUS_BAD_INPUT.
void output_report_lack_of_memory(void);

// Flushes standard output. Returns `status`, unless something could not be written.
ExitStatus output_finish(ExitStatus status);
