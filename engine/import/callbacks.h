// The two arguments that may be code of the user's own: the thread factory and the handler.
#pragma once

#include "engine/import/arguments.h"

ArgumentReader callback_factory, callback_handler;

// A constructor's sixth argument, which may be either.
ArgumentReader callback_either;
