#include "tui/screens/lesson/mend_editor.h"

#include "engine/export/line_break.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/syntax.h"

enum { GUTTER = 2, OPTION_MARGINS = 2, OPTION_GAP = 1, OPTION_INDENT = 4 };

static const char *option_text(const Spot *spot, int option)
{
    return *spot->labels[option] ? spot->labels[option] : C_("option", "(nothing)");
}

// An option that is wider than the editor takes several rows.
static GStrv option_lines(const Spot *spot, int option, int editor_width)
{
    int room = editor_width - GUTTER - OPTION_MARGINS;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    const char *rest = option_text(spot, option);
    for (int indent = 0; *rest; indent = OPTION_INDENT) {
        size_t length = java_line_break(rest, room - indent, room - OPTION_INDENT);
        g_ptr_array_add(lines, g_strdup_printf("%*s%.*s", indent, "", (int)length, rest));
        rest += length + (rest[length] == ' ');
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&lines), FALSE);
}

// Lays the options out side by side, in as many rows as they need, and returns that number.
static int place_options(const Spot *spot, Area area, Area places[OPTION_LIMIT])
{
    int x = GUTTER, y = 0, height = 1;
    for (int option = 0; option < OPTION_LIMIT; option++) {
        if (!spot->labels[option])
            continue;
        int width =
            MIN(text_width(option_text(spot, option)) + OPTION_MARGINS, area.width - GUTTER);
        if (x > GUTTER && x + width > area.width) {
            x = GUTTER;
            y += height;
        }
        g_auto(GStrv) lines = option_lines(spot, option, area.width);
        height = (int)g_strv_length(lines);
        places[option] = area_part(area, x, y, width, height);
        x += width + OPTION_GAP;
    }
    return y + height;
}

// With the rule above them.
static int option_rows(const MendListing *listing, int width)
{
    int rows = 0;
    Area places[OPTION_LIMIT];
    for (int i = 0; i < listing->spot_count; i++) {
        int own = place_options(&listing->spots[i], (Area){.width = width}, places);
        rows = MAX(rows, own);
    }
    return 1 + rows;
}

int mend_editor_rows(const MendListing *listing, int width)
{
    g_autoptr(GArray) rows = mend_listing_rows(listing, width - GUTTER);
    return (int)rows->len + option_rows(listing, width);
}

static void draw_options(const MendEditor *editor, Area area)
{
    const Spot *spot = &editor->listing->spots[editor->focus];
    Area rule = area_take_top(&area, 1), places[OPTION_LIMIT];
    draw_fill(rule, ROLE_BORDER, "┄");
    int x = draw_text(rule, 1, 0, ROLE_KEY, " ← → ");
    if (spot->parameter)
        draw_textf(rule, x, 0, ROLE_TEXT, _("change %s to "), spot->parameter);
    else
        draw_text(rule, x, 0, ROLE_TEXT, _("change it to "));
    if (editor->listing->spot_count > 1)
        draw_right(area_inset(rule, 1, 0), 0, ROLE_DIM, _(" place %d of %d "), editor->focus + 1,
                   editor->listing->spot_count);
    place_options(spot, area, places);
    for (int option = 0; option < OPTION_LIMIT; option++) {
        if (!spot->labels[option])
            continue;
        bool is_picked = option == editor->picks.of[editor->focus];
        Style style =
            is_picked ? ROLE_WARNING | STYLE_REVERSE | STYLE_BOLD : ROLE_TEXT | STYLE_SELECTED;
        g_auto(GStrv) lines = option_lines(spot, option, area.width);
        draw_fill(places[option], style, " ");
        for (int y = 0; lines[y]; y++)
            draw_text(places[option], 1, y, style, lines[y]);
        area_on_click(places[option], editor->option_clicked, editor->self, option);
    }
}

static bool touches(const Spot *spot, const ListingRow *row)
{
    return spot->start < row->end && row->start < spot->end;
}

static int width_between(const char *text, size_t from, size_t to)
{
    g_autofree char *part = g_strndup(text + from, to - from);
    return text_width(part);
}

static void draw_row(const MendEditor *editor, Area area, const ListingRow *row)
{
    const MendListing *listing = editor->listing;
    Area gutter = area_take_left(&area, GUTTER + row->indent);
    g_autofree char *code = g_strndup(listing->text + row->start, row->end - row->start);
    syntax_draw(area, code);
    for (int i = 0; i < listing->spot_count; i++) {
        const Spot *spot = &listing->spots[i];
        if (!touches(spot, row))
            continue;
        size_t from = MAX(spot->start, row->start), to = MIN(spot->end, row->end);
        Area place = area_part(area, width_between(listing->text, row->start, from), 0,
                               width_between(listing->text, from, to), 1);
        draw_restyle(place,
                     ROLE_WARNING | STYLE_BOLD |
                         (i == editor->focus ? STYLE_REVERSE : STYLE_UNDERLINE | STYLE_SELECTED));
        area_on_click(place, editor->choice_clicked, editor->self, i);
        if (i == editor->focus && spot->start >= row->start)
            draw_text(gutter, 0, 0, ROLE_WARNING | STYLE_BOLD, "▶");
    }
}

void mend_editor_draw(const MendEditor *editor, Area area)
{
    const MendListing *listing = editor->listing;
    g_autoptr(GArray) rows = mend_listing_rows(listing, area.width - GUTTER);
    int count = (int)rows->len, in_focus = 0;
    int spare = area.height - option_rows(listing, area.width) - count;
    area_take_top(&area, spare > 1);
    Area code = area_take_top(&area, count + MIN(spare, 0));
    area_take_top(&area, spare > 0);
    while (in_focus < count - 1 &&
           !touches(&listing->spots[editor->focus], &g_array_index(rows, ListingRow, in_focus)))
        in_focus++;
    int top = CLAMP(in_focus - code.height / 2, 0, count - code.height);
    for (int y = 0; y < code.height; y++)
        draw_row(editor, area_row(code, y), &g_array_index(rows, ListingRow, top + y));
    draw_scrollbar(code, top, count);
    draw_options(editor, area);
}
