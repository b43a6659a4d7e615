// What `poolscope run` prints about a finished run.
#pragma once

#include "engine/advice/advice.h"
#include "engine/interpreter/run.h"
#include "engine/recording/recording.h"
#include "engine/view/ledger.h"
#include "engine/view/task_names.h"

#include <stdio.h>

enum { REPORT_WIDTH = 79 };

typedef struct {
    const TraceHeader *header;
    const Ledger *ledger; // without rows, the tasks are left out
    const TaskNames *task_names;
    RunSummary summary;
    const RunMetrics *metrics;
    Figures figures; // of the first pool
    Diagnosis diagnosis;
    const Advice *advice; // CSV needs none

    // Of a real JVM, and otherwise NULL.
    const RecordingState *recorded;
    FILE *output; // all that it printed, for JSON
} Report;

void report_print_text(const Report *report);
void report_print_json(const Report *report);
// A row for each task or, without those, one row of figures.
void report_print_csv(const Report *report);

// Parts of the readable report, which other commands print too.
void report_print_figures(const Figures *figures);
void report_print_diagnosis(const Diagnosis *diagnosis, const Advice *advice);
// Wraps the text, with its further lines indented as far as `lead` reaches.
void report_print_paragraph(const char *lead, const char *text);

// Part of the JSON report: a comma, and the member "tasks".
void report_print_json_tasks(const Report *report);

// One line of --trace.
void report_print_step(const TraceHeader *header, StepNumber step, const Event *event);

// "beforeExecute", "afterExecute" or "terminated", for an event in the ledger's hooks.
const char *report_hook_name(const Event *event);
