#include "engine/base/platform.h"

const Platform platform = {.has_threads = true, .has_shell = true};
