#include "tui/screens/lesson/pages.h"

#include "tui/widgets/prose.h"
#include "tui/widgets/syntax.h"

#include <string.h>

typedef struct {
    Prose *prose;
    GStrv java; // its lines, if it is Java that can be coloured
    Style style;
    int id;
    bool opens_piece;
    int tag;        // of the page that it must open; 0 if it need not
    int piece_rows; // of the piece that it opens
    int top;        // counted through all pages
} PagePart;

struct Pages {
    int width;
    int rows; // 0 until pages_split()
    GArray *parts;
    guint piece; // the first part of the latest piece
    int count;
    int height, tallest;
    int rows_since_turn;
    int next_tag;
    bool wraps_code;
};

static void part_clear(void *part)
{
    prose_free(((PagePart *)part)->prose);
    g_strfreev(((PagePart *)part)->java);
}

Pages *pages_new(int width)
{
    Pages *pages = g_new(Pages, 1);
    *pages = (Pages){.width = width, .parts = g_array_new(FALSE, FALSE, sizeof(PagePart))};
    g_array_set_clear_func(pages->parts, part_clear);
    return pages;
}

void pages_free(Pages *pages)
{
    if (!pages)
        return;
    g_array_unref(pages->parts);
    g_free(pages);
}

static PagePart *part_at(const Pages *pages, guint index)
{
    return &g_array_index(pages->parts, PagePart, index);
}

void pages_continue(Pages *pages, Style style, const char *markup, int id)
{
    PagePart part = {.prose = prose_new(markup, pages->width),
                     .style = style,
                     .id = id,
                     .tag = pages->next_tag,
                     .opens_piece = pages->piece == pages->parts->len};
    g_array_append_val(pages->parts, part);
    PagePart *first = part_at(pages, pages->piece);
    first->piece_rows += prose_height(part.prose);
    pages->next_tag = 0;
    pages->rows_since_turn += prose_height(part.prose);
    pages->height = MAX(pages->height, pages->rows_since_turn);
    pages->tallest = MAX(pages->tallest, first->piece_rows);
}

void pages_add(Pages *pages, Style style, const char *markup)
{
    pages->rows_since_turn += pages->rows_since_turn > 0;
    pages->piece = pages->parts->len;
    pages_continue(pages, style, markup, 0);
}

void pages_addf(Pages *pages, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pages_add(pages, style, markup);
}

void pages_continuef(Pages *pages, Style style, int id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pages_continue(pages, style, markup, id);
}

void pages_break(Pages *pages, int tag)
{
    pages->next_tag = tag;
    pages->rows_since_turn = 0;
}

int pages_tag(const Pages *pages, int page)
{
    for (guint i = 0; pages->rows && i < pages->parts->len; i++)
        if (part_at(pages, i)->tag && part_at(pages, i)->top / pages->rows == page)
            return part_at(pages, i)->tag;
    return 0;
}

static void note_code(Pages *pages, const char *fenced)
{
    PagePart *part = part_at(pages, pages->piece);
    g_auto(GStrv) lines = g_strsplit(fenced, "\n", -1);
    bool fits = (int)g_strv_length(lines) == prose_height(part->prose) + 2;
    pages->wraps_code |= !fits;
    if (fits && g_str_equal(lines[0], "```java"))
        part->java = g_steal_pointer(&lines);
}

void pages_add_prose(Pages *pages, Style style, const char *markup)
{
    while (*markup) {
        const char *code_end = g_str_has_prefix(markup, "```") ? strstr(markup, "\n```") : NULL;
        const char *end = strstr(code_end ? code_end : markup, "\n\n");
        g_autofree char *piece = end ? g_strndup(markup, end - markup) : g_strdup(markup);
        pages_add(pages, style, piece);
        if (code_end)
            note_code(pages, piece);
        markup += strlen(piece);
        markup += strspn(markup, "\n");
    }
}

// A piece leaves an empty row after the one before, or else turns the page.
static int top_of_piece(int end, int piece_rows, int page_rows)
{
    if (end % page_rows != 0)
        end++;
    int room = page_rows - end % page_rows;
    return piece_rows <= room || room == page_rows ? end : end + room;
}

int pages_split(Pages *pages, int rows)
{
    rows = MAX(rows, 1);
    if (rows == pages->rows)
        return pages->count;
    int end = 0;
    for (guint i = 0; i < pages->parts->len; i++) {
        PagePart *part = part_at(pages, i);
        if (part->tag)
            end = (end + rows - 1) / rows * rows;
        part->top = part->opens_piece ? top_of_piece(end, part->piece_rows, rows) : end;
        end = part->top + prose_height(part->prose);
    }
    pages->rows = rows;
    pages->count = MAX(1, (end + rows - 1) / rows);
    return pages->count;
}

int pages_height(const Pages *pages)
{
    return pages->height;
}

int pages_tallest(const Pages *pages)
{
    return pages->tallest;
}

int pages_rows_on(const Pages *pages, int page)
{
    int rows = 0;
    for (guint i = 0; i < pages->parts->len; i++) {
        const PagePart *part = part_at(pages, i);
        int top = part->top - page * pages->rows;
        if (top < pages->rows)
            rows = MAX(rows, top + prose_height(part->prose));
    }
    return rows;
}

bool pages_wrap_code(const Pages *pages)
{
    return pages->wraps_code;
}

static void draw_part(const PagePart *part, Area area, int y)
{
    if (!part->java) {
        prose_draw(part->prose, area, y, part->style);
        return;
    }
    for (int i = MAX(-y, 0); i < prose_height(part->prose) && y + i < area.height; i++)
        syntax_draw(area_part(area, PROSE_CODE_INDENT, y + i, area.width, 1), part->java[i + 1]);
}

void pages_draw(const Pages *pages, Area area, int page, ClickHandler *clicked, void *self)
{
    area = area_take_top(&area, pages->rows);
    for (guint i = 0; i < pages->parts->len; i++) {
        const PagePart *part = part_at(pages, i);
        int y = part->top - page * pages->rows;
        if (y >= pages->rows)
            break;
        draw_part(part, area, y);
        if (part->id && y >= 0)
            area_on_click(area_part(area, 0, y, area.width, prose_height(part->prose)), clicked,
                          self, part->id);
    }
}

Area pages_place(const Pages *pages, Area area, int page, int id)
{
    area = area_take_top(&area, pages->rows);
    for (guint i = 0; i < pages->parts->len; i++)
        if (part_at(pages, i)->id == id)
            return area_row(area, part_at(pages, i)->top - page * pages->rows);
    return area_take_top(&area, 0);
}
