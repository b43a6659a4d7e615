#include "tui/terminal/draw.h"

#include "tui/text/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// More than the widest terminal shows in a row, so that drawing never allocates.
enum { LINE_BYTES = 2048, EIGHTHS = 8 };

#define FORMAT_LINE(line, format)                     \
    char line[LINE_BYTES];                            \
    va_list arguments;                                \
    va_start(arguments, format);                      \
    vsnprintf(line, sizeof(line), format, arguments); \
    va_end(arguments)

static bool only_spaces(const char *text, const char *end)
{
    while (text < end && *text == ' ')
        text++;
    return text == end;
}

int draw_span(Area area, int x, int y, Style style, const char *text, size_t length)
{
    const char *end = text + length;
    Area before_last = area;
    before_last.width--; // the last column may be needed for an ellipsis
    x = area_put_text(before_last, x, y, style, &text, end);
    if (text >= end || !*text || x >= area.width)
        return x;
    gunichar character = text_next(&text);
    while (text < end && *text && text_char_width(character) == 0)
        character = text_next(&text);
    if (x + text_char_width(character) <= area.width && only_spaces(text, end))
        return area_put(area, x, y, style, character);
    x = area_put(area, x, y, style, U'…');
    return draw_repeat(area, x, y, style, " ", area.width - x);
}

int draw_text(Area area, int x, int y, Style style, const char *text)
{
    return draw_span(area, x, y, style, text, strlen(text));
}

int draw_textf(Area area, int x, int y, Style style, const char *format, ...)
{
    FORMAT_LINE(line, format);
    return draw_text(area, x, y, style, line);
}

static int draw_aligned(Area area, int y, Style style, const char *text, double alignment)
{
    int spare = area.width - text_width(text);
    int x = (int)(MAX(spare, 0) * alignment);
    draw_text(area, x, y, style, text);
    return x;
}

int draw_right(Area area, int y, Style style, const char *format, ...)
{
    FORMAT_LINE(line, format);
    return draw_aligned(area, y, style, line, 1);
}

int draw_centered(Area area, int y, Style style, const char *format, ...)
{
    FORMAT_LINE(line, format);
    return draw_aligned(area, y, style, line, 0.5);
}

int draw_repeat(Area area, int x, int y, Style style, const char *glyph, int count)
{
    count = CLAMP(count, 0, MAX(area.width - x, 0));
    area_fill(area_part(area, x, y, count, 1), style, text_next(&glyph));
    return x + count;
}

void draw_fill(Area area, Style style, const char *glyph)
{
    area_fill(area, style, text_next(&glyph));
}

static void change_styles(Area area, Style kept, Style added)
{
    for (int y = 0; y < area.height; y++) {
        Cell *row = canvas_row(area.canvas, area.y + y) + area.x;
        for (int x = 0; x < area.width; x++)
            row[x].style = (row[x].style & kept) | added;
    }
}

void draw_emphasis(Area area, Style flags)
{
    change_styles(area, ~(Style)0, flags & ~(Style)STYLE_ROLE_MASK);
}

void draw_restyle(Area area, Style style)
{
    change_styles(area, 0, style);
}

Area draw_frame(Area area, Style style, FrameKind kind)
{
    static const struct {
        gunichar corners[4], across, down;
    } frames[] = {
        [FRAME_PLAIN] = {{U'╭', U'╮', U'╰', U'╯'}, U'─', U'│'},
        [FRAME_HEAVY] = {{U'┏', U'┓', U'┗', U'┛'}, U'━', U'┃'},
        [FRAME_DASHED] = {{U'╭', U'╮', U'╰', U'╯'}, U'╌', U'╎'},
    };
    int right = area.width - 1, bottom = area.height - 1;
    area_fill(area_inset(area, 1, 1), ROLE_TEXT, ' ');
    for (int side = 0; side < 2; side++) {
        area_fill(area_row(area, side * bottom), style, frames[kind].across);
        area_fill(area_part(area, side * right, 1, 1, bottom - 1), style, frames[kind].down);
        area_put(area, 0, side * bottom, style, frames[kind].corners[side ? 2 : 0]);
        area_put(area, right, side * bottom, style, frames[kind].corners[side ? 3 : 1]);
    }
    return area_inset(area, 1, 1);
}

Area draw_box(Area area, Style border, const char *title)
{
    Area inside = area_inset(area, 1, 1);
    if (area.width < 2 || area.height < 2)
        return inside;
    draw_frame(area, border, FRAME_PLAIN);
    if (title && *title) {
        Style style = border == ROLE_BORDER ? ROLE_TITLE : border | STYLE_BOLD;
        Area top = area_inset(area, 1, 0);
        area_put(top, 0, 0, border, ' ');
        int end = draw_text(area_inset(top, 1, 0), 0, 0, style, title);
        area_put(top, end + 1, 0, border, ' ');
    }
    return inside;
}

Area draw_boxf(Area area, Style border, const char *format, ...)
{
    FORMAT_LINE(title, format);
    return draw_box(area, border, title);
}

void draw_box_note(Area box, Style style, const char *note)
{
    if (*note)
        draw_right(area_inset(area_row(box, box.height - 1), 1, 0), 0, style, " %s ", note);
}

void draw_divider(Area row, Style style)
{
    int x = draw_repeat(row, draw_text(row, 0, 0, style, "├"), 0, style, "─", row.width - 2);
    draw_text(row, x, 0, style, "┤");
}

void draw_titled_rule(Area row, const char *title)
{
    draw_fill(row, ROLE_BORDER, "─");
    draw_textf(row, 1, 0, ROLE_DIM, " %s ", title);
}

static int eighths_filled(double filled, int cells)
{
    return (int)lround(fmin(fmax(filled, 0), 1) * cells * EIGHTHS);
}

int draw_bar(Area area, int x, int y, int width, Style style, double filled)
{
    int eighths = eighths_filled(filled, width);
    for (int i = 0; i < width; i++, eighths -= EIGHTHS) {
        int part = CLAMP(eighths, 0, EIGHTHS);
        x = area_put(area, x, y, part ? style : ROLE_BORDER, U"░▏▎▍▌▋▊▉█"[part]);
    }
    return x;
}

void draw_scrollbar(Area area, int top, int total)
{
    if (total <= area.height)
        return;
    int length = MAX(area.height * area.height / total, 1);
    int start = (int)((int64_t)(area.height - length) * top / (total - area.height));
    for (int y = 0; y < area.height; y++) {
        bool thumb = y >= start && y < start + length;
        area_put(area, area.width - 1, y, thumb ? ROLE_DIM : ROLE_BORDER, thumb ? U'▐' : U'▕');
    }
}
