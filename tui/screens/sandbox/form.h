// The form with the constructor's seven parameters and the Java that matches them. What has a
// setter changes on the running pool. Anything else needs a new pool, and the form says so first.
#pragma once

#include "tui/stage/stage.h"

void form_open(Stage *stage);
