// What the user did: a key, a paste or a click.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A Unicode character ('e', ' ', '?'), KEY_CTRL('A'), or one of the names below.
typedef int32_t Key;

#define KEY_CTRL(letter) ((letter) - '@')

enum {
    KEY_NONE = 0,
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 0x1B,
    KEY_BACKSPACE = 0x7F,
    KEY_UP = 0x110000, // past Unicode
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_DELETE,
    KEY_BACK_TAB,
    KEY_WHEEL_UP,
    KEY_WHEEL_DOWN,
    KEY_F1,
    KEY_F5 = KEY_F1 + 4, // presentation clickers send it, with Esc, 'b', '.' and the page keys
    KEY_F10 = KEY_F1 + 9,
};

typedef enum { INPUT_KEY, INPUT_PASTE, INPUT_CLICK } InputKind;

typedef struct {
    InputKind kind;
    Key key;          // a Chinese keyboard's full-width '：' arrives as ':'
    const char *text; // what was typed or pasted, as it came; NULL for keys that type nothing
    int x, y;         // of a click
} Input;

typedef struct {
    char text[16];
} KeyName;

// "Enter", "→", "Ctrl-C", "e".
KeyName key_name(Key key);
bool key_is_printable(Key key);
