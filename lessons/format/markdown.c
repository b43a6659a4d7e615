#include "lessons/format/markdown.h"

#include "engine/base/source.h"
#include "lessons/format/markdown_tidy.h"
#include "lessons/format/markup_table.h"

#include <md4c.h>
#include <stdint.h>
#include <string.h>

enum { DEPTH_LIMIT = 32, FIRST_WIDE_CHARACTER = 0x2E80 };

typedef struct {
    const char *end;
    const char *counted; // `place` is the place of this byte
    Place place;
    Block *open[DEPTH_LIMIT];
    int depth;
    Block *leaf; // what takes text now
    bool soft_break, code_begins;
    Problem *problem;
} Reader;

void block_free(Block *block)
{
    if (!block)
        return;
    g_string_free(block->text, TRUE);
    g_ptr_array_unref(block->children);
    g_free(block->language);
    g_free(block);
}

static Block *add_block(Block *parent, BlockKind kind)
{
    Block *block = g_new(Block, 1);
    *block = (Block){
        .kind = kind,
        .text = g_string_new(NULL),
        .children = g_ptr_array_new_with_free_func((GDestroyNotify)block_free),
    };
    if (parent)
        g_ptr_array_add(parent->children, block);
    return block;
}

// md4c gives no line numbers, but most of the text that it reports points into the source.
static Place place_of(Reader *reader, const char *at)
{
    if ((uintptr_t)at > (uintptr_t)reader->end)
        return reader->place;
    for (; (uintptr_t)reader->counted < (uintptr_t)at;
         reader->counted = g_utf8_next_char(reader->counted)) {
        bool ends_line = *reader->counted == '\n';
        reader->place.line += ends_line;
        reader->place.column = ends_line ? 1 : reader->place.column + 1;
    }
    return reader->place;
}

static BlockKind kind_of(MD_BLOCKTYPE type)
{
    switch (type) {
    case MD_BLOCK_H:
        return BLOCK_HEADING;
    case MD_BLOCK_CODE:
        return BLOCK_CODE;
    case MD_BLOCK_TABLE:
        return BLOCK_TABLE;
    case MD_BLOCK_QUOTE:
        return BLOCK_QUOTE;
    case MD_BLOCK_UL:
    case MD_BLOCK_OL:
        return BLOCK_LIST;
    case MD_BLOCK_LI:
        return BLOCK_ITEM;
    default:
        return BLOCK_PARAGRAPH;
    }
}

static void describe(Reader *reader, Block *block, MD_BLOCKTYPE type, const void *detail)
{
    if (type == MD_BLOCK_H) {
        block->number = (int)((const MD_BLOCK_H_DETAIL *)detail)->level;
    } else if (type == MD_BLOCK_OL) {
        block->number = MAX(1, (int)((const MD_BLOCK_OL_DETAIL *)detail)->start);
    } else if (type == MD_BLOCK_CODE) {
        MD_ATTRIBUTE language = ((const MD_BLOCK_CODE_DETAIL *)detail)->lang;
        block->language = g_ascii_strdown(language.size ? language.text : "", language.size);
        if (language.size)
            block->place = (Place){place_of(reader, language.text).line + 1, 1};
    }
}

// The parts of a table are written into its text.
static bool is_ignored(MD_BLOCKTYPE type)
{
    return type == MD_BLOCK_DOC || type == MD_BLOCK_HR || type == MD_BLOCK_THEAD ||
           type == MD_BLOCK_TBODY || type == MD_BLOCK_TR || type == MD_BLOCK_TH ||
           type == MD_BLOCK_TD;
}

static Alignment alignment_of(const MD_BLOCK_TD_DETAIL *cell)
{
    if (cell->align == MD_ALIGN_CENTER)
        return ALIGN_CENTRE;
    return cell->align == MD_ALIGN_RIGHT ? ALIGN_RIGHT : ALIGN_LEFT;
}

static bool is_too_large(const MD_BLOCK_TABLE_DETAIL *table)
{
    return table->col_count > TABLE_MOST_COLUMNS || table->body_row_count > TABLE_MOST_ROWS;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    Reader *reader = context;
    if (type == MD_BLOCK_TR)
        markup_table_begin_row(reader->leaf->text);
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
        markup_table_begin_cell(reader->leaf->text, alignment_of(detail));
    if (is_ignored(type))
        return 0;
    if (type == MD_BLOCK_TABLE && is_too_large(detail)) {
        PROBLEM(reader->problem, reader->place,
                N_("the table after this has more than 16 columns or 200 rows"));
        return -1;
    }
    if (reader->depth + 1 == DEPTH_LIMIT) {
        PROBLEM(reader->problem, reader->place, N_("this is nested more than 32 deep"));
        return -1;
    }
    Block *block = add_block(reader->open[reader->depth], kind_of(type));
    reader->open[++reader->depth] = block;
    reader->leaf = block->kind <= BLOCK_CODE ? block : NULL;
    describe(reader, block, type, detail);
    return 0;
}

// md4c's own task lists lose the mark of an item that follows a quotation.
static void take_mark(Block *item)
{
    Block *first = item->children->len ? item->children->pdata[0] : NULL;
    if (!first || first->kind != BLOCK_PARAGRAPH)
        return;
    g_autofree char *narrowed = source_narrow(first->text->str);
    size_t inside = *narrowed == '[' ? strspn(narrowed + 1, " xX") : 0;
    if (*narrowed != '[' || narrowed[inside + 1] != ']')
        return;
    item->mark = strspn(narrowed + 1, " ") == inside ? ' ' : 'x';
    const char *rest = narrowed + inside + 2;
    rest += strspn(rest, " ");
    gssize length = g_utf8_offset_to_pointer(first->text->str, rest - narrowed) - first->text->str;
    g_string_erase(first->text, 0, length);
    first->code_start -= first->code_place.line ? length : 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail G_GNUC_UNUSED, void *context)
{
    Reader *reader = context;
    if (is_ignored(type))
        return 0;
    Block *block = reader->open[reader->depth--];
    if (!block->place.line)
        block->place = block->children->len ? block_child(block, 0)->place : reader->place;
    if (block->kind == BLOCK_ITEM)
        take_mark(block);
    reader->leaf = NULL;
    return 0;
}

// The items of a tight list have text with no paragraph around it.
static Block *leaf_of(Reader *reader)
{
    if (!reader->leaf)
        reader->leaf = add_block(reader->open[reader->depth], BLOCK_PARAGRAPH);
    return reader->leaf;
}

// Chinese is written without spaces, so a line break within it is none.
static void join_lines(Reader *reader, const char *next)
{
    GString *text = leaf_of(reader)->text;
    if (reader->soft_break && text->len > 0) {
        gunichar before = g_utf8_get_char(g_utf8_prev_char(text->str + text->len));
        bool is_chinese =
            before >= FIRST_WIDE_CHARACTER &&
            (g_unichar_ispunct(before) || g_utf8_get_char(next) >= FIRST_WIDE_CHARACTER);
        if (!is_chinese)
            g_string_append_c(text, ' ');
    }
    reader->soft_break = false;
}

static int leave_span(MD_SPANTYPE type, void *detail G_GNUC_UNUSED, void *context)
{
    if (type == MD_SPAN_CODE)
        g_string_append_c(leaf_of(context)->text, '`');
    else if (type == MD_SPAN_STRONG || type == MD_SPAN_EM)
        g_string_append(leaf_of(context)->text, "**");
    return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *context)
{
    Reader *reader = context;
    join_lines(reader, "");
    reader->code_begins = type == MD_SPAN_CODE;
    if (reader->code_begins)
        reader->leaf->code_start = reader->leaf->text->len;
    return leave_span(type, detail, context);
}

static int take_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *context)
{
    Reader *reader = context;
    Block *leaf = leaf_of(reader);
    if (type == MD_TEXT_SOFTBR) {
        reader->soft_break = true;
        return 0;
    }
    join_lines(reader, text);
    Place place = place_of(reader, text);
    if (!leaf->place.line)
        leaf->place = place;
    if (reader->code_begins)
        leaf->code_place = place;
    reader->code_begins = false;
    // Stars stay as they are: `**注意：**队列` is not bold to md4c, but it is meant to be.
    bool in_table = leaf->kind == BLOCK_TABLE;
    for (MD_SIZE i = 0; i < size; i++) {
        if (in_table && text[i] == '\\' && i + 1 < size && text[i + 1] == '|')
            continue;
        if (type != MD_TEXT_CODE && (text[i] == '`' || text[i] == '\\'))
            g_string_append_c(leaf->text, '\\');
        g_string_append_c(leaf->text, in_table && text[i] == '\t' ? ' ' : text[i]);
    }
    return 0;
}

Block *markdown_parse(const char *source, size_t start, Problem *problem)
{
    static const MD_PARSER parser = {
        .flags = MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_TABLES,
        .enter_block = enter_block,
        .leave_block = leave_block,
        .enter_span = enter_span,
        .leave_span = leave_span,
        .text = take_text,
    };
    g_autofree char *text = markdown_tidy(source, start);
    g_autoptr(Block) document = add_block(NULL, BLOCK_DOCUMENT);
    Reader reader = {
        .end = text + strlen(text),
        .counted = text,
        .place = {1, 1},
        .open = {document},
        .problem = problem,
    };
    md_parse(text + start, (MD_SIZE)strlen(text + start), &parser, &reader);
    return problem->message ? NULL : g_steal_pointer(&document);
}

char *block_closing_code(const Block *paragraph)
{
    if (!paragraph->code_place.line || !g_str_has_suffix(paragraph->text->str, "`"))
        return NULL;
    const char *span = paragraph->text->str + paragraph->code_start + 1;
    return g_strndup(span, strlen(span) - 1);
}

static void append_list(const Block *list, GString *markup, int indent)
{
    for (guint i = 0; i < list->children->len; i++) {
        const Block *item = block_child(list, i);
        g_string_append_printf(markup, "%s%*s", i > 0 || indent > 0 ? "\n" : "", indent, "");
        if (list->number)
            g_string_append_printf(markup, "%u.", (guint)list->number + i);
        else
            g_string_append_c(markup, '-');
        for (guint j = 0; j < item->children->len; j++) {
            const Block *part = block_child(item, j);
            if (part->kind == BLOCK_LIST)
                append_list(part, markup, indent + 2);
            else if (part->kind == BLOCK_PARAGRAPH)
                g_string_append_printf(markup, " %s", part->text->str);
            else
                block_append_markup(part, markup);
        }
    }
}

void block_append_markup(const Block *block, GString *markup)
{
    if (block->kind == BLOCK_QUOTE) {
        for (guint i = 0; i < block->children->len; i++)
            block_append_markup(block_child(block, i), markup);
        return;
    }
    if (markup->len > 0)
        g_string_append(markup, "\n\n");
    if (block->kind == BLOCK_LIST)
        append_list(block, markup, 0);
    else if (block->kind == BLOCK_CODE)
        g_string_append_printf(markup, "```%s\n%s```", block->language, block->text->str);
    else
        g_string_append_printf(markup, "%s%s", block->kind == BLOCK_HEADING ? "# " : "",
                               block->text->str);
}
