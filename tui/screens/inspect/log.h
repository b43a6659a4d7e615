// The log: every step of the history, filtered as one types. Enter jumps to the marked step.
#pragma once

#include "tui/stage/stage.h"

void log_open(Stage *stage);
