// Runs exported programs on a real JVM, with real threads and real time, against the model.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Whether it is short, and small shifts of its durations leave its results as they are. A real
// clock needs both.
bool exported_suits_real_clock(const char *scenario, int jdk);

// Compiles the exports of the named cases, the examples and these further scenarios with that JDK,
// and runs those that suit a real clock. Prints each difference and the totals. Returns how many
// differ.
int exported_compare(const char *java, int jdk, const GPtrArray *further);
