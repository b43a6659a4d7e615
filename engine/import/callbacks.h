// The arguments that may be code of the user's own: a thread factory, a handler, a periodic task.
#pragma once

#include "engine/import/arguments.h"

ArgumentReader callback_factory, callback_handler;

// A constructor's sixth argument, which may be either.
ArgumentReader callback_either;

// Takes the times of a call that schedules a periodic task, or notes that they were not read.
void callback_scheduled(CodeReader *reader, int method);
