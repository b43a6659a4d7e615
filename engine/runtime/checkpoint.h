// A copy of a model run of any size, which can be put back into that same runtime.
//
// Everything returns to the address that it came from, so pointers need no care. Memory that has
// not changed since the checkpoint before is shared with that one.
#pragma once

#include "engine/runtime/scheduler.h"

typedef struct Checkpoint Checkpoint;

// Between steps. `previous` may be NULL.
Checkpoint *checkpoint_take(const Runtime *runtime, const Checkpoint *previous);
void checkpoint_restore(const Checkpoint *checkpoint, Runtime *runtime);
void checkpoint_free(Checkpoint *checkpoint);

// What it did not share, in bytes.
size_t checkpoint_cost(const Checkpoint *checkpoint);

// What a first one would cost, apart from the stacks.
size_t checkpoint_estimate(const Runtime *runtime);
