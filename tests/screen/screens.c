#include "tests/screen/screens.h"

#include "tests/support/home.h"
#include "tui/screens/play/play.h"

enum { LONG_ENOUGH_S = 60 };

void open_sandbox(bool live)
{
    play_screen_open(play_sandbox_scenario(), (PlayOptions){.live = live});
}

int close_screens(void **state G_GNUC_UNUSED)
{
    ui_quit();
    home_clear();
    stage_set_presenting(false);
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
