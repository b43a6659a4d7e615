// Wrapped text in English and Chinese, with a little markup:
//
//     `code`  **bold**  \* for the character itself
//     # A heading
//     - a list item, or "1. an item", whose further lines are indented
//     ``` on a line of its own, before and after lines of code
//     a table, as lessons/format/markup_table.h has it
//
// Every line break in the markup is kept, so a paragraph is one line. Indentation is kept too.
#pragma once

#include "tui/terminal/canvas.h"

enum { PROSE_CODE_INDENT = 2 };

// Draws from the top of the area, and returns how many rows the whole text needs.
int draw_prose(Area area, Style style, const char *markup);
// The same for text that is not markup.
int draw_wrapped(Area area, Style style, const char *text);
int prose_measure(const char *markup, int width);
// The rows as lines to print, each after so many spaces. Free it with g_free().
char *prose_plain(const char *markup, int width, int indent);

// Markup that shows `text` as it is. Free it with g_free().
char *prose_escape(const char *text);

// Text laid out once for one width, to be measured, drawn and scrolled.
typedef struct Prose Prose;

Prose *prose_new(const char *markup, int width);
void prose_free(Prose *prose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prose, prose_free)

int prose_height(const Prose *prose);
// Puts the text's first row at `y`, which is negative for text that is scrolled up.
void prose_draw(const Prose *prose, Area area, int y, Style style);
