// The result of a run in one line, the form in which ours and the JDK's are compared and stored.
// Free strings with g_free.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define CASES_FOLDER "tests/jdk/cases"
#define PROGRAMS_FOLDER "tests/jdk/programs"

// Each holds more than the one before. IN_FULL adds pools, names, runs, hooks and the horizon.
typedef enum { WITHOUT_TIMES, WITH_TIMES, IN_FULL } Detail;

// From the text of `run --json`. NULL if that is not JSON.
char *answer_from_json(const char *text, Detail detail);

// The JDK's answer to NAME.pool, from NAME.json beside it.
char *answer_stored(const char *path, Detail detail);

// The stored answers of one JDK, in full: a scenario and its answer in each row.
typedef struct {
    char *scenario;
    char *answer;
} StoredAnswer;

GArray *answers_stored_for(int jdk);

// What `poolscope COMMAND FILE OPTIONS` prints for a scenario, or NULL if it fails.
char *answer_output(const char *command, const char *scenario, const char *options);

// Our answer on the model, or NULL if the program gives none.
char *answer_of_model(const char *scenario, Detail detail);

// The same, in full, as that version of the JDK.
char *answer_of_model_as(const char *scenario, int jdk);

// The first part in which they differ, or NULL if they agree.
char *answer_difference(const char *expected, const char *actual);

// The .pool files of a folder, sorted, as paths. Ends the program if there are none.
GPtrArray *answer_scenario_files(const char *folder);

// Ends the program if the file cannot be read.
char *answer_read_file(const char *path);
