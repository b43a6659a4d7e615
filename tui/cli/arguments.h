// Sorts the words of a command line by the tables of the command that it names. Mistakes are
// reported in a second step, so that --lang applies wherever it stands.
#pragma once

#include "engine/base/problem.h"
#include "tui/cli/cli.h"

typedef struct {
    CommandList commands;
    Arguments arguments; // its command is NULL if none was named
    OptionValues globals[GLOBAL_OPTION_COUNT];
    const char *unknown_command;
    Problem problem;
} CommandLine;

void command_line_parse(CommandLine *line, CommandList commands, int argc, char **argv);
// Prints the first mistake and returns false, if there is one.
bool command_line_check(CommandLine *line);
void command_line_clear(CommandLine *line);
