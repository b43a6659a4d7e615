// The agent's library, which the program carries inside itself.
#pragma once

#include "engine/base/problem.h"

// False if no JDK's headers were found when the program was built.
bool agent_is_built_in(void);

// Puts it in the user's cache folder, and returns its path to free with g_free. It stays there,
// since a program may start more JVMs with its own options. NULL and a problem if that fails.
char *agent_file_install(Problem *problem);
