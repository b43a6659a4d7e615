// The two questions that the explorer is asked of a scenario: can anything go wrong, and in what
// ways can it end? The command and the screen share this.
#pragma once

#include "engine/explore/explore.h"
#include "engine/view/ledger.h"

typedef enum { VERDICT_PENDING, VERDICT_SAFE, VERDICT_VIOLATION, VERDICT_INCOMPLETE } SearchVerdict;

// One interleaving, played through.
typedef struct {
    char *schedule; // for --schedule
    GArray *events;
    Ledger *ledger;
    RunSummary summary;
    bool is_cut_off; // an outcome after which the program would go on
} Witness;

typedef struct {
    const Scenario *scenario;
    TraceHeader *header; // for the events of its witnesses
    ExploreOptions options;
    bool wants_all_outcomes; // search on for them after a violation
    bool prefers_guard_race; // with a guard off, a race of the JDK's gives way to any other

    SearchVerdict verdict;
    ExploreProgress deciding; // the one that gave the verdict
    ExploreProgress latest;
    Witness *violation;
    GPtrArray *outcomes; // of Witness; empty until the search is over
    bool has_all_outcomes;
    Explorer *explorer; // NULL once it is over
} ExploreSearch;

ExploreSearch *search_new(const Scenario *scenario, ExploreOptions options,
                          bool wants_all_outcomes);
void search_free(ExploreSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExploreSearch, search_free)

// Searches for about that long. False once the search is over.
bool search_work(ExploreSearch *search, Nanos duration);
// Searches up to that many states, and stops.
void search_within(ExploreSearch *search, uint64_t states);
void search_stop(ExploreSearch *search);

// A guard is off, and nothing has been found that could be put down to it.
bool search_lacks_guard_race(const ExploreSearch *search);
