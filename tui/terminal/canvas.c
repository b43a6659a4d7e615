#include "tui/terminal/canvas.h"

#include "tui/text/glyphs.h"
#include "tui/text/text.h"

#include <string.h>

typedef struct {
    Area area;
    ClickHandler *handler;
    void *self;
    int id;
} ClickTarget;

Canvas *canvas_new(int width, int height)
{
    Canvas *canvas = g_new(Canvas, 1);
    *canvas = (Canvas){
        .width = width,
        .height = height,
        .cells = g_new(Cell, (size_t)width * height + 1),
        .click_targets = g_array_new(FALSE, FALSE, sizeof(ClickTarget)),
    };
    canvas_clear(canvas);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    if (!canvas)
        return;
    g_array_unref(canvas->click_targets);
    g_free(canvas->cells);
    g_free(canvas);
}

static void fill_cells(Cell *cells, int count, Cell cell)
{
    enum { BLOCK = 8 }; // a loop of fixed length becomes a few wide stores
    for (; count >= BLOCK; count -= BLOCK, cells += BLOCK) {
        for (int i = 0; i < BLOCK; i++)
            cells[i].word = cell.word;
    }
    for (int i = 0; i < count; i++)
        cells[i].word = cell.word;
}

void canvas_clear(Canvas *canvas)
{
    fill_cells(canvas->cells, canvas->width * canvas->height, (Cell){.character = ' '});
    canvas_deactivate(canvas);
}

void canvas_deactivate(Canvas *canvas)
{
    canvas->cursor_x = canvas->cursor_y = -1;
    g_array_set_size(canvas->click_targets, 0);
}

void canvas_push_up(Canvas *canvas, int rows)
{
    size_t kept = (size_t)(canvas->height - rows) * (size_t)canvas->width;
    memmove(canvas->cells, canvas_row(canvas, rows), kept * sizeof(Cell));
    canvas_deactivate(canvas);
}

Area canvas_area(Canvas *canvas)
{
    return (Area){.canvas = canvas, .width = canvas->width, .height = canvas->height};
}

Cell *canvas_row(const Canvas *canvas, int y)
{
    return canvas->cells + (size_t)y * canvas->width;
}

char *canvas_text(const Canvas *canvas)
{
    GString *text = g_string_new(NULL);
    for (int y = 0; y < canvas->height; y++) {
        const Cell *row = canvas_row(canvas, y);
        int end = canvas->width;
        while (end > 0 && row[end - 1].character == ' ')
            end--;
        for (int x = 0; x < end; x++) {
            if (row[x].character != CELL_TAIL)
                g_string_append_unichar(text, glyphs_shown(row[x].character));
        }
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

static int clamp(int64_t value, int low, int high)
{
    return (int)CLAMP(value, low, high);
}

Area area_part(Area area, int x, int y, int width, int height)
{
    int left = clamp(x, 0, area.width);
    int top = clamp(y, 0, area.height);
    return (Area){
        .canvas = area.canvas,
        .x = area.x + left,
        .y = area.y + top,
        .width = clamp((int64_t)x + width, left, area.width) - left,
        .height = clamp((int64_t)y + height, top, area.height) - top,
    };
}

Area area_row(Area area, int y)
{
    return area_part(area, 0, y, area.width, 1);
}

Area area_inset(Area area, int columns, int rows)
{
    return area_part(area, columns, rows, area.width - 2 * columns, area.height - 2 * rows);
}

Area area_centered(Area area, int width, int height)
{
    return area_part(area, (area.width - width) / 2, (area.height - height) / 2, width, height);
}

Area area_column(Area area, int index, int count)
{
    int left = area.width * index / count;
    return area_part(area, left, 0, area.width * (index + 1) / count - left, area.height);
}

Area area_take_top(Area *area, int rows)
{
    Area strip = area_part(*area, 0, 0, area->width, rows);
    area->y += strip.height;
    area->height -= strip.height;
    return strip;
}

Area area_take_bottom(Area *area, int rows)
{
    Area strip = area_part(*area, 0, area->height - rows, area->width, rows);
    area->height -= strip.height;
    return strip;
}

Area area_take_left(Area *area, int columns)
{
    Area strip = area_part(*area, 0, 0, columns, area->height);
    area->x += strip.width;
    area->width -= strip.width;
    return strip;
}

Area area_take_right(Area *area, int columns)
{
    Area strip = area_part(*area, area->width - columns, 0, columns, area->height);
    area->width -= strip.width;
    return strip;
}

static bool area_holds(Area area, int x, int y)
{
    return x >= 0 && x < area.width && y >= 0 && y < area.height;
}

// Half of a wide character cannot be shown, so covering one half blanks the other.
static inline Cell *cover(Area area, int x, int y, int width)
{
    Cell *cell = canvas_row(area.canvas, area.y + y) + area.x + x;
    if (cell->character == CELL_TAIL)
        cell[-1].character = ' ';
    if (area.x + x + width < area.canvas->width && cell[width].character == CELL_TAIL)
        cell[width].character = ' ';
    return cell;
}

int area_put(Area area, int x, int y, Style style, gunichar character)
{
    int width = text_char_width(character);
    if (width == 0 || !area_holds(area, x, y) || x + width > area.width)
        return x + width;

    Cell *cell = cover(area, x, y, width);
    cell[0] = (Cell){.character = character, .style = style};
    if (width == 2)
        cell[1] = (Cell){.character = CELL_TAIL, .style = style};
    return x + width;
}

static void put_ascii(Area area, int x, int y, Style style, const char *text, int length)
{
    int start = MAX(x, 0), end = MIN(x + length, area.width);
    if (start >= end || !area_holds(area, start, y))
        return;
    Cell *cell = cover(area, start, y, end - start);
    for (int column = start; column < end; column++)
        *cell++ = (Cell){.character = (guchar)text[column - x], .style = style};
}

int area_put_text(Area area, int x, int y, Style style, const char **text, const char *end)
{
    const char *at = *text;
    while (at < end && *at && x < area.width) {
        int run = 0;
        for (int most = (int)MIN(end - at, area.width - x); run < most && g_ascii_isprint(at[run]);)
            run++;
        if (run > 0) {
            put_ascii(area, x, y, style, at, run);
            at += run;
            x += run;
            continue;
        }
        const char *next = at;
        int after = area_put(area, x, y, style, text_next(&next));
        if (after > area.width)
            break;
        at = next;
        x = after;
    }
    *text = at;
    return x;
}

void area_fill(Area area, Style style, gunichar character)
{
    for (int y = 0; y < area.height && area.width > 0; y++)
        fill_cells(cover(area, 0, y, area.width), area.width,
                   (Cell){.character = character, .style = style});
}

void area_show_cursor(Area area, int x, int y)
{
    if (area_holds(area, x, y)) {
        area.canvas->cursor_x = area.x + x;
        area.canvas->cursor_y = area.y + y;
    }
}

void area_on_click(Area area, ClickHandler *handler, void *self, int id)
{
    ClickTarget target = {.area = area, .handler = handler, .self = self, .id = id};
    g_array_append_val(area.canvas->click_targets, target);
}

int canvas_clickable_count(const Canvas *canvas)
{
    return (int)canvas->click_targets->len;
}

Area canvas_clickable(const Canvas *canvas, int index)
{
    return g_array_index(canvas->click_targets, ClickTarget, index).area;
}

bool canvas_click(const Canvas *canvas, int x, int y)
{
    for (guint i = canvas->click_targets->len; i-- > 0;) {
        ClickTarget target = g_array_index(canvas->click_targets, ClickTarget, i);
        Click click = {.id = target.id, .x = x - target.area.x, .y = y - target.area.y};
        if (area_holds(target.area, click.x, click.y)) {
            target.handler(target.self, click);
            return true;
        }
    }
    return false;
}
