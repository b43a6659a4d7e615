// Borrows the terminal, and gives it back as it was on every way out: a return, exit(), Ctrl-Z,
// a signal or a crash. Screens never call this; ui_run() does.
#pragma once

#include <stdbool.h>

typedef enum { TERMINAL_OPENED, TERMINAL_ABSENT, TERMINAL_UNKNOWN } TerminalResult;

TerminalResult terminal_open(void);
void terminal_close(void);
// For a sudden end. It is safe in a signal handler, and if the terminal was never borrowed.
void terminal_emergency_restore(void);
// If a signal other than Ctrl-C's asked for the end, ends the process by it, as its sender expects.
void terminal_pass_on_signal(void);

// While the mouse is reported, most terminals no longer select text with it.
void terminal_report_mouse(bool report);

// Becomes readable when a signal has come.
int terminal_signal_fd(void);
// Deals with resizing, Ctrl-Z and resuming. False if the program should end.
bool terminal_handle_signals(void);
