// `poolscope __complete WORD...`, which the scripts in tui/cli/shells/ call on Tab.
#pragma once

#include "tui/cli/command.h"

// Prints what the last word could become, a line each, with a tab before any description. The words
// end with NULL. Returns whether a file's name would fit there too.
bool completion_print(CommandList commands, char *const *words);
