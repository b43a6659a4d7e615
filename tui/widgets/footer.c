#include "tui/widgets/footer.h"

#include "tui/text/text.h"
#include "tui/widgets/ui.h"

#include <string.h>

enum { GAP = 3, FEWEST_HINTS = 3, MOST_HINTS = 5, MOST_KEYS = 10, SHORTEST_RANGE = 3 };

typedef struct {
    Key keys[MOST_KEYS];
    int key_count;
    char names[MOST_KEYS * sizeof(KeyName)];
    int name_ends[MOST_KEYS]; // in columns
    const char *label;
    FooterPriority priority;
    int width;
    bool is_shown;
} Hint;

typedef struct {
    Hint items[ACTION_SET_CAPACITY];
    int count;
} Hints;

static void add_key(Hints *hints, Key key, const char *label, FooterPriority priority)
{
    if (hints->count == 0 || strcmp(hints->items[hints->count - 1].label, label) != 0)
        hints->items[hints->count++] = (Hint){.label = label, .priority = priority};
    Hint *hint = &hints->items[hints->count - 1];
    hint->priority = MAX(hint->priority, priority);
    if (hint->key_count < MOST_KEYS)
        hint->keys[hint->key_count++] = key;
}

static bool is_range(const Hint *hint)
{
    Key first = hint->keys[0], last = hint->keys[hint->key_count - 1];
    return first <= '9' && hint->key_count >= SHORTEST_RANGE && last - first + 1 == hint->key_count;
}

// "←→", "1-3", "e/E", "PgUp/PgDn"
static void name_keys(Hint *hint)
{
    if (is_range(hint)) {
        g_snprintf(hint->names, sizeof hint->names, "%c-%c", hint->keys[0],
                   hint->keys[hint->key_count - 1]);
        return;
    }
    for (int i = 0; i < hint->key_count; i++) {
        KeyName name = key_name(hint->keys[i]);
        if (i > 0 && g_ascii_isalnum(name.text[0]))
            g_strlcat(hint->names, "/", sizeof hint->names);
        g_strlcat(hint->names, name.text, sizeof hint->names);
        hint->name_ends[i] = text_width(hint->names);
    }
}

static void collect(Hints *hints)
{
    ActionSet set;
    ui_actions(0, &set);
    hints->count = 0;
    for (const BoundAction *bound = set.items; bound < set.items + set.count; bound++) {
        const UiAction *action = bound->action;
        Key key = bound->footer == FOOTER_NEVER ? KEY_NONE : actions_key_of(&set, bound);
        if (key == KEY_NONE)
            continue;
        const char *label =
            action->current_label ? action->current_label(bound->self) : action->label;
        if (label)
            add_key(hints, key, _(label), bound->footer);
    }
    for (Hint *hint = hints->items; hint < hints->items + hints->count; hint++) {
        name_keys(hint);
        hint->width = text_width(hint->names) + 1 + text_width(hint->label) + GAP;
    }
}

void footer_draw_hint(Area place, const char *keys, const char *label, Key on_click)
{
    int x = draw_text(place, 0, 0, ROLE_KEY, keys);
    draw_text(place, x + 1, 0, ROLE_DIM, label);
    if (on_click != KEY_NONE)
        area_presses_key(place, on_click);
}

void footer_take_hint(Area *row, const char *keys, const char *label)
{
    enum { MARGIN = 2 };
    Area place = area_take_right(row, MARGIN + text_width(keys) + 1 + text_width(label));
    area_take_left(&place, MARGIN);
    footer_draw_hint(place, keys, label, KEY_NONE);
}

static void choose(Hints *hints, int room)
{
    int shown = 0;
    for (FooterPriority priority = FOOTER_PINNED; priority > FOOTER_NEVER; priority--) {
        int most = priority == FOOTER_LOW ? FEWEST_HINTS : MOST_HINTS + ui_mouse();
        for (Hint *hint = hints->items; hint < hints->items + hints->count; hint++) {
            if (hint->priority == priority && hint->width <= room && shown < most) {
                hint->is_shown = true;
                room -= hint->width;
                shown++;
            }
        }
    }
}

// Each key's name presses that key, and the label the last. Digits are answers, which a click on
// their label must not choose among.
static void draw_hint(const Hint *hint, Area place)
{
    Key last = hint->keys[hint->key_count - 1];
    bool is_choice = hint->key_count > 1 && last >= '0' && last <= '9';
    footer_draw_hint(place, hint->names, hint->label, is_choice ? KEY_NONE : last);
    for (int i = hint->key_count - 1; i >= 0 && !is_range(hint); i--) {
        Area name =
            area_part(canvas_area(place.canvas), place.x - 1, place.y, hint->name_ends[i] + 1, 1);
        area_presses_key(name, hint->keys[i]);
    }
}

static void draw_hints(const Hints *hints, Area *row, bool pinned)
{
    for (const Hint *hint = hints->items; hint < hints->items + hints->count; hint++)
        if (hint->is_shown && (hint->priority == FOOTER_PINNED) == pinned)
            draw_hint(hint, area_take_left(row, hint->width));
}

void footer_draw(Area row)
{
    Hints hints;
    collect(&hints);
    row = area_inset(row, 1, 0);
    choose(&hints, row.width + GAP);
    draw_hints(&hints, &row, false);
    draw_hints(&hints, &row, true);
}
