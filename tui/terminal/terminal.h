// Borrows the terminal, and gives it back as it was on every way out: a return, exit(), Ctrl-Z,
// a signal or a crash. Screens never call this; ui_run() does.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef enum { TERMINAL_OPENED, TERMINAL_ABSENT, TERMINAL_UNKNOWN } TerminalResult;

TerminalResult terminal_open(void);
void terminal_close(void);
// For a sudden end. It is safe in a signal handler, and if the terminal was never borrowed.
void terminal_emergency_restore(void);
// By Ctrl-C, which child processes get too.
bool terminal_was_interrupted(void);
// If a signal other than Ctrl-C's asked for the end, ends the process by it, as its sender expects.
void terminal_pass_on_signal(void);

// While the mouse is reported, most terminals no longer select text with it.
void terminal_report_mouse(bool report);

typedef enum { WOKEN_BY_TIME, WOKEN_BY_KEYS, WOKEN_BY_SIGNAL } Waking;

// Sleeps for so many milliseconds, or for ever if that is negative, unless something comes first.
Waking terminal_wait(int ms);
// Takes the keys that have come, as bytes. Returns how many, or -1 if the terminal has closed.
ssize_t terminal_read(char *bytes, size_t size);
// Deals with resizing, Ctrl-Z and resuming. False if the program should end.
bool terminal_handle_signals(void);
