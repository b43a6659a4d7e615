// A parsed scenario: how a pool is built and what is done to it. docs/scenarios.md is the language.
//
// Runs only read it, so any number may share one.
#pragma once

#include "engine/base/problem.h"
#include "engine/scenario/policy.h"
#include "engine/scenario/verbs.h"

#include <glib.h>

enum {
    SCENARIO_VERSION = 1,
    NESTING_LIMIT = 32,
    TASK_LIMIT = 20000000,
    RESOURCE_LIMIT = 64,
    RESOURCE_CPUS = RESOURCE_LIMIT, // the processors, where they are counted as a resource
    NAME_LIMIT = 24,
    DEFAULT_PROCESSORS = 8, // for the parallelism or the carriers, where `cpus` is not given
};

typedef enum {
    ACTION_SLEEP,
    ACTION_CPU,
    ACTION_THROW,
    ACTION_USE,
    ACTION_JOIN,
    ACTION_SHUTDOWN,
    ACTION_FORK, // a split is two of these at each level
    ACTION_KIND_COUNT
} ActionKind;

typedef struct Body Body;

typedef struct {
    ActionKind kind;
    Duration duration;
    int resource;
    const Body *child;
    int copies;  // of the child
    bool pinned; // it stands inside pinned(…)
} Action;

// What a task does.
struct Body {
    const char *text;
    int number; // from 1; what events call it
    uint32_t statement;
    int64_t tasks; // one run of it makes this many, itself included
    int length;
    Action actions[];
};

typedef struct Script Script;

typedef struct {
    StatementKind kind;
    uint32_t number;  // from 1; what events call it
    Place place;      // line 0 if the learner typed it
    const char *text; // tidied, without its comment
    int count;        // copies; for a load, which of the scenario's loads it is
    const Body *body;
    Duration duration; // a wait, a time-out, a keep-alive, or a load's gaps
    Duration lasts;    // of a load
    Setting setting;
    int value;          // for a thread factory, whether it makes daemons
    const char *prefix; // of that factory's threads; may be empty
    PolicySpec policy;
    TaskId task;
    const Script *script; // that a STATEMENT_THREAD starts: a block's, or a load's own
} Statement;

// What one calling thread runs.
struct Script {
    const char *name; // unique in the scenario
    ThreadId thread;
    bool is_exit_hook;
    GPtrArray *statements; // of const Statement
};

// A script that ends in `exit` has finished before it, although it may never get past it. NULL if
// it ends otherwise.
const Statement *script_final_exit(const Script *script);

typedef enum { PRESET_NONE, PRESET_FIXED, PRESET_CACHED, PRESET_SINGLE } PoolPreset;

typedef enum { EXECUTOR_THREAD_POOL, EXECUTOR_FORK_JOIN, EXECUTOR_VIRTUAL } ExecutorKind;
enum { EXECUTOR_COUNT = EXECUTOR_VIRTUAL + 1 };

// The `pool` line. For the other two executors, core and max are the parallelism or the number of
// carriers, and the rest is as for a fixed pool.
typedef struct {
    ExecutorKind executor;
    bool async;        // a ForkJoinPool's workers take their own oldest task first
    PoolPreset preset; // the Executors factory that it named; the fields below are filled in
    int core;
    int max;
    Duration keep_alive;
    QueueKind queue;
    int capacity;     // 0 for sync; UNBOUNDED for a bare linked
    bool grows_first; // eager(N), a linked queue
    PolicySpec policy;
    bool core_times_out;
    char name[NAME_LIMIT * 4 + 1]; // the threads' prefix, or empty
    bool daemon;
    Duration startup;
    int factory_limit; // threads that the factory makes before it returns null, or UNBOUNDED
    bool logs_hooks;
} PoolSpec;

// Gives the pool the factory of a `set name=… daemon=…`.
void pool_spec_set_factory(PoolSpec *pool, const Statement *set);

typedef struct {
    const char *name;
    int permits;
} ResourceSpec;

typedef struct {
    int64_t heap; // bytes; 0 for no limit
    int64_t task;
    int threads; // 0 for the runtime's own limit
} MemorySpec;

typedef struct {
    int least, most; // most is 0 without autotune
    Duration every;
} AutotuneSpec;

// Which lines scenario_text_with() writes anew.
typedef enum { LINE_KEPT, LINE_POOL, LINE_REWRITTEN } LineRole;

typedef struct Schedule Schedule;

typedef struct {
    char *source;   // the text, decoded, with its comments
    char *summary;  // the comment that opens it, or empty
    int first_line; // the number of the source's first line
    PoolSpec pool;
    int pool_line;
    GuardSet guards_off;
    ResourceSpec resources[RESOURCE_LIMIT];
    int resource_count;
    int cpus; // 0 for no limit
    MemorySpec memory;
    AutotuneSpec autotune;
    uint64_t seed;      // 1 unless a `seed` line, or the caller, sets it
    Schedule *schedule; // NULL for the default one
    int load_count;
    int nesting;              // of its deepest body
    bool watches_jvm;         // it has daemon threads, hooks or an exit, so the JVM's end matters
    GPtrArray *scripts;       // of Script, main first
    GHashTable *script_names; // in lower case
    GPtrArray *statements;    // of Statement; see scenario_statement()
    GPtrArray *bodies;        // of Body; see scenario_body()
    GArray *named_tasks;      // of TaskId, sorted: those that get, cancel and remove name
    GByteArray *line_roles;   // a LineRole for each line of the source
    GPtrArray *owned;
} Scenario;

// NULL and a problem if the text is wrong.
Scenario *scenario_parse(const char *bytes, size_t size, Problem *problem);
// The same for a string.
Scenario *scenario_parse_text(const char *text, Problem *problem);

// The same for text within a larger file, whose line numbers it keeps.
Scenario *scenario_parse_from(const char *bytes, size_t size, int first_line, Problem *problem);

bool scenario_has_exit_hook(const Scenario *scenario);

// The keep-alive that the pool starts with.
Nanos scenario_keep_alive(const Scenario *scenario);

// One more statement, as a learner types it, for MOVE_ACT. Declarations and blocks are refused.
const Statement *scenario_parse_action(Scenario *scenario, const char *line, Problem *problem);

// Replaces the schedule with one in its one-line form: moves with `;` between them, or "random".
bool scenario_set_schedule(Scenario *scenario, const char *text, Problem *problem);

void scenario_free(Scenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenario, scenario_free)

// NULL for number 0.
const Statement *scenario_statement(const Scenario *scenario, uint32_t number);

const Body *scenario_body(const Scenario *scenario, int number);

typedef struct {
    char text[NAME_LIMIT * 4 + 16];
} ThreadName;

// main, w3, closer, you, you2, retry.
ThreadName scenario_thread_name(const Scenario *scenario, ThreadId thread);

// 0 if no thread could have that name.
ThreadId scenario_thread_named(const Scenario *scenario, const char *name);

// The language's words, for completion. Each list ends with NULL.
typedef enum { WORDS_STATEMENTS, WORDS_ACTIONS, WORDS_SETTINGS, WORDS_POLICIES } WordList;
const char **scenario_words(WordList list); // free the array with g_free
