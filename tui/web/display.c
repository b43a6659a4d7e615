// Frames for xterm.js, each with what the page around it must know to match.
#include "tui/terminal/display.h"

#include "tui/stage/stage.h"
#include "tui/terminal/ansi.h"
#include "tui/text/glyphs.h"
#include "tui/web/browser.h"
#include "tui/web/link.h"
#include "tui/widgets/ui.h"

#include <emscripten.h>
#include <string.h>

static struct {
    Canvas *canvas, *shown;
    bool is_painted, ascii;
    unsigned theme_revision;
} display;

// clang-format off
EM_JS(int, terminal_property, (const char *name), { return Module.terminal[UTF8ToString(name)]; })
EM_JS(void, note_terminal_change, (void), { Module.terminal.changed = false; })
// clang-format on

bool display_open(void)
{
    display_reset();
    return true;
}

void display_close(void)
{
    g_clear_pointer(&display.canvas, canvas_free);
    g_clear_pointer(&display.shown, canvas_free);
}

Canvas *display_canvas(void)
{
    return display.canvas;
}

void display_reset(void)
{
    display_close();
    note_terminal_change();
    display.canvas = canvas_new(terminal_property("columns"), terminal_property("rows"));
    display.shown = canvas_new(display.canvas->width, display.canvas->height);
    display.is_painted = false;
    theme_set_light_background(terminal_property("prefersLight"));
}

static json_t *clickable_areas(const Canvas *canvas)
{
    json_t *areas = json_array();
    for (int i = 0; i < canvas_clickable_count(canvas); i++) {
        Area area = canvas_clickable(canvas, i);
        json_array_append_new(areas, json_pack("[iiii]", area.x, area.y, area.width, area.height));
    }
    return areas;
}

void display_show(void)
{
    const Canvas *canvas = display.canvas;
    bool looks_the_same = display.is_painted && display.theme_revision == theme_revision() &&
                          display.ascii == glyphs_ascii();
    bool has_cursor = canvas->cursor_x >= 0;
    g_autoptr(GString) codes = g_string_new("\033[?25l");
    ansi_append_frame(codes, canvas, looks_the_same ? display.shown : NULL);
    if (has_cursor)
        g_string_append_printf(codes, "\033[%d;%dH\033[?25h", canvas->cursor_y + 1,
                               canvas->cursor_x + 1);
    browser_send("frame",
                 json_pack("{ss so sb sb sb ss so*}", "codes", codes->str, "clickable",
                           clickable_areas(canvas), "takesText", has_cursor || ui_top()->takes_text,
                           "light", theme_is_light(), "presenting", stage_presenting(), "language",
                           language_code(i18n_language()), "address", link_address()));

    memcpy(display.shown->cells, canvas->cells, sizeof(Cell) * canvas->width * canvas->height);
    display.is_painted = true;
    display.theme_revision = theme_revision();
    display.ascii = glyphs_ascii();
}
