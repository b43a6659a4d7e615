// What `poolscope compare` prints: a column for each scenario.
#pragma once

#include "engine/metrics/diagnosis.h"
#include "engine/scenario/scenario.h"

typedef struct {
    char *name;
    Scenario *scenario;
    Figures figures;
    Diagnosis diagnosis;
    Ending ending;
    Problem problem;
} ComparedRun;

void comparison_print_text(const ComparedRun *runs, int count);
void comparison_print_json(const ComparedRun *runs, int count);
void comparison_print_csv(const ComparedRun *runs, int count);
