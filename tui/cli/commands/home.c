#include "tui/screens/home/home.h"

#include "tui/cli/command.h"
#include "tui/widgets/ui.h"

static ExitStatus run(const Arguments *arguments G_GNUC_UNUSED)
{
    home_screen_open();
    return ui_run();
}

const Command home_command = {
    .name = "home",
    .summary = N_("Open the home screen, as poolscope alone does"),
    .examples = {{.arguments = "--lang zh", .help = N_("Open it in Chinese")}},
    .saved_jdk = SAVED_JDK_UPDATED,
    .run = run,
};
