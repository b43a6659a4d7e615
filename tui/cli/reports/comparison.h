// What `poolscope compare` prints: the scenarios' figures side by side.
#pragma once

#include "engine/advice/advice.h"

typedef struct {
    char *name;
    Scenario *scenario;
    RunMetrics *metrics; // which the evidence refers to
    Figures figures;     // of the first pool
    Diagnosis diagnosis;
    Advice *advice; // worked out only for JSON
    Ending ending;
    Problem problem;
} ComparedRun;

void comparison_print_text(const ComparedRun *runs, int count);
void comparison_print_json(const ComparedRun *runs, int count);
void comparison_print_csv(const ComparedRun *runs, int count);
