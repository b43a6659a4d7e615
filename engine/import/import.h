// Reads what people have at hand (Java code, Spring Boot settings, a log with a rejection) and
// gives a scenario's lines for each pool in it.
//
// An option is read only when all that bears on it is understood. Any other is unknown: a stand-in
// takes its place, a note says why, and nothing is concluded from it.
#pragma once

#include "engine/scenario/scenario.h"

typedef enum { IMPORT_CODE, IMPORT_PROPERTIES, IMPORT_LOG } ImportKind;

// A set of the options of a `pool` line.
typedef enum {
    OPT_CORE = 1 << 0,
    OPT_MAX = 1 << 1,
    OPT_KEEP_ALIVE = 1 << 2,
    OPT_QUEUE = 1 << 3,
    OPT_POLICY = 1 << 4,
    OPT_CORE_TIMEOUT = 1 << 5,
    OPT_NAME = 1 << 6,
    OPT_DAEMON = 1 << 7,
    OPT_PARALLELISM = 1 << 8,
    OPT_ASYNC = 1 << 9,
    OPT_KEEP_DELAYED = 1 << 10,
    OPT_KEEP_PERIODIC = 1 << 11,
    OPT_REMOVE_ON_CANCEL = 1 << 12,

    OPT_FACTORY = OPT_NAME | OPT_DAEMON,
    OPT_THREAD_POOL = OPT_PARALLELISM - 1,
    OPT_SCHEDULING = OPT_KEEP_DELAYED | OPT_KEEP_PERIODIC | OPT_REMOVE_ON_CANCEL,
} PoolOptions;

// In the order in which they are shown.
typedef enum {
    NOTE_VERDICT,
    NOTE_STAND_INS, // which options are unknown
    NOTE_UNKNOWN,   // why one is
    NOTE_FACT,
    NOTE_CAUSE, // a less likely one than the verdict's
    NOTE_ASSUMED,
    NOTE_REMEDY, // its code is Java, or a framework's settings
    NOTE_LINE,   // its code is the scenario's next line
} NoteKind;

typedef struct {
    NoteKind kind;
    Problem says; // untranslated; a line need have no message
    char *code;
} Note;

typedef struct {
    ImportKind kind;
    char *label;     // a piece of the text that tells it from the others
    Problem refusal; // why it gives no scenario, if it gives none
    PoolSpec spec;
    PoolOptions unknown;
    GArray *notes;
    struct {
        char line[160];  // the first periodic task whose times were read, or empty
        Nanos length;    // of a run that shows it
        bool has_unread; // a periodic task whose times were not read, as a note says
    } periodic;
} ImportedPool;

enum { IMPORT_POOL_LIMIT = 100 };

typedef struct {
    GPtrArray *pools; // at least one; those with a refusal come last
    bool has_more;    // pools than IMPORT_POOL_LIMIT
} Import;

// NULL and a problem if there is no pool. The bytes may be in any encoding that extends ASCII.
Import *import_read(const char *bytes, size_t size, Problem *problem);

// The same for a file, or "-". It may be compressed with gzip, and a log may be of any size.
Import *import_read_file(const char *path, Problem *problem);

// From 1. NULL and a problem if there is no such pool, or it has a refusal.
const ImportedPool *import_pick(const Import *import, int number, Problem *problem);

// The names of the options in a `pool` line. Free with g_strfreev.
char **import_option_names(PoolOptions options);

// Whether the text has a `pool` line, and so is meant as a scenario, even if it is a wrong one.
bool import_is_needless(const char *text);

void import_free(Import *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Import, import_free)
