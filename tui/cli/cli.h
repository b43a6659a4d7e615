// The command line: picks the command, checks its arguments against its tables, and runs it.
#pragma once

#include "tui/cli/command.h"

enum {
    GLOBAL_LANG,
    GLOBAL_JDK,
    GLOBAL_THEME,
    GLOBAL_ASCII,
    GLOBAL_MOUSE,
    GLOBAL_HELP,
    GLOBAL_VERSION,
    GLOBAL_OPTION_COUNT,
};

// The options that every command takes.
extern const Option cli_global_options[GLOBAL_OPTION_COUNT];

// The option that a word such as "--lang" or "--lang=zh" names in full, or NULL. The command may be
// NULL.
const Option *cli_option_named(const Command *command, const char *word);

ExitStatus cli_main(int argc, char **argv, CommandList commands, const char *version);
// Takes the language and the glyphs from the environment. cli_main() begins with this.
void cli_set_up_locale(void);

// The command with this name in any letter case, or NULL.
const Command *cli_find_command(CommandList commands, const char *name);
// Says that there is no such command, and what may have been meant.
ExitStatus cli_unknown_command(CommandList commands, const char *name);
