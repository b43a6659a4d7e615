// A copy of a model run that can be put back: the scheduler, the arena, the monitor and the stacks.
//
// Everything returns to the address that it came from, so pointers need no care. A move changes one
// thread's stack, so snapshots share the others.
#pragma once

#include "engine/explore/search_state.h"

typedef struct Snapshot Snapshot;

Snapshot *snapshot_take(SearchState *search);

// Puts back all but the stacks. Only that of the thread which is about to move is needed.
void snapshot_restore(const Snapshot *snapshot, SearchState *search);
void snapshot_restore_stack(ThreadRecord *record);

void snapshot_free(Snapshot *snapshot, SearchState *search);
