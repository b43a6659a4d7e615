// What --help prints, made from the commands' tables.
#pragma once

#include "tui/cli/command.h"

extern const char usage_purpose[];
extern const char usage_synopsis[];

// The help of one command, or with NULL the overview of all.
void usage_print(CommandList commands, const Command *command);
// output_error(), and a second line that points to the command's --help. The command may be NULL.
ExitStatus usage_error(const Command *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

// "poolscope run FILE [OPTION...]", "--seed N" and "poolscope run my.pool". Free them with
// g_free().
char *usage_line(const Command *command);
char *usage_of_option(const Option *option);
char *usage_of_example(const char *command_name, const CommandExample *example);
