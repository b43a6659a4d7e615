#include "tui/terminal/display.h"

#include "tui/text/encoding.h"
#include "tui/text/glyphs.h"
#include "tui/text/text.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { LONGEST_RUN = 256 };

// What lies behind a role's colour. Each needs a colour pair of its own.
typedef enum { GROUND_NONE, GROUND_BAND, GROUND_SHADE, GROUND_COUNT } Ground;

static struct {
    SCREEN *screen;
    Canvas *canvas;
    int colours;
    bool pair_ready[1 + GROUND_COUNT * ROLE_COUNT];
    unsigned theme_revision;
    bool ascii;
} display;

static const char *capability(const char *name)
{
    const char *codes = tigetstr(name);
    return codes && codes != (char *)-1 ? codes : "";
}

static int usable_colours(void)
{
    const char *no_color = getenv("NO_COLOR");
    if (no_color && *no_color && !theme_is_chosen())
        return 0;
    if (!has_colors() || start_color() == ERR || use_default_colors() == ERR)
        return 0;
    // Direct-colour terminals read a colour's number as red, green and blue.
    return COLORS > 256 ? 8 : COLORS;
}

bool display_open(void)
{
    use_env(FALSE); // LINES and COLUMNS go stale when the window is resized
    use_tioctl(TRUE);
    display.screen = newterm(NULL, stdout, stdin);
    if (!display.screen)
        return false;
    // Until it has left the screen once, ncurses writes at each cursor move, not once a frame.
    display_leave();
    if (!*capability("cup")) {
        display_close();
        return false;
    }
    typeahead(-1);
    idcok(stdscr, FALSE);  // looking for characters to insert or delete costs more than it saves
    if (*capability("oc")) // with it, curses would reset a palette that the user has set
        *tigetstr("oc") = '\0';
    display_reset();
    return true;
}

void display_close(void)
{
    delscreen(display.screen);
    canvas_free(display.canvas);
    memset(&display, 0, sizeof display);
}

void display_keep_modes(void)
{
    def_prog_mode();
}

void display_leave(void)
{
    if (!isendwin())
        endwin();
}

void display_append_leave_codes(char *codes, size_t size)
{
    static const char *const names[] = {"sgr0", "cnorm", "rmcup"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *code = capability(names[i]);
        if (!strstr(code, "$<")) // padding, which only curses can send
            g_strlcat(codes, code, size);
    }
}

Canvas *display_canvas(void)
{
    return display.canvas;
}

static void repaint_all(void)
{
    if (!display.colours) // a theme may have been chosen since
        display.colours = usable_colours();
    memset(display.pair_ready, 0, sizeof display.pair_ready);
    display.theme_revision = theme_revision();
    display.ascii = glyphs_ascii();
    clearok(curscr, TRUE);
}

void display_reset(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    canvas_free(display.canvas);
    display.canvas = canvas_new(COLS, LINES);
    repaint_all();
}

static short colour_pair(Style style, Look look)
{
    if (look.foreground == COLOUR_DEFAULT && look.background == COLOUR_DEFAULT)
        return 0;
    Ground ground = style & STYLE_SHADED && !(style & STYLE_SELECTED) ? GROUND_SHADE : GROUND_BAND;
    if (look.background == COLOUR_DEFAULT)
        ground = GROUND_NONE;
    short pair = (short)(1 + ground * ROLE_COUNT + (style & STYLE_ROLE_MASK));
    if (!display.pair_ready[pair])
        init_pair(pair, look.foreground, look.background);
    display.pair_ready[pair] = true;
    return pair;
}

static bool is_ascii(Cell cell)
{
    return cell.character != CELL_TAIL && cell.character <= '~';
}

static attr_t rendition_of(Style style)
{
    Look look = theme_look(style, display.colours);
    return (look.bold ? A_BOLD : 0) | (look.underline ? A_UNDERLINE : 0) |
           (look.reverse ? A_REVERSE : 0) | COLOR_PAIR(colour_pair(style, look));
}

// These two give curses the first of `count` cells of one style, and as many more as are of the
// same kind. They return how many that was. Runs cost it a fraction of what single characters do.

static int add_ascii(const Cell *cells, int count, attr_t rendition)
{
    chtype run[LONGEST_RUN];
    int length = 0;
    for (; length < MIN(count, LONGEST_RUN) && is_ascii(cells[length]); length++)
        run[length] = cells[length].character | rendition;
    waddchnstr(stdscr, run, length);
    return length;
}

static int add_repeated(const Cell *cells, int count, attr_t rendition)
{
    wchar_t text[] = {(wchar_t)glyphs_shown(cells->character), L'\0'};
    int width = text_char_width(cells->character);
    // The C library would put the rest of the row out of place.
    if (wcwidth(text[0]) != width || !encoding_has((gunichar)text[0])) {
        waddchnstr(stdscr, ((chtype[]){'?' | rendition, '?' | rendition}), width);
        return width;
    }
    cchar_t wide;
    setcchar(&wide, text, rendition, (short)PAIR_NUMBER(rendition), NULL);
    if (width > 1) {
        wadd_wchnstr(stdscr, &wide, 1);
        return width;
    }
    int length = 1;
    while (length < count && cells[length].character == cells->character)
        length++;
    whline_set(stdscr, &wide, length);
    return length;
}

// Curses finds what differs from the frame before, and sends only that.
static void add_row(int y)
{
    const Cell *row = canvas_row(display.canvas, y);
    for (int x = 0, width = display.canvas->width; x < width;) {
        if (cells_equal(row[x], (Cell){.character = ' '})) {
            x++;
            continue;
        }
        int end = x + 1;
        while (end < width && row[end].style == row[x].style)
            end++;
        attr_t rendition = rendition_of(row[x].style);
        while (x < end) {
            wmove(stdscr, y, x);
            x += is_ascii(row[x]) ? add_ascii(row + x, end - x, rendition)
                                  : add_repeated(row + x, end - x, rendition);
        }
    }
}

void display_show(void)
{
    if (display.theme_revision != theme_revision() || display.ascii != glyphs_ascii())
        repaint_all();

    const Canvas *canvas = display.canvas;
    werase(stdscr);
    for (int y = 0; y < canvas->height; y++)
        add_row(y);

    bool has_cursor = canvas->cursor_x >= 0;
    leaveok(stdscr, !has_cursor);
    if (has_cursor)
        wmove(stdscr, canvas->cursor_y, canvas->cursor_x);
    curs_set(has_cursor);
    refresh();
}
