#include "tui/widgets/prose.h"

#include "tui/terminal/draw.h"
#include "tui/text/wrap.h"
#include "tui/widgets/prose_internal.h"

#include <string.h>

void prose_append(Prose *prose, const char *text, size_t length, int marks)
{
    g_string_append_len(prose->text, text, (gssize)length);
    g_string_set_size(prose->marks, prose->text->len);
    memset(prose->marks->str + prose->marks->len - length, marks, length);
}

static void append_inline(Prose *prose, const char *at, int marks)
{
    bool bold = false;
    while (*at) {
        int current = marks | (bold ? MARK_BOLD : 0);
        const char *code_end = *at == '`' ? strchr(at + 1, '`') : NULL;
        if (code_end) {
            prose_append(prose, at + 1, code_end - at - 1, current | MARK_CODE);
            at = code_end + 1;
        } else if (at[0] == '*' && at[1] == '*' && (bold || strstr(at + 2, "**"))) {
            bold = !bold;
            at += 2;
        } else {
            if (*at == '\\' && g_ascii_ispunct(at[1]))
                at++;
            size_t plain = 1 + strcspn(at + 1, "`*\\");
            prose_append(prose, at, plain, current);
            at += plain;
        }
    }
}

// Appends the line's indentation and list marker, and returns the rest of the line.
static const char *append_lead(Prose *prose, const char *line)
{
    size_t spaces = strspn(line, " ");
    prose_append(prose, line, spaces, 0);
    line += spaces;
    if (g_str_has_prefix(line, "- ")) {
        prose_append(prose, "• ", strlen("• "), MARK_ACCENT);
        return line + strlen("- ");
    }
    size_t digits = strspn(line, "0123456789");
    size_t number = digits > 0 && g_str_has_prefix(line + digits, ". ") ? digits + strlen(". ") : 0;
    prose_append(prose, line, number, MARK_ACCENT);
    return line + number;
}

// Wraps the text from `body` on, beside the lead that begins at `start`.
static void add_rows(Prose *prose, size_t start, size_t body)
{
    int indent = (int)g_utf8_strlen(prose->text->str + start, (gssize)(body - start));
    g_autoptr(GArray) lines = wrap_lines(prose->text->str + body, prose->width - indent);
    for (guint i = 0; i < lines->len; i++) {
        WrappedLine line = g_array_index(lines, WrappedLine, i);
        ProseRow row = {.start = i == 0 ? start : body + line.start,
                        .end = body + line.end,
                        .indent = i == 0 ? 0 : indent};
        g_array_append_val(prose->rows, row);
    }
}

static void add_line(Prose *prose, const char *line, bool is_code)
{
    size_t start = prose->text->len;
    size_t hashes = strspn(line, "#");
    bool is_heading = hashes > 0 && line[hashes] == ' ';
    if (is_code)
        prose_append(prose, "  ", PROSE_CODE_INDENT, 0);
    else
        line = is_heading ? line + hashes + 1 : append_lead(prose, line);

    size_t body = prose->text->len;
    if (is_code)
        prose_append(prose, line, strlen(line), MARK_CODE);
    else
        append_inline(prose, line, is_heading ? MARK_BOLD | MARK_ACCENT : 0);
    add_rows(prose, start, body);
}

static Prose *empty_prose(int width)
{
    Prose *prose = g_new(Prose, 1);
    *prose = (Prose){
        .text = g_string_new(NULL),
        .marks = g_string_new(NULL),
        .rows = g_array_new(FALSE, FALSE, sizeof(ProseRow)),
        .width = width,
    };
    return prose;
}

Prose *prose_new_inline(const char *markup, int marks, int width)
{
    Prose *prose = empty_prose(width);
    append_inline(prose, markup, marks);
    add_rows(prose, 0, 0);
    return prose;
}

Prose *prose_new(const char *markup, int width)
{
    Prose *prose = empty_prose(width);
    bool in_code = false;
    while (*markup) {
        if (!in_code && markup_table_is_at(markup)) {
            g_auto(MarkupTable) table = markup_table_read(&markup);
            prose_add_table(prose, &table);
            continue;
        }
        size_t length = strcspn(markup, "\n");
        g_autofree char *line = g_utf8_make_valid(markup, (gssize)length);
        if (g_str_has_prefix(line, "```"))
            in_code = !in_code;
        else
            add_line(prose, line, in_code);
        markup += length + (markup[length] == '\n');
    }
    return prose;
}

void prose_free(Prose *prose)
{
    if (!prose)
        return;
    g_string_free(prose->text, TRUE);
    g_string_free(prose->marks, TRUE);
    g_array_unref(prose->rows);
    g_free(prose);
}

int prose_height(const Prose *prose)
{
    return (int)prose->rows->len;
}

static Style marked_style(Style style, int marks)
{
    if (marks & MARK_RULE)
        return ROLE_BORDER;
    if (marks & (MARK_CODE | MARK_ACCENT))
        style = (style & ~(Style)STYLE_ROLE_MASK) | (marks & MARK_CODE ? ROLE_CODE : ROLE_ACCENT);
    return marks & MARK_BOLD ? style | STYLE_BOLD : style;
}

void prose_draw(const Prose *prose, Area area, int y, Style style)
{
    const char *text = prose->text->str, *marks = prose->marks->str;
    for (int i = MAX(-y, 0); i < prose_height(prose) && y + i < area.height; i++) {
        ProseRow row = g_array_index(prose->rows, ProseRow, i);
        int x = row.indent;
        for (size_t start = row.start, end = start; start < row.end; start = end) {
            while (end < row.end && marks[end] == marks[start])
                end++;
            const char *at = text + start;
            x = area_put_text(area, x, y + i, marked_style(style, marks[start]), &at, text + end);
        }
    }
}

char *prose_plain(const char *markup, int width, int indent)
{
    g_autoptr(Prose) prose = prose_new(markup, width - indent);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < prose_height(prose); i++) {
        ProseRow row = g_array_index(prose->rows, ProseRow, i);
        if (row.end > row.start)
            g_string_append_printf(text, "%*s%.*s", indent + row.indent, "",
                                   (int)(row.end - row.start), prose->text->str + row.start);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

int draw_prose(Area area, Style style, const char *markup)
{
    g_autoptr(Prose) prose = prose_new(markup, area.width);
    prose_draw(prose, area, 0, style);
    return prose_height(prose);
}

int draw_wrapped(Area area, Style style, const char *text)
{
    g_autoptr(GArray) lines = wrap_lines(text, area.width);
    for (int y = 0; y < MIN((int)lines->len, area.height); y++) {
        WrappedLine line = g_array_index(lines, WrappedLine, y);
        draw_span(area, 0, y, style, text + line.start, line.end - line.start);
    }
    return *text ? (int)lines->len : 0;
}

int prose_measure(const char *markup, int width)
{
    g_autoptr(Prose) prose = prose_new(markup, width);
    return prose_height(prose);
}

char *prose_escape(const char *text)
{
    GString *markup = g_string_new(NULL);
    for (; *text; text++) {
        if (strchr("\\`*#-.", *text))
            g_string_append_c(markup, '\\');
        g_string_append_c(markup, *text);
    }
    return g_string_free(markup, FALSE);
}
