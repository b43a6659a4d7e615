// The steps that change the picture in a way that is worth stopping for. Enter goes to the next,
// playing dwells on them, and the log and the sentence stress them.
#pragma once

#include "engine/trace/event.h"

bool step_is_notable(const Event *event);
