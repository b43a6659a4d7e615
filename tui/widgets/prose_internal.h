// What prose.c shares with prose_table.c.
#pragma once

#include "lessons/format/markup_table.h"
#include "tui/widgets/prose.h"

enum { MARK_BOLD = 1, MARK_CODE = 2, MARK_ACCENT = 4, MARK_RULE = 8 };

typedef struct {
    size_t start, end;
    int indent;
} ProseRow;

struct Prose {
    GString *text;  // without the markup
    GString *marks; // for each byte of the text
    GArray *rows;
    int width;
};

void prose_append(Prose *prose, const char *text, size_t length, int marks);
// One line of markup that is neither a heading nor an item, whatever it begins with.
Prose *prose_new_inline(const char *markup, int marks, int width);

void prose_add_table(Prose *prose, const MarkupTable *table);
