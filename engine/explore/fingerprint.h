// A 64-bit name for a state, equal for states with the same futures.
//
// Stack bytes hold dead values, so a thread is known by its identity instead: a hash of the steps
// that it still remembers. Threads are summed, not listed, which makes workers interchangeable, and
// identical callers along with their tasks. The clock and the statistics are left out.
#pragma once

#include "engine/explore/reduction.h"
#include "engine/explore/search_state.h"

uint64_t fingerprint(const SearchState *search, const Reduction *reduction);
