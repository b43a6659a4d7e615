// Markdown as a tree of blocks that know their place in the file.
//
// Text is held as markup: `code` and **bold**, a backslash before a character that is meant as it
// is, and one line for each paragraph. markup_table.h has the form of a table.
#pragma once

#include "lessons/conditions/fields.h"

#include <glib.h>

typedef enum {
    BLOCK_DOCUMENT,
    BLOCK_HEADING,
    BLOCK_PARAGRAPH,
    BLOCK_TABLE,
    BLOCK_CODE,
    BLOCK_QUOTE,
    BLOCK_LIST,
    BLOCK_ITEM,
} BlockKind;

typedef struct {
    BlockKind kind;
    Place place;         // of its first text; of the first line within a fence
    GString *text;       // of a heading, a paragraph, a table or code
    GPtrArray *children; // of Block
    int number;          // a heading's level; where a numbered list starts, else 0
    char mark;           // ' ' or 'x' for an item of a task list, else 0
    char *language;      // of code, in lower case
    size_t code_start;   // a paragraph's last code span: where it starts in `text`
    Place code_place;    // and in the file; line 0 if there is none
} Block;

// Parses decoded text from byte `start` on.
Block *markdown_parse(const char *source, size_t start, Problem *problem);
void block_free(Block *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Block, block_free)

static inline const Block *block_child(const Block *block, guint index)
{
    return index < block->children->len ? g_ptr_array_index(block->children, index) : NULL;
}

// The code span that ends the paragraph, without its backticks, or NULL. Free it with g_free.
char *block_closing_code(const Block *paragraph);

// Appends the block as markup, after an empty line if there is text already.
void block_append_markup(const Block *block, GString *markup);
