// A scenario that has been run to its end, with all that the lab makes of it.
#pragma once

#include "engine/metrics/diagnosis.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

typedef struct {
    Scenario *scenario;
    Metrics *metrics;
    Figures figures;
    Diagnosis diagnosis;
} Measured;

const char *example_text(const char *name);

Measured measure(const char *format, ...) G_GNUC_PRINTF(1, 2);
// The same scenario with another pool.
Measured measure_with(const Scenario *scenario, const PoolSpec *pool);
// The findings by name, in their order, with spaces between.
void assert_found(const Measured *measured, const char *wanted);

void measured_clear(Measured *measured);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measured, measured_clear)

// The tolerance is a share of what is wanted.
#define assert_near(found, wanted, tolerance) \
    check_near(found, wanted, tolerance, __FILE__, __LINE__)
void check_near(double found, double wanted, double tolerance, const char *file, int line);
