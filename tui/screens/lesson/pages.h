// Text split into pages, so that none is ever cut off. A page ends between two pieces, unless
// one piece is taller than a page.
#pragma once

#include "tui/terminal/canvas.h"

typedef struct Pages Pages;

Pages *pages_new(int width);
void pages_free(Pages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pages, pages_free)

// One piece, after an empty row.
void pages_add(Pages *pages, Style style, const char *markup);
void pages_addf(Pages *pages, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
// More of the same piece, on the next row. With an id above 0, it can be clicked.
void pages_continue(Pages *pages, Style style, const char *markup, int id);
void pages_continuef(Pages *pages, Style style, int id, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// A piece for each paragraph, list and block of code.
void pages_add_prose(Pages *pages, Style style, const char *markup);

// The next piece opens a page, however much room is left. That page has this tag, and all others 0.
void pages_break(Pages *pages, int tag);
int pages_tag(const Pages *pages, int page);

// Splits what has been added into pages of so many rows, and returns how many there are.
int pages_split(Pages *pages, int rows);
// The rows of the longest stretch between two pages_break(), and those of the tallest piece.
int pages_height(const Pages *pages);
int pages_tallest(const Pages *pages);
// The rows that this page takes, as they were last split.
int pages_rows_on(const Pages *pages, int page);
// Whether a line of code is too wide.
bool pages_wrap_code(const Pages *pages);

// One page, as they were last split.
void pages_draw(const Pages *pages, Area area, int page, ClickHandler *clicked, void *self);
// Where that draws the row with this id. Empty if it is on another page.
Area pages_place(const Pages *pages, Area area, int page, int id);
