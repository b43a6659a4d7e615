// Runs a program on a real pseudo-terminal and reads its screen through libvterm. Nothing here
// sleeps: a test waits for what it expects to see, and fails with the screen if it never comes.
//
//     g_autoptr(Pty) pty = PTY("lesson", "3");
//     pty_wait_for(pty, "Predict");
//     pty_press(pty, "2");
//     pty_press_until(pty, "Right", "is rejected");
//
// A frame may arrive in pieces, so wait for each text that you check. For screens with no need of
// a terminal, tests/support/offscreen.h is quicker.
#pragma once

#include "tests/support/process.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct Pty Pty;

typedef struct {
    const char *const *arguments;   // WORDS("lesson", "3")
    int width, height;              // 80×24 if 0
    const char *const *environment; // see home_environment()
    const char *program;            // poolscope if NULL
    const char *encoding;           // the terminal's, for its output only; UTF-8 if NULL
} PtyOptions;

#define PTY(...) pty_start(&(PtyOptions){.arguments = WORDS(__VA_ARGS__)})

Pty *pty_start(const PtyOptions *options);
// Ends the program if it still runs. Fails the test if a sanitizer has reported on it.
void pty_free(Pty *pty);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pty, pty_free)

// Keys by name, with spaces between: Enter Esc Tab BackTab Space Backspace Del Up Down Left Right
// Home End PgUp PgDn F1 F5, C-c for Ctrl-C, or any one character. KEY*N repeats one.
void pty_press(Pty *pty, const char *keys);
// Presses the key until the text is on screen, which may be at once. It never presses once too
// often, provided that the text comes with the key's own frame and stands above the footer.
void pty_press_until(Pty *pty, const char *key, const char *text);
// Moves down a list until the row that begins with this text is marked.
void pty_select(Pty *pty, const char *label);
// The bytes as they are.
void pty_type(Pty *pty, const char *text);
void pty_paste(Pty *pty, const char *text);
// Clicks where this text is on screen.
void pty_click(Pty *pty, const char *text);
void pty_resize(Pty *pty, int width, int height);
// As when the terminal's window is closed.
void pty_hang_up(Pty *pty);

#define pty_wait_for(pty, text) pty_wait_for_text(pty, text, true, __FILE__, __LINE__)
#define pty_wait_until_gone(pty, text) pty_wait_for_text(pty, text, false, __FILE__, __LINE__)
void pty_wait_for_text(Pty *pty, const char *text, bool wanted, const char *file, int line);
// Waits for the program to end, and returns its status as a shell gives it.
int pty_wait_for_exit(Pty *pty);

// The rows as lines, without the spaces that end them. Valid until the next call on this Pty.
const char *pty_screen(Pty *pty);
const char *pty_row(Pty *pty, int y);
// Every byte that the program has written, turned into UTF-8 if the terminal has another encoding.
const char *pty_output(const Pty *pty);

typedef struct {
    int x, y;
    int foreground, background; // terminal colour numbers, or -1 for the default
    bool reverse;
} PtyCell;

// The cell where this text first stands. Fails the test if it is not on screen.
PtyCell pty_find(Pty *pty, const char *text);

typedef struct {
    bool alternate_screen, cursor_hidden, mouse, paste_brackets;
    bool raw; // no echo or no line editing
} PtyModes;

// All false is the terminal as the shell had it.
PtyModes pty_modes(const Pty *pty);
pid_t pty_pid(const Pty *pty);
