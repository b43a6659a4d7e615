// Colour by role. A Style is one role with any of the STYLE_ flags: ROLE_GOOD | STYLE_BOLD.
// Colour never carries meaning alone, since NO_COLOR leaves only bold, reverse and underline.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { THREAD_COLOURS = 6 };

typedef enum {
    ROLE_TEXT,
    ROLE_DIM,     // what matters less
    ROLE_BORDER,  // frames, rules and the empty part of a bar
    ROLE_SHADE,   // the curve behind another in a chart
    ROLE_TITLE,   // bold already
    ROLE_ACCENT,  // the focus, links
    ROLE_KEY,     // the name of a key
    ROLE_CHANGED, // what the last step changed: a block of colour
    ROLE_STRUCK,  // a line that is switched off

    ROLE_GOOD,    // completed, yes, a right answer
    ROLE_BAD,     // rejected, failed, an error
    ROLE_WARNING, // discarded, interrupted, blocked
    ROLE_QUEUED,  // a task that waits

    ROLE_RUNNING, // the five run states, in their order
    ROLE_SHUTDOWN,
    ROLE_STOP,
    ROLE_TIDYING,
    ROLE_TERMINATED,

    ROLE_CODE, // inline code in prose
    ROLE_KEYWORD,
    ROLE_TYPE,
    ROLE_CALL,
    ROLE_LITERAL,
    ROLE_COMMENT,

    ROLE_THREAD, // the first of THREAD_COLOURS; see theme_thread()
    ROLE_COUNT = ROLE_THREAD + THREAD_COLOURS,
} Role;

enum {
    STYLE_ROLE_MASK = (1 << 6) - 1,
    STYLE_BOLD = 1 << 6,
    STYLE_UNDERLINE = 1 << 7,
    STYLE_REVERSE = 1 << 8,  // a badge: the role's colour becomes the background
    STYLE_SELECTED = 1 << 9, // a band behind the current row, which keeps its colours
    STYLE_SHADED = 1 << 10,  // ROLE_SHADE behind it, where there are colours enough
    STYLE_BITS = 11,
};

_Static_assert(ROLE_COUNT <= STYLE_ROLE_MASK + 1, "a Style has no room for so many roles");

typedef uint32_t Style;

// The role of the nth thread or series. The colours repeat.
Style theme_thread(unsigned number);

typedef enum { THEME_AUTO, THEME_DARK, THEME_LIGHT, THEME_CONTRAST, THEME_COUNT } Theme;

Theme theme_current(void);
// The user's own choice, by --theme or the menu. It wins over any default, and over NO_COLOR.
void theme_choose(Theme theme);
bool theme_is_chosen(void);
void theme_set_default(Theme theme);

// The rest is for the code that puts a canvas on a terminal.

// THEME_AUTO and THEME_CONTRAST follow the background.
void theme_set_light_background(bool light);
// Whether the colours are those for a light background.
bool theme_is_light(void);

enum { COLOUR_DEFAULT = -1 };

typedef struct {
    short foreground, background; // terminal colour numbers, or COLOUR_DEFAULT
    bool bold, underline, reverse;
} Look;

// How a style looks on a terminal with so many colours (0 for none).
Look theme_look(Style style, int colours);
// Changes whenever theme_look() may answer differently.
unsigned theme_revision(void);
