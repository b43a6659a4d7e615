// The stack of screens. A screen is a ScreenType and its own state, `self`. The top one gets the
// input. After every input or tick the whole frame is drawn again from that state, and only the
// cells that changed reach the terminal, so a screen never asks for a repaint.
//
//     ui_push(&lesson_screen, lesson);
//     return ui_run();
//
// Every screen is given the bottom row (the footer), the menu, the help and the keys m ↓ L ? q Esc
// Ctrl-C Ctrl-L Ctrl-Z. Only ui_run() needs a terminal: a test or a recording pushes a screen and
// calls ui_press(), ui_tick() and ui_draw() itself. All of this belongs to the main thread.
#pragma once

#include "tui/terminal/draw.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/widgets/actions.h"

enum {
    UI_MIN_WIDTH = 80, // a smaller terminal shows a notice, so a screen has 80×23 at least
    UI_MIN_HEIGHT = 24,
    UI_FRAME_MS = 33, // smooth enough, and light over SSH
};

// Every field is optional.
typedef struct {
    const char *about; // N_(): prose that opens the help; an overlay without it has no help or menu
    bool overlay;      // the screens below show through and keep ticking, and Esc closes it
    bool takes_text;   // characters are text to it: of the common keys, only Esc is left
    bool ticks_when_covered; // it has work that cannot wait for the screens above to close
    bool is_home;            // newcomers land here, so the footer always offers the other language

    void (*draw)(void *self, Area area);
    // Calls actions_add() for each table that applies now.
    void (*actions)(void *self, ActionSet *set);
    // Sees keys and pastes before the actions do. Returns true if it has used the input.
    bool (*input)(void *self, const Input *input);

    // How often the screen wants tick() just now: UI_FRAME_MS while it moves, 0 while it is still.
    int (*frame_ms)(void *self);
    // `seconds` is the real time since the last tick, not counting time spent still or covered.
    // An overlay that moves brings ticks to the screen below too, even while that one is still.
    void (*tick)(void *self, double seconds);

    // Called when a full screen is pushed over this one (true), and when it is gone (false).
    void (*covered)(void *self, bool covered);
    // Asked when the user presses q. To ask first, open a dialog that calls ui_pop(), return false.
    bool (*may_close)(void *self);
    // Runs on every way out but a crash, Ctrl-C and a closed terminal included: save work here.
    void (*destroy)(void *self);
} ScreenType;

void ui_push(const ScreenType *type, void *self);
// Closes the top screen. Its `self` lives on until the current input or tick has been handled.
void ui_pop(void);
// The same as an action's `run`.
void ui_pop_action(void *self);
// Closes every screen, which ends ui_run().
void ui_quit(void);
int ui_depth(void);

// Shows the screens until the last is closed. Without a usable terminal, says so and closes them.
ExitStatus ui_run(void);

// A short message in place of the footer, until the next key or for a few seconds.
void ui_toast(Style style, const char *format, ...) G_GNUC_PRINTF(2, 3);
// A line to print once the terminal has been given back, such as where a run was saved.
void ui_print_on_exit(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Who gets text that is pasted on a full screen whose input() has no use for it.
void ui_set_paste_handler(void (*handler)(const char *text));

// Makes a click in this area, during this frame, the same as pressing the key.
void area_presses_key(Area area, Key key);

bool ui_mouse(void);
void ui_set_mouse(bool on);

// Has this called after each input and tick, before anything is drawn.
void ui_set_after_callbacks(void (*handler)(void));

// What ui_run() is made of.

void ui_input(const Input *input);
void ui_press(Key key);
// Clicks on a cell of the frame that ui_draw() has just put in `canvas`.
void ui_click(const Canvas *canvas, int x, int y);
void ui_tick(double seconds);
// The shortest frame time that a visible screen wants, or 0 if all is still.
int ui_frame_ms(void);
void ui_draw(Canvas *canvas);

// What the menu, the help and the common actions are made of.

// The top screen's type.
const ScreenType *ui_top(void);
// The `self` of the uppermost screen of this type, or NULL.
void *ui_find(const ScreenType *type);
// The actions of the screen so many places below the top, followed by the common ones.
void ui_actions(int below_top, ActionSet *set);
// What q does: closes the top screen, if it agrees.
void ui_back(void);
