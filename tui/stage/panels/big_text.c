#include "tui/stage/panels/big_text.h"

#include "tui/text/glyphs.h"

enum { DOTS_ACROSS = 3, DOTS_DOWN = 5, LARGEST_SCALE = 3 };

// One octal digit for each row of dots, from the top.
static unsigned dots_of(char character)
{
    static const unsigned digits[] = {075557, 026227, 071747, 071717, 055711,
                                      074717, 074757, 071111, 075757, 075717};
    if (g_ascii_isdigit(character))
        return digits[character - '0'];

    return character == '/' ? 011244 : 0;
}

static bool has_dot(unsigned dots, int x, int y)
{
    return y < DOTS_DOWN && dots >> ((DOTS_DOWN - y) * DOTS_ACROSS - 1 - x) & 1;
}

int big_text_width(int characters, int scale)
{
    return characters * (DOTS_ACROSS + 1) * scale;
}

int big_text_height(int scale)
{
    return (DOTS_DOWN * scale + 1) / 2;
}

static void draw_big_character(Area area, int left, int scale, Style style, char character)
{
    const gunichar *halves = glyphs_ascii() ? U" \",#" : U" ▀▄█";
    unsigned dots = dots_of(character);
    for (int y = 0; y < big_text_height(scale); y++) {
        for (int x = 0; x < DOTS_ACROSS * scale; x++) {
            int upper = has_dot(dots, x / scale, 2 * y / scale);
            int lower = has_dot(dots, x / scale, (2 * y + 1) / scale);
            area_put(area, left + x, y, style, halves[upper + 2 * lower]);
        }
    }
}

int draw_big_text(Area area, int x, int scale, Style style, const char *text)
{
    for (; *text; text++, x += big_text_width(1, scale))
        draw_big_character(area, x, scale, style, *text);
    return x;
}

void draw_headline(Area *area, const Scene *scene, Headline headline, const char *format, ...)
{
    if (!scene->enlarged)
        return;
    ShortText figure;
    va_list arguments;
    va_start(arguments, format);
    int length = g_vsnprintf(figure.text, sizeof figure.text, format, arguments);
    va_end(arguments);

    for (int scale = LARGEST_SCALE; scale > 0; scale--) {
        int width = big_text_width(length, scale);
        int height = big_text_height(scale);
        int rows = height + (scale > 1 ? 2 : 0);
        int rows_kept = scale > 1 ? MAX(headline.rows_kept, rows) : headline.rows_kept;
        if (width > area->width || rows + rows_kept > area->height)
            continue;
        Area top = area_centered(area_take_top(area, rows), area->width, height);
        int left = (top.width - width) / 2;
        draw_right(area_part(top, 0, 0, left - 2, height), height - 1, headline.style | STYLE_BOLD,
                   "%s", headline.label);
        draw_big_text(top, left, scale, headline.style, figure.text);
        return;
    }
}
