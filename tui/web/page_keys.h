// What every screen can do on a web page, in place of what a shell offers.
#pragma once

#include "tui/widgets/actions.h"

extern const ActionTable page_actions;
