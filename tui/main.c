#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/screens/play/paste.h"
#include "tui/screens/study/finder.h"
#include "tui/widgets/common_actions.h"
#include "tui/widgets/ui.h"

int main(int argc, char **argv)
{
    ui_set_paste_handler(paste_offer);
    common_actions_extend(&finder_actions);
    return (int)cli_main(argc, argv, cli_commands, cli_version);
}
