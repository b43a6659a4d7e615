// A frame as a grid of cells. All drawing goes into a canvas, whether it is bound for the terminal,
// a recording or a test, and goes through an Area: a rectangle with its own origin, passed by
// value, outside which nothing can be drawn. An area may be empty, so layout needs no size checks.
//
//     Area header = area_take_top(&area, 1);
//     Area left = draw_box(area_take_left(&area, 30), ROLE_BORDER, _("Queue"));
//     draw_text(left, 1, 0, ROLE_QUEUED, "#4");
#pragma once

#include "tui/terminal/theme.h"

#include <glib.h>

enum { CELL_TAIL = 0 }; // the right half of a wide character

// One word, since every frame clears, draws and compares thousands of them.
typedef union {
    struct {
        gunichar character : 21;
        Style style : STYLE_BITS;
    };
    uint32_t word;
} Cell;

static inline bool cells_equal(Cell a, Cell b)
{
    return a.word == b.word;
}

typedef struct {
    int width, height;
    Cell *cells;
    int cursor_x, cursor_y; // negative while the cursor is hidden
    GArray *click_targets;
} Canvas;

typedef struct {
    int start, end;
} ColumnSpan;

typedef struct {
    Canvas *canvas;
    int x, y, width, height; // on the canvas
} Area;

Canvas *canvas_new(int width, int height);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

void canvas_clear(Canvas *canvas);
// Moves the frame up by so many rows. Nothing in it can be clicked any more.
void canvas_push_up(Canvas *canvas, int rows);
Area canvas_area(Canvas *canvas);
Cell *canvas_row(const Canvas *canvas, int y);
// The rows as lines, without the spaces that end them. Free it with g_free().
char *canvas_text(const Canvas *canvas);

// The part of `area` that this rectangle, in the area's coordinates, covers.
Area area_part(Area area, int x, int y, int width, int height);
Area area_row(Area area, int y);
Area area_inset(Area area, int columns, int rows);
Area area_centered(Area area, int width, int height);
// The nth of `count` equal columns.
Area area_column(Area area, int index, int count);
// These cut a strip off `*area`, as far as it has room, and return the strip.
Area area_take_top(Area *area, int rows);
Area area_take_bottom(Area *area, int rows);
Area area_take_left(Area *area, int columns);
Area area_take_right(Area *area, int columns);

// Puts one printable character, and returns the column after it.
int area_put(Area area, int x, int y, Style style, gunichar character);
// Puts as much of the text before `end` as fits, and moves `*text` past that.
int area_put_text(Area area, int x, int y, Style style, const char **text, const char *end);
// With a character that is one column wide.
void area_fill(Area area, Style style, gunichar character);
void area_show_cursor(Area area, int x, int y);

typedef struct {
    int id;   // as given to area_on_click()
    int x, y; // within the area
} Click;

typedef void ClickHandler(void *self, Click click);

// Makes the area clickable for this frame. Where areas overlap, the last one drawn wins.
void area_on_click(Area area, ClickHandler *handler, void *self, int id);
// Calls the handler of what is at this cell. False if there is none.
bool canvas_click(const Canvas *canvas, int x, int y);
int canvas_clickable_count(const Canvas *canvas);
Area canvas_clickable(const Canvas *canvas, int index);
// Forgets the cursor and the clickable areas so far, as when an overlay covers them.
void canvas_deactivate(Canvas *canvas);
