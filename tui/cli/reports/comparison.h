// What `poolscope compare` prints: a column for each scenario.
#pragma once

#include "engine/metrics/diagnosis.h"

typedef struct {
    char *name;
    Scenario *scenario;
    Figures figures;
    Diagnosis diagnosis;
    Ending ending;
    Problem problem;
} Contender;

void comparison_print_text(const Contender *contenders, int count);
void comparison_print_json(const Contender *contenders, int count);
void comparison_print_csv(const Contender *contenders, int count);
