#include "tui/terminal/keys.h"

#include "tui/text/glyphs.h"
#include "tui/text/i18n.h"

#include <glib.h>

static const struct {
    Key key;
    const char *name;
    const char *ascii_name; // where "<" or "v" would be taken for the key with that character
} names[] = {
    {' ', NC_("key", "Space")},
    {KEY_TAB, "Tab"},
    {KEY_ENTER, "Enter"},
    {KEY_ESCAPE, "Esc"},
    {KEY_BACKSPACE, "Backspace"},
    {KEY_UP, "↑", "Up"},
    {KEY_DOWN, "↓", "Down"},
    {KEY_RIGHT, "→", "Right"},
    {KEY_LEFT, "←", "Left"},
    {KEY_HOME, "Home"},
    {KEY_END, "End"},
    {KEY_PAGE_UP, "PgUp"},
    {KEY_PAGE_DOWN, "PgDn"},
    {KEY_DELETE, "Del"},
    {KEY_BACK_TAB, "Shift-Tab"},
    {KEY_WHEEL_UP, ""},
    {KEY_WHEEL_DOWN, ""},
};

KeyName key_name(Key key)
{
    KeyName name = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i].key == key) {
            bool ascii = glyphs_ascii() && names[i].ascii_name;
            g_strlcpy(name.text, ascii ? names[i].ascii_name : _(names[i].name), sizeof name.text);
            return name;
        }
    }
    if (key >= KEY_F1)
        g_snprintf(name.text, sizeof name.text, "F%d", key - KEY_F1 + 1);
    else if (key >= ' ')
        g_unichar_to_utf8(key, name.text);
    else if (key != KEY_NONE)
        g_snprintf(name.text, sizeof name.text, "Ctrl-%c", key + '@');
    return name;
}

bool key_is_printable(Key key)
{
    return key < KEY_UP && !g_unichar_iscntrl(key);
}
