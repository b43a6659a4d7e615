#include "tui/widgets/help.h"

#include "tui/text/encoding.h"
#include "tui/text/table.h"
#include "tui/widgets/page.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { KEY_COLUMNS = 16 };

char *help_keys(const UiAction *action)
{
    GString *keys = g_string_new(NULL);
    for (int i = 0; i < ACTION_MAX_KEYS && action->keys[i]; i++) {
        KeyName name = key_name(action->keys[i]);
        if (*name.text) // the wheel has none
            g_string_append_printf(keys, "%s ", name.text);
    }
    return g_strstrip(g_string_free(keys, FALSE));
}

static void append_action(GString *markup, const UiAction *action)
{
    g_autofree char *keys = help_keys(action);
    g_autofree char *help = prose_escape(_(action->help));
    const char *shown = *keys ? keys : _("in the menu");
    g_string_append_printf(markup, *keys ? "  **`%-*s`** %s\n" : "  %-*s %s\n",
                           table_pad(shown, KEY_COLUMNS), shown, help);
}

static char *write_help(void *self)
{
    const ScreenType *type = self;
    // What the footer may have had no place for, where it needs no scrolling.
    GString *markup = g_string_new(_("`q` leaves a screen · `Ctrl-C` quits · `m` opens the menu"));
    if (encoding_has_chinese())
        g_string_append(markup, i18n_language() == LANGUAGE_EN ? " · `L` 中文" : " · `L` English");
    g_string_append(markup, type->about ? "\n\n" : "\n");
    if (type->about)
        g_string_append_printf(markup, "%s\n", _(type->about));

    ActionSet set;
    ui_actions(1, &set);
    actions_sort_by_group(&set);
    const char *group = NULL;
    for (const BoundAction *bound = set.items; bound < set.items + set.count; bound++) {
        if (!bound->action->help)
            continue;
        if (bound->table->group && g_strcmp0(group, bound->table->group) != 0)
            g_string_append_printf(markup, "\n# %s\n", _(bound->table->group));
        group = bound->table->group;
        append_action(markup, bound->action);
    }
    return g_string_free(markup, FALSE);
}

void help_open(void)
{
    page_open_written(N_("Help"), write_help, (void *)ui_top());
}
