// Loads the scenario that a command line names.
#pragma once

#include "engine/scenario/scenario.h"
#include "tui/cli/command.h"

#define SEED_OPTION                                                                        \
    {                                                                                      \
        .name = "seed", .value = "N", .help = N_("Seed for random durations and arrivals") \
    }
#define SCHEDULE_OPTION                                                          \
    {                                                                            \
        .name = "schedule", .value = "S",                                        \
        .help = N_("Moves to make first, as explore prints them, or \"random\"") \
    }

// `path` is a file, "-", or the name of a built-in example. --jdk is applied, and so are the two
// options above if the command has them. NULL once the reason is printed.
Scenario *cli_load_scenario(const char *path, const Arguments *arguments);

// Prints a problem that running showed. One in --schedule is not blamed on the file.
ExitStatus cli_run_problem(const char *path, const Problem *problem);

// False and a problem if the file is a recording of a JVM.
bool cli_check_not_recording(const char *path, Problem *problem);

// False once the reason is printed, if an option that only a scenario can follow is given.
bool cli_check_recording_options(const Arguments *arguments);
