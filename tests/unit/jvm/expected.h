// What must be said of the programs in tests/jvm/programs, whether they run now or were recorded.
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    const char *program;
    int exit_status;      // 143 for one that never ends by itself
    const char *pools;    // "orders TERMINATED, …"
    const char *outcomes; // each task's, with its line: "completed:11 …"
    const char *findings; // "at-max Overload.java:11, …"
    const char *output;
    const char *note; // a part of the only one, or NULL
} Expected;

enum { STOPPED = 143 };

// The last has no program.
extern const Expected expected_runs[];

void assert_report_is(const char *json, const Expected *expected);
