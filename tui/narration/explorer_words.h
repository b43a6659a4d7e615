// A search's findings in words. Free the strings that are not const with g_free().
#pragma once

#include "engine/explore/search.h"

// "safe", "violation" or "incomplete", as JSON has it.
const char *verdict_name(SearchVerdict verdict);

// One line with the verdict, and one paragraph on what it means.
char *search_headline(const ExploreSearch *search);
char *search_explanation(const ExploreSearch *search);
char *search_progress(const ExploreSearch *search);
// "Switched off: CAS on ctl".
char *search_guards_off(const ExploreSearch *search);

// The line above the list of outcomes.
char *search_outcomes_heading(const ExploreSearch *search);

// "TERMINATED · completed #1 #2 · rejected #3".
char *witness_summary(const Witness *witness, const TraceHeader *header);

// What to say when a finding has been played: what went wrong, or else how it ended.
char *search_conclusion(const ExploreSearch *search, const Witness *witness);

// The steps as lines, with a column for each thread; the first line names them.
GPtrArray *witness_columns(const Witness *witness, const TraceHeader *header, int width);
