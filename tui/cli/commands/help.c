#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/cli/usage.h"
#include "tui/text/i18n.h"

static ExitStatus run(const Arguments *arguments)
{
    const char *name = arguments->operands[0];
    const Command *command = name ? cli_find_command(cli_commands, name) : NULL;
    if (name && !command)
        return cli_unknown_command(cli_commands, name);
    usage_print(cli_commands, command);
    return STATUS_DONE;
}

const Command help_command = {
    .name = "help",
    .summary = N_("List the commands, or explain one"),
    .operands = "[COMMAND]",
    .max_operands = 1,
    .examples = {{.arguments = "run", .help = N_("See a command's options and examples")}},
    .run = run,
};
