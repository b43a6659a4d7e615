// One run of a scenario for each value of a parameter. All meet the same arrivals.
#pragma once

#include "engine/metrics/performance.h"
#include "engine/scenario/scenario.h"

enum { SWEEP_LIMIT = 10000 };

typedef enum {
    PARAMETER_CORE, // max rises with it where it must
    PARAMETER_MAX,  // core falls with it where it must
    PARAMETER_THREADS,
    PARAMETER_QUEUE,
    PARAMETER_KEEP_ALIVE, // this and the next in milliseconds
    PARAMETER_STARTUP,
    PARAMETER_POLICY, // from here to async, the values are choices
    PARAMETER_CORE_TIMEOUT,
    PARAMETER_NAME,
    PARAMETER_DAEMON,
    PARAMETER_FACTORY,
    PARAMETER_HOOKS,
    PARAMETER_ASYNC,
    PARAMETER_RATE, // of the leading load, a second; any others keep in proportion
    PARAMETER_CPUS,
    PARAMETER_PERMITS,
} Parameter;

typedef struct {
    double value;
    char *choice;  // a value that is no number, such as array(10), or NULL
    PoolSpec pool; // with that choice made
    Figures figures;
    FindingSet findings;
    Flaw flaw; // the worst of any pool
    Ending ending;
    TaskProfile task;
    double arrivals; // a second
    Problem *problem;
} SweepPoint;

typedef struct {
    const Scenario *scenario;
    int pool; // that is varied and measured
    Parameter parameter;
    int resource;
    bool has_choices;
    GArray *points; // of SweepPoint: by rising value or, with choices, as they were given
} Sweep;

// Reads `core=1..200`, `rate=100..900:50`, `keepalive=1s..1min step 5s` or `queue=sync,linked`.
// `mail.core=1..8` is for that pool, and otherwise it is the first.
Sweep *sweep_parse(const Scenario *scenario, const char *text, Problem *problem);
void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)

// Makes the runs, on all processors. Returns the first point whose run had a problem, or NULL.
// `progress` may be NULL.
const SweepPoint *sweep_run(Sweep *sweep, void (*progress)(int done, int count));

// For any parameter before PARAMETER_PERMITS.
const char *sweep_parameter_word(Parameter parameter);

// core, keepalive, or the resource's name.
const char *sweep_parameter_name(const Sweep *sweep);

// The pool's first load, or else the scenario's. NULL if there is none.
const Statement *sweep_leading_load(const Sweep *sweep);

static inline const PoolSpec *sweep_pool(const Sweep *sweep)
{
    return &sweep->scenario->pools[sweep->pool];
}

static inline bool sweep_varies_time(const Sweep *sweep)
{
    return sweep->parameter == PARAMETER_KEEP_ALIVE || sweep->parameter == PARAMETER_STARTUP;
}

static inline SweepPoint *sweep_point(const Sweep *sweep, int index)
{
    return &g_array_index(sweep->points, SweepPoint, index);
}

static inline int sweep_count(const Sweep *sweep)
{
    return (int)sweep->points->len;
}

// The first point whose throughput is within 1% of the best. A run that deadlocked or ran out of
// memory counts as having none.
int sweep_plateau(const Sweep *sweep);

// Whether the points lie on a curve, which choices do not.
static inline bool sweep_is_curve(const Sweep *sweep)
{
    return !sweep->has_choices && sweep_count(sweep) > 1;
}

// Whether throughput rises up to the plateau, and then stops rising.
bool sweep_levels_off(const Sweep *sweep);

// The value to recommend: the first on the plateau whose run has no flaw. NULL if there is none, or
// if the sweep does not show where the plateau begins.
const SweepPoint *sweep_knee(const Sweep *sweep);

// What the rules of thumb say about the number of threads. Each is NAN if it does not apply.
typedef struct {
    TaskProfile task;
    int cpus;
    double arrivals;
    double to_fill_processors;
    ResourceSpec resource; // the one that is used up first
    double to_use_up_resource;
    double to_keep_up; // Little's law
} Sizing;

Sizing sweep_sizing(const Sweep *sweep);
