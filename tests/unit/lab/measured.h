// A scenario that has been run to its end, with all that the lab makes of it.
#pragma once

#include "engine/advice/advice.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

typedef struct {
    Scenario *scenario;
    RunMetrics *run;
    const Metrics *metrics; // of the first pool
    Figures figures;
    Diagnosis diagnosis;
    Advice *advice; // once remedy_for() has needed it
} Measured;

// A number from low to high, fixed by the seed and by which of its numbers it is.
int pick(int seed, int which, int low, int high);

const char *example_text(const char *name);

Measured measure(const char *format, ...) G_GNUC_PRINTF(1, 2);
// For the first finding.
const Remedy *remedy_for(Measured *measured);
// A run of that remedy's scenario. There must be one.
Measured measure_remedy(Measured *measured);
// The findings by name, in their order, with spaces between.
void assert_found(const Measured *measured, const char *wanted);
// The same for a run of this scenario.
void assert_findings(const char *scenario, const char *wanted);

void measured_clear(Measured *measured);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measured, measured_clear)

// The tolerance is a share of what is wanted.
#define assert_near(found, wanted, tolerance) \
    check_near(found, wanted, tolerance, __FILE__, __LINE__)
void check_near(double found, double wanted, double tolerance, const char *file, int line);
