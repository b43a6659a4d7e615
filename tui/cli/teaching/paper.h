// A lesson's markup as Markdown to print. It keeps code, bold, lists and tables, and whatever the
// text holds, it has no link, image or HTML.
#pragma once

#include <glib.h>

// On one line, between two pieces of Markdown.
void paper_inline(GString *out, const char *before, const char *markup, const char *after);
// Paragraphs, and then an empty line.
void paper_prose(GString *out, const char *markup);
// The rest of an item of a list. What an item cannot hold follows it.
void paper_item(GString *out, const char *markup);
void paper_code(GString *out, const char *language, const char *code);
