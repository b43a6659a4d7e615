// The lab's results for other programs to read, as parts of JSON and CSV.
#pragma once

#include "engine/advice/advice.h"

#include <jansson.h>

enum { JSON_DUMP_FLAGS = JSON_COMPACT | JSON_REAL_PRECISION(15) };

// Whole numbers have no point, and NAN is null.
json_t *json_of_number(double number);
json_t *json_of_figures(const Figures *figures);
json_t *json_of_diagnosis(const Diagnosis *diagnosis, const Advice *advice);
// Java's OutOfMemoryError if the run ended in one, or NULL.
const char *error_of_ending(Ending ending, Jdk jdk);
// Prints it on one line, and takes it over.
void json_print(json_t *json);

// A field that stays text in a spreadsheet, whatever it holds.
void csv_print_text(const char *text);
void csv_print_number(double number);
// Columns of a row: the figures, and then the findings with spaces between them.
void csv_print_figure_names(void);
void csv_print_figures(const Figures *figures, FindingSet findings);
