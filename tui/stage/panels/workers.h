// Each Worker with its lock, its task and its keep-alive countdown.
#pragma once

#include "engine/view/view.h"

// The rows, frame included, in which each worker would have one of its own.
int workers_rows(const View *view);
