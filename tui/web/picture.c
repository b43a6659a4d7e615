#include "tui/web/picture.h"

#include "tui/stage/keys.h"
#include "tui/terminal/display.h"
#include "tui/text/glyphs.h"
#include "tui/text/text.h"
#include "tui/web/browser.h"
#include "tui/widgets/ui.h"

enum { COLOURS = 256 };

static json_t *cell_json(Cell cell, Look look, int x, int y)
{
    return json_pack("{si si si si si si sb sb sb}", "x", x, "y", y, "character",
                     (int)glyphs_shown(cell.character), "width", text_char_width(cell.character),
                     "foreground", look.foreground, "background", look.background, "bold",
                     look.bold, "underline", look.underline, "reverse", look.reverse);
}

static json_t *visible_cells(Area area)
{
    json_t *cells = json_array();
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            Cell cell = canvas_row(area.canvas, y)[x];
            Look look = theme_look(cell.style, COLOURS);
            bool is_blank =
                cell.character == ' ' && !look.reverse && look.background == COLOUR_DEFAULT;
            if (cell.character != CELL_TAIL && !is_blank)
                json_array_append_new(cells, cell_json(cell, look, x, y));
        }
    }
    return cells;
}

// It draws a frame of its own, since the last one may have had the menu on it.
void picture_save(void)
{
    Canvas *canvas = display_canvas();
    ui_draw(canvas);
    Area screen = canvas_area(canvas);
    area_take_bottom(&screen, 1); // the footer
    const Stage *stage = stage_on_layer(0);
    json_t *cells = visible_cells(stage ? stage_scene_area(stage) : screen);
    if (json_array_size(cells) == 0) {
        json_decref(cells);
        cells = visible_cells(screen);
    }
    browser_send("picture", json_pack("{so}", "cells", cells));
}
