// Drawing in an area. Coordinates are the area's own, and whatever falls outside is cut off.
// Any text is safe to draw: control characters show as �. Write glyphs as they are ("→", "█");
// tui/text/glyphs.h replaces them in ASCII mode. For wrapped text see tui/widgets/prose.h.
#pragma once

#include "tui/terminal/canvas.h"

// One line of text, ending in … if it does not fit. Returns the column after it, so calls chain:
//     x = draw_text(area, x, y, ROLE_DIM, _("core "));
//     x = draw_textf(area, x, y, ROLE_TEXT | STYLE_BOLD, "%d", core);
int draw_text(Area area, int x, int y, Style style, const char *text);
int draw_textf(Area area, int x, int y, Style style, const char *format, ...) G_GNUC_PRINTF(5, 6);
// The same for the first `length` bytes.
int draw_span(Area area, int x, int y, Style style, const char *text, size_t length);
// Against the right edge, or in the middle. These return the column where the text starts.
int draw_right(Area area, int y, Style style, const char *format, ...) G_GNUC_PRINTF(4, 5);
int draw_centered(Area area, int y, Style style, const char *format, ...) G_GNUC_PRINTF(4, 5);

// `count` copies of one glyph that is one column wide. Returns the column after them.
int draw_repeat(Area area, int x, int y, Style style, const char *glyph, int count);
// Fills the area with such a glyph; " " erases it.
void draw_fill(Area area, Style style, const char *glyph);
// Adds STYLE_ flags to what is already drawn, such as STYLE_SELECTED to a row.
void draw_emphasis(Area area, Style flags);
// Gives what is already drawn another style, such as ROLE_DIM to a panel that is out of focus.
void draw_restyle(Area area, Style style);

// What a box takes from its contents: its frame, and a column of margin on each side.
enum { FRAME_ROWS = 2, FRAME_COLUMNS = 4 };

typedef enum { FRAME_PLAIN, FRAME_HEAVY, FRAME_DASHED } FrameKind;

// Erases the area, frames it, and returns the inside.
Area draw_frame(Area area, Style style, FrameKind kind);
// A plain frame with a title, which may be NULL. Use ROLE_BORDER, or ROLE_ACCENT for the box in
// focus. To write on the frame, draw on the outer area afterwards.
Area draw_box(Area area, Style border, const char *title);
Area draw_boxf(Area area, Style border, const char *format, ...) G_GNUC_PRINTF(3, 4);
// On the right of a frame's lower edge.
void draw_box_note(Area box, Style style, const char *note);
// A line across a frame, from one side of it to the other.
void draw_divider(Area row, Style style);
void draw_titled_rule(Area row, const char *title);

// A bar `width` columns long, filled from 0 to 1 in eighths of a column. Returns the next column.
int draw_bar(Area area, int x, int y, int width, Style style, double filled);
// In the area's last column, where rows from `top` on are in view. Nothing if all `total` fit.
void draw_scrollbar(Area area, int top, int total);
