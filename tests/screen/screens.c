#include "tests/screen/screens.h"

#include "tests/support/home.h"
#include "tests/support/test.h"
#include "tui/screens/play/play.h"
#include "tui/text/glyphs.h"

enum { LONG_ENOUGH_S = 60 };

void open_sandbox(bool live)
{
    play_screen_open(play_sandbox_scenario(), (PlayOptions){.live = live});
}

int close_screens(void **state G_GNUC_UNUSED)
{
    ui_quit();
    home_clear();
    offscreen_resize(UI_MIN_WIDTH, UI_MIN_HEIGHT);
    stage_set_presenting(false);
    ui_set_mouse(false);
    glyphs_set_ascii(false);
    i18n_set_language(LANGUAGE_EN);
    return 0;
}

const char *settled_after(const char *keys)
{
    offscreen_press(keys);
    offscreen_pass(LONG_ENOUGH_S);
    offscreen_canvas(); // which sets the tasks travelling to their new places
    offscreen_pass(LONG_ENOUGH_S);
    return offscreen_text();
}

const char *enter_statement(const char *statement)
{
    offscreen_press(":");
    offscreen_type(statement);
    return settled_after("Enter");
}

const char *press_number_of(const char *words)
{
    // A tick box or a bullet may stand between the two.
    g_autofree char *pattern = g_strdup_printf(" (\\d)\\.? +(?:\\[.*?] +|[○●] )?\\Q%s\\E", words);
    g_autoptr(GRegex) numbered = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(numbered, offscreen_text(), 0, &match))
        fail_msg("no number stands before \"%s\" in\n%s", words, offscreen_text());
    g_autofree char *digit = g_match_info_fetch(match, 1);
    return settled_after(digit);
}
