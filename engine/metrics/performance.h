// How a finished run went for one pool, in a few numbers by which two runs can be compared.
#pragma once

#include "engine/metrics/diagnosis.h"

// What rules a run out as a model to follow, the worst last.
typedef enum {
    FLAW_NONE,
    FLAW_LOSES_TASKS,
    FLAW_DEADLOCK, // tasks that have begun wait for ever
    FLAW_OUT_OF_MEMORY,
} Flaw;

// The processors or the resource that set the pace. With no permits, there was none.
typedef struct {
    int resource; // or RESOURCE_CPUS
    int permits;
    double utilisation;
    bool only_at_peaks;
} Bottleneck;

typedef struct {
    Figures figures;
    FindingSet findings;
    Flaw flaw;
    int64_t lost;  // rejected, discarded, drained or never finished
    int64_t stuck; // never finished, unless the program chose to exit
    TaskProfile task;
    double held_up; // a started task's mean wait for processors and permits, in nanoseconds
    double delay;   // that, and its wait to start
    Bottleneck bottleneck;
} Performance;

Performance performance_of(const Metrics *metrics);

// As in JSON: deadlock, loses-tasks. NULL for none.
const char *flaw_name(Flaw flaw);
