#include "tui/terminal/theme.h"

enum { INK = COLOUR_DEFAULT, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN };
enum { FEW_COLOURS = 8, MANY_COLOURS = 256 };

typedef struct {
    short dark, light; // of 256; the dark ones stay legible on white, where that cannot be told
    short basic;       // of 8
    Style always;
    Style without_colour;
} RoleLook;

// clang-format off
static const RoleLook roles[ROLE_COUNT] = {
    [ROLE_TEXT]       = {INK, INK, INK},
    [ROLE_DIM]        = {245, 242, INK},
    [ROLE_BORDER]     = {241, 247, INK},
    [ROLE_SHADE]      = {240, 251, INK},
    [ROLE_TITLE]      = {INK, INK, INK,     .always = STYLE_BOLD},
    [ROLE_ACCENT]     = { 39,  26, CYAN,    .without_colour = STYLE_BOLD},
    [ROLE_KEY]        = { 39,  26, CYAN,    .always = STYLE_BOLD},
    [ROLE_CHANGED]    = {220, 221, YELLOW,  .always = STYLE_BOLD, .without_colour = STYLE_REVERSE},
    [ROLE_STRUCK]     = {131, 131, RED},
    [ROLE_GOOD]       = { 41,  28, GREEN},
    [ROLE_BAD]        = {203, 160, RED,     .without_colour = STYLE_BOLD},
    [ROLE_WARNING]    = {214, 130, YELLOW},
    [ROLE_QUEUED]     = { 74,  25, CYAN},
    [ROLE_RUNNING]    = { 41,  28, GREEN},
    [ROLE_SHUTDOWN]   = {214, 130, YELLOW},
    [ROLE_STOP]       = {203, 160, RED},
    [ROLE_TIDYING]    = {141,  91, MAGENTA},
    [ROLE_TERMINATED] = { 75,  25, CYAN},
    [ROLE_CODE]       = { 73,  24, CYAN},
    [ROLE_KEYWORD]    = {176,  90, MAGENTA},
    [ROLE_TYPE]       = { 73,  30, CYAN},
    [ROLE_CALL]       = { 75,  25, INK},
    [ROLE_LITERAL]    = {173, 130, YELLOW},
    [ROLE_COMMENT]    = {245, 242, GREEN},
    [ROLE_THREAD]     = { 75,  26, CYAN},
    [ROLE_THREAD + 1] = { 43,  30, GREEN},
    [ROLE_THREAD + 2] = {177,  91, MAGENTA},
    [ROLE_THREAD + 3] = {179, 130, YELLOW},
    [ROLE_THREAD + 4] = {211, 162, INK},
    [ROLE_THREAD + 5] = {113,  64, RED},
};
// clang-format on

// Colours of 256 that are used as a pair, and so do not depend on the terminal's own.
enum { DARK_BAND = 237, DARK_BAND_INK = 255, LIGHT_BAND = 254, PURE_BLACK = 16 };

static Theme current = THEME_AUTO;
static bool is_chosen;
static bool light_background;
static unsigned revision;

Style theme_thread(unsigned number)
{
    return ROLE_THREAD + number % THREAD_COLOURS;
}

Theme theme_current(void)
{
    return current;
}

void theme_choose(Theme theme)
{
    current = theme;
    is_chosen = true;
    revision++;
}

bool theme_is_chosen(void)
{
    return is_chosen;
}

void theme_set_default(Theme theme)
{
    if (is_chosen)
        return;
    current = theme;
    revision++;
}

void theme_set_light_background(bool light)
{
    revision += light != light_background;
    light_background = light;
}

unsigned theme_revision(void)
{
    return revision;
}

bool theme_is_light(void)
{
    return current == THEME_LIGHT || (current != THEME_DARK && light_background);
}

static short role_colour(Role role, int colours)
{
    bool grey = role == ROLE_DIM || role == ROLE_BORDER || role == ROLE_COMMENT;
    if (colours < FEW_COLOURS || (grey && current == THEME_CONTRAST))
        return INK;
    if (colours >= MANY_COLOURS)
        return theme_is_light() ? roles[role].light : roles[role].dark;
    if (theme_is_light() && roles[role].basic == CYAN)
        return BLUE;
    return roles[role].basic;
}

static void select_look(Look *look, int colours)
{
    if (colours < MANY_COLOURS || current == THEME_CONTRAST) {
        look->foreground = INK;
        look->reverse = true;
        return;
    }
    look->background = theme_is_light() ? LIGHT_BAND : DARK_BAND;
    if (look->foreground == INK)
        look->foreground = theme_is_light() ? PURE_BLACK : DARK_BAND_INK;
}

Look theme_look(Style style, int colours)
{
    Role role = style & STYLE_ROLE_MASK;
    style |= roles[role].always | (colours < FEW_COLOURS ? roles[role].without_colour : 0);
    Look look = {
        .foreground = role_colour(role, colours),
        .background = COLOUR_DEFAULT,
        .bold = style & STYLE_BOLD,
        .underline = style & STYLE_UNDERLINE,
        .reverse = style & STYLE_REVERSE,
    };
    if (current == THEME_CONTRAST && look.foreground != INK)
        look.bold = true;

    if (role == ROLE_CHANGED && colours >= FEW_COLOURS) {
        look.background = look.foreground;
        look.foreground = colours >= MANY_COLOURS ? PURE_BLACK : BLACK;
        look.bold = colours >= MANY_COLOURS; // of 8 colours, bold black is grey
        look.reverse = false;
    } else if ((style & STYLE_SELECTED) && !look.reverse) {
        select_look(&look, colours);
    } else if ((style & STYLE_SHADED) && colours >= MANY_COLOURS) {
        look.background = role_colour(ROLE_SHADE, colours);
    }
    return look;
}
