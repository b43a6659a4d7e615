// A helper is a method that builds a new pool each time it is called, so each call is a pool.
#pragma once

#include "engine/import/value.h"

// The name of the helper whose pool this expression builds, or -1.
int helper_around(const Code *code, int expression);

// Whether the name at this token calls the helper.
bool helper_is_called_at(const Code *code, int helper, int name);
