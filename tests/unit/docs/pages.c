#include "tests/unit/docs/pages.h"

#include "tests/support/home.h"
#include "tests/support/test.h"

#include <glob.h>
#include <md4c.h>

typedef struct {
    Page *page;
    GString *heading;
    GString *collecting; // the heading or a block's text, while inside one
} Reader;

static char *anchor_of(const char *heading)
{
    GString *anchor = g_string_new(NULL);
    for (; *heading; heading = g_utf8_next_char(heading)) {
        gunichar letter = g_unichar_tolower(g_utf8_get_char(heading));
        if (g_unichar_isalnum(letter) || letter == '-' || letter == '_' || letter == ' ')
            g_string_append_unichar(anchor, letter == ' ' ? '-' : letter);
    }
    return g_string_free(anchor, FALSE);
}

static char *text_of(MD_ATTRIBUTE attribute)
{
    return g_strndup(attribute.text ? attribute.text : "", attribute.size);
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *self)
{
    Reader *reader = self;
    if (type == MD_BLOCK_H)
        reader->collecting = g_string_truncate(reader->heading, 0);
    if (type == MD_BLOCK_CODE) {
        CodeBlock *block = g_new(CodeBlock, 1);
        block->language = text_of(((MD_BLOCK_CODE_DETAIL *)detail)->lang);
        block->text = reader->collecting = g_string_new(NULL);
        g_ptr_array_add(reader->page->blocks, block);
    }
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail G_GNUC_UNUSED, void *self)
{
    Reader *reader = self;
    if (type == MD_BLOCK_H)
        g_ptr_array_add(reader->page->anchors, anchor_of(reader->heading->str));
    reader->collecting = NULL;
    return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *self)
{
    GPtrArray *links = ((Reader *)self)->page->links;
    if (type == MD_SPAN_A)
        g_ptr_array_add(links, text_of(((MD_SPAN_A_DETAIL *)detail)->href));
    if (type == MD_SPAN_IMG)
        g_ptr_array_add(links, text_of(((MD_SPAN_IMG_DETAIL *)detail)->src));
    return 0;
}

static int leave_span(MD_SPANTYPE type G_GNUC_UNUSED, void *detail G_GNUC_UNUSED,
                      void *self G_GNUC_UNUSED)
{
    return 0;
}

static int take_text(MD_TEXTTYPE type G_GNUC_UNUSED, const MD_CHAR *text, MD_SIZE size, void *self)
{
    Reader *reader = self;
    if (reader->collecting)
        g_string_append_len(reader->collecting, text, size);
    return 0;
}

static Page *read_page(const char *path)
{
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES,
                                     .enter_block = enter_block,
                                     .leave_block = leave_block,
                                     .enter_span = enter_span,
                                     .leave_span = leave_span,
                                     .text = take_text};
    Page *page = g_new(Page, 1);
    *page = (Page){.path = g_strdup(path),
                   .blocks = g_ptr_array_new(),
                   .links = g_ptr_array_new(),
                   .anchors = g_ptr_array_new()};
    g_autofree char *text = contents_of(path);
    g_autoptr(GString) heading = g_string_new(NULL);
    Reader reader = {.page = page, .heading = heading};
    assert_int_equal(md_parse(text, (MD_SIZE)strlen(text), &parser, &reader), 0);
    return page;
}

const GPtrArray *pages_all(void)
{
    static GPtrArray *pages;
    if (pages)
        return pages;
    pages = g_ptr_array_new();
    glob_t found;
    assert_int_equal(glob("docs/*.md", 0, NULL, &found), 0);
    assert_int_equal(glob("docs/zh/*.md", GLOB_APPEND, NULL, &found), 0);
    assert_int_equal(glob("*.md", GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        g_ptr_array_add(pages, read_page(found.gl_pathv[i]));
    globfree(&found);
    return pages;
}
