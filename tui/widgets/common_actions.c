#include "tui/widgets/common_actions.h"

#include "engine/base/platform.h"
#include "tui/text/encoding.h"
#include "tui/text/glyphs.h"
#include "tui/widgets/help.h"
#include "tui/widgets/menu.h"

static void open_menu(void *self G_GNUC_UNUSED)
{
    menu_open();
}

static void open_help(void *self G_GNUC_UNUSED)
{
    help_open();
}

static void go_back(void *self G_GNUC_UNUSED)
{
    ui_back();
}

static void quit(void *self G_GNUC_UNUSED)
{
    ui_quit();
}

static void switch_language(void *self G_GNUC_UNUSED)
{
    i18n_set_language(i18n_language() == LANGUAGE_EN ? LANGUAGE_ZH : LANGUAGE_EN);
}

// Each language is named in itself, for the reader who cannot read the other.
static const char *other_language(void *self G_GNUC_UNUSED)
{
    return i18n_language() == LANGUAGE_EN ? "中文" : "English";
}

static void explain_lack_of_chinese(void *self G_GNUC_UNUSED)
{
    ui_toast(ROLE_WARNING, "%s", ENCODING_LACKS_CHINESE);
}

static bool has_shell(void *self G_GNUC_UNUSED)
{
    return platform.has_shell;
}

static void switch_mouse(void *self G_GNUC_UNUSED)
{
    ui_set_mouse(!ui_mouse());
    ui_toast(ROLE_ACCENT, "%s",
             ui_mouse() ? _("Mouse on. Hold Shift to select text.") : _("Mouse off"));
}

static void next_theme(void *self G_GNUC_UNUSED)
{
    static const char *const names[THEME_COUNT] = {
        [THEME_AUTO] = N_("Colours: to suit the terminal"),
        [THEME_DARK] = N_("Colours: for a dark background"),
        [THEME_LIGHT] = N_("Colours: for a light background"),
        [THEME_CONTRAST] = N_("Colours: high contrast, for a projector"),
    };
    theme_choose((theme_current() + 1) % THEME_COUNT);
    ui_toast(ROLE_ACCENT, "%s", _(names[theme_current()]));
}

static bool has_glyphs(void *self G_GNUC_UNUSED)
{
    return encoding_has(U'─');
}

static void switch_glyphs(void *self G_GNUC_UNUSED)
{
    glyphs_set_ascii(!glyphs_ascii());
}

static const UiAction menu_actions[] = {
    {.keys = {'m', KEY_DOWN, KEY_F10},
     .label = N_("menu"),
     .help = N_("Open the menu of all actions"),
     .footer = FOOTER_LOW,
     .run = open_menu},
};

static const UiAction language_actions[] = {
    {.keys = {'L'},
     .current_label = other_language,
     .help = N_("Switch to Chinese (中文)"),
     .footer = FOOTER_LOW,
     .run = switch_language},
};

static const UiAction english_only_actions[] = {
    {.keys = {'L'}, .label = "Chinese", .footer = FOOTER_LOW, .run = explain_lack_of_chinese},
};

static const UiAction screen_actions[] = {
    {.keys = {'?', KEY_F1},
     .label = NC_("footer", "more"),
     .help = N_("Show all the keys, and help for this screen"),
     .footer = FOOTER_PINNED,
     .run = open_help},
    {.help = N_("Turn the mouse on or off"), .enabled = has_shell, .run = switch_mouse},
    {.help = N_("Change the colours: dark, light, high contrast"), .run = next_theme},
    {.help = N_("Switch between line drawing and plain ASCII"),
     .enabled = has_glyphs,
     .run = switch_glyphs},
};

static const UiAction upper_screen_actions[] = {
    {.keys = {'q'},
     .label = N_("back"),
     .help = N_("Go back to the screen before"),
     .footer = FOOTER_ALWAYS,
     .run = go_back},
    {.keys = {KEY_CTRL('C')}, .help = N_("Quit poolscope"), .run = quit},
};

static const UiAction first_screen_actions[] = {
    {.keys = {'q', KEY_CTRL('C')},
     .label = N_("quit"),
     .help = N_("Quit poolscope"),
     .footer = FOOTER_ALWAYS,
     .run = go_back},
};

static const UiAction overlay_actions[] = {
    {.keys = {KEY_ESCAPE, 'q'},
     .label = N_("close"),
     .help = N_("Close this window"),
     .footer = FOOTER_PINNED,
     .run = go_back},
};

static const UiAction text_actions[] = {
    {.keys = {KEY_ESCAPE}, .label = N_("cancel"), .footer = FOOTER_PINNED, .run = go_back},
};

#define GENERAL N_("General")
static const ActionTable menu_table = {
    .group = GENERAL, ACTIONS(menu_actions), .not_in_menu = true};
static const ActionTable language_table = {.group = GENERAL, ACTIONS(language_actions)};
static const ActionTable english_only_table = {.group = GENERAL, ACTIONS(english_only_actions)};
static const ActionTable screen_table = {.group = GENERAL, ACTIONS(screen_actions)};
static const ActionTable upper_screen_table = {.group = GENERAL, ACTIONS(upper_screen_actions)};
static const ActionTable first_screen_table = {.group = GENERAL, ACTIONS(first_screen_actions)};
static const ActionTable overlay_table = {.group = GENERAL, ACTIONS(overlay_actions)};
static const ActionTable text_table = {.group = GENERAL, ACTIONS(text_actions)};

static GSList *program_tables;

void common_actions_extend(const ActionTable *table)
{
    if (!g_slist_find(program_tables, table))
        program_tables = g_slist_append(program_tables, (void *)table);
}

void common_actions_add(ActionSet *set, const ScreenType *type, bool is_first)
{
    if (type->takes_text) {
        actions_add(set, &text_table, NULL);
        return;
    }
    bool explains_itself = type->overlay && !type->about;
    if (!explains_itself)
        actions_add(set, &menu_table, NULL);
    // A mouse has no other way to the actions that the footer leaves out.
    if (!explains_itself && ui_mouse())
        actions_set_footer(set, 'm', FOOTER_PINNED);
    for (const GSList *table = program_tables; table && !type->overlay; table = table->next)
        actions_add(set, table->data, NULL);
    actions_add(set, encoding_has_chinese() ? &language_table : &english_only_table, NULL);
    if (!explains_itself)
        actions_add(set, &screen_table, NULL);
    if (type->overlay)
        actions_add(set, &overlay_table, NULL);
    else if (is_first && platform.has_shell)
        actions_add(set, &first_screen_table, NULL);
    else if (!type->is_home) // with no shell to quit to, every way back ends at the home screen
        actions_add(set, &upper_screen_table, NULL);
    if (type->is_home)
        actions_set_footer(set, 'L', FOOTER_ALWAYS);
}
