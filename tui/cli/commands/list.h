// The build writes these, from the names of this folder's files and the Makefile's version.
#pragma once

#include "tui/cli/command.h"

// Every command, sorted by name and ended by NULL.
extern const Command *const cli_commands[];
extern const char cli_version[];
