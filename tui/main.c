#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/screens/features.h"

int main(int argc, char **argv)
{
    features_register();
    return (int)cli_main(argc, argv, cli_commands, cli_version);
}
