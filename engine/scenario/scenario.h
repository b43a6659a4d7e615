// A parsed scenario: how a pool is built and what is done to it. docs/scenarios.md is the language.
//
// Runs only read it, so any number may share one. To vary it, edit a copy.
#pragma once

#include "engine/trace/header.h"

enum {
    SCENARIO_VERSION = 2,
    DEFAULT_PROCESSORS = 8, // for the parallelism or the carriers, where `cpus` is not given
    // A saved run is a scenario with a `version` and a schedule, and may be far larger than others.
    SAVED_RUN_SIZE_LIMIT = 256 << 20,
};

// In the order that they are offered.
typedef enum {
    STATEMENT_POOL,
    STATEMENT_EXECUTE,
    STATEMENT_SUBMIT,
    STATEMENT_BURST,
    STATEMENT_LOAD,
    STATEMENT_WAIT,
    STATEMENT_STATS,
    STATEMENT_SHUTDOWN,
    STATEMENT_SHUTDOWN_NOW,
    STATEMENT_AWAIT,
    STATEMENT_SET,
    STATEMENT_GET,
    STATEMENT_CANCEL,
    STATEMENT_REMOVE,
    STATEMENT_PURGE,
    STATEMENT_PRESTART,
    STATEMENT_PRESTART_ALL,
    STATEMENT_DELAY,
    STATEMENT_AT_FIXED_RATE,
    STATEMENT_WITH_FIXED_DELAY,
    STATEMENT_ASYNC,
    STATEMENT_THEN,
    STATEMENT_THEN_ASYNC,
    STATEMENT_INVOKE_ALL,
    STATEMENT_CLOSE,
    STATEMENT_STORE,
    STATEMENT_READ,
    STATEMENT_CLEAR,
    STATEMENT_THREAD,
    STATEMENT_EXIT,
    STATEMENT_ON_EXIT,
    STATEMENT_SCHEDULE,
    STATEMENT_END,
    STATEMENT_RESOURCE,
    STATEMENT_GUARD,
    STATEMENT_CPUS,
    STATEMENT_MEMORY,
    STATEMENT_AUTOTUNE,
    STATEMENT_INHERITABLE,
    STATEMENT_HORIZON,
    STATEMENT_OPEN_ENDED,
    STATEMENT_JDK,
    STATEMENT_SEED,
    STATEMENT_VERSION,
    STATEMENT_KIND_COUNT
} StatementKind;

typedef struct {
    StatementKind kind;
    uint32_t number;  // from 1; what events call it
    Place place;      // line 0 if the learner typed it
    const char *text; // tidied, without its comment
    PoolId pool;
    int count; // copies; for a load, which of the scenario's loads it is
    const Body *body;
    Duration duration; // a wait, a time-out, a keep-alive, a period, or a load's gaps
    Duration delay;    // before a scheduled task's first run
    Duration lasts;    // of a load
    Setting setting;
    int value;          // for a thread factory, whether it makes daemons
    const char *prefix; // of that factory's threads; may be empty
    PolicySpec policy;
    LocalAccess local;
    TaskId task;      // that it names by number
    GQuark task_name; // or by name
    ThreadId thread;  // that it starts: a block's, or a load's own

    // The learner names a task by its number. A script counts only its own, so that it means the
    // same task whatever the learner adds.
    bool is_action;
    bool is_skipped_by_script; // its tasks, and their children
} Statement;

// A load stands in two scripts: the one that starts its thread, and that thread's own.
static inline bool statement_starts_thread(const Statement *statement, ThreadId runner)
{
    return statement->thread && statement->thread != runner;
}

static inline bool statement_names_task(const Statement *statement)
{
    return statement->task || statement->task_name;
}

static inline Repeat statement_repeat(const Statement *statement)
{
    if (statement->kind == STATEMENT_AT_FIXED_RATE)
        return REPEAT_AT_RATE;
    return statement->kind == STATEMENT_WITH_FIXED_DELAY ? REPEAT_WITH_DELAY : REPEAT_NEVER;
}

// What a statement looks a task up by. Either the number or the name is 0.
static inline uint32_t task_key(TaskId number, GQuark name, bool is_for_action)
{
    return (name ? TASK_LIMIT + 1 + name : number) << 1 | is_for_action;
}

static inline uint32_t statement_task_key(const Statement *statement)
{
    return task_key(statement->task, statement->task_name, statement->is_action);
}

// What one calling thread runs.
typedef struct {
    ThreadId thread;
    bool is_exit_hook;
    GPtrArray *statements; // of const Statement
} Script;

// A script that ends in `exit` has finished before it, although it may never get past it. NULL if
// it ends otherwise.
const Statement *script_final_exit(const Script *script);

// What scenario_text() may have to write anew.
typedef enum { LINE_KEPT, LINE_POOL, LINE_GUARD, LINE_SEED, LINE_JDK, LINE_SCHEDULE } LineRole;

// The text that a scenario was read from, and what it said before any edit.
typedef struct {
    const char *text;    // decoded, with its comments
    const char *summary; // the comment that opens it, or empty
    int first_line;
    GByteArray *line_roles;        // a LineRole for each line
    const char *pools[POOL_LIMIT]; // as pool_spec_text() has them
    int pool_lines[POOL_LIMIT];    // for the common pool, where it is first used
    bool is_sized_by_cpus[POOL_LIMIT];
    GuardSet guards_off;
    uint64_t seed;
    Jdk jdk; // 0 if it states none
} ScenarioSource;

typedef struct {
    ScenarioSource source;

    PoolSpec pools[POOL_LIMIT];
    int pool_count;
    GuardSet guards_off;
    ResourceSpec resources[RESOURCE_LIMIT];
    int resource_count;
    LocalSpec locals[LOCAL_LIMIT];
    int local_count;
    int cpus;      // 0 for no limit; change it with scenario_set_cpus()
    Jdk jdk;       // change it with scenario_set_jdk()
    Nanos horizon; // FOREVER unless it states one
    MemorySpec memory;
    AutotuneSpec autotune; // of the first pool
    uint64_t seed;         // 1 unless a `seed` line, or the caller, sets it
    GArray *schedule;      // of ScheduleEntry; NULL for the default one

    int load_count;
    int nesting; // of its deepest body
    bool has_task_names;
    bool has_stages, has_periodic;
    bool may_exit;      // a statement exits, or adds a shutdown hook
    bool sets_daemon;   // a statement asks for daemon threads
    bool is_open_ended; // the program goes on after its scripts

    ThreadNames threads;
    GPtrArray *scripts;    // of Script, main first
    GPtrArray *statements; // of Statement; see scenario_statement()
    GPtrArray *bodies;     // of Body
    GArray *task_keys;     // sorted: the task_key() of each statement that names a task
    GPtrArray *storage;    // strings and bodies, which copies and headers share
} Scenario;

// NULL and a problem if the text is wrong.
Scenario *scenario_parse(const char *bytes, size_t size, Problem *problem);

// The same for a string, and for a file or "-".
Scenario *scenario_parse_text(const char *text, Problem *problem);
Scenario *scenario_read(const char *path, Problem *problem);

// The same for text within a larger file, whose line numbers it keeps.
Scenario *scenario_parse_from(const char *bytes, size_t size, int first_line, Problem *problem);

// For file_read_up_to(): the limit on a file that begins so.
size_t scenario_size_limit(const char *bytes, size_t size);

// Its settings and statements are its own, to edit.
Scenario *scenario_copy(const Scenario *scenario);

// A copy with these guards and no schedule, and with this pool in place of the one of its name, or
// else of the first. NULL and a problem if the statements need another kind of pool.
Scenario *scenario_with(const Scenario *scenario, const PoolSpec *pool, GuardSet guards_off,
                        Problem *problem);

// Also resizes the pools whose size depends on the number of processors.
void scenario_set_cpus(Scenario *scenario, int cpus);

// False and a problem, with nothing changed, if the scenario needs a later version.
bool scenario_set_jdk(Scenario *scenario, Jdk jdk, Problem *problem);

// Unless the scenario states its own: that version, or the first after it that can run the
// scenario.
void scenario_prefer_jdk(Scenario *scenario, Jdk jdk);

void scenario_free(Scenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenario, scenario_free)

// One more statement, as a learner types it, for MOVE_ACT. Declarations and blocks are refused.
const Statement *scenario_parse_action(Scenario *scenario, const char *line, Problem *problem);

// Replaces the schedule with one in its one-line form: moves with `;` between them, or "random".
bool scenario_set_schedule(Scenario *scenario, const char *text, Problem *problem);
void scenario_drop_schedule(Scenario *scenario);

// Call it after changing which task a statement names.
void scenario_list_task_keys(Scenario *scenario);

// Whether the JVM's end matters: it has daemon threads, hooks or an exit.
bool scenario_watches_jvm(const Scenario *scenario);

// Whether a statement of a script names a task.
bool scenario_script_names_tasks(const Scenario *scenario);

// NULL for number 0.
const Statement *scenario_statement(const Scenario *scenario, uint32_t number);

static inline const Script *scenario_script(const Scenario *scenario, ThreadId thread)
{
    return scenario->scripts->pdata[thread_number(thread)];
}

static inline Place scenario_pool_place(const Scenario *scenario)
{
    return (Place){scenario->source.pool_lines[0], 1};
}

// Random draws that are not for a task's own actions.
typedef enum { DRAW_STATEMENT = 1, DRAW_GAP, DRAW_STARTUP, DRAW_SERVICE } DrawPurpose;

static inline uint64_t draw_key(DrawPurpose purpose, uint32_t which, uint64_t turn)
{
    return (uint64_t)purpose << 60 ^ (uint64_t)which << 32 ^ turn;
}

// The statement's duration, as it is drawn in every run of the scenario.
Nanos statement_duration(const Scenario *scenario, const Statement *statement);

// The same for a scheduled task's first delay.
Nanos statement_delay(const Scenario *scenario, const Statement *statement);

// The language's words, for completion. Each list ends with NULL.
typedef enum { WORDS_STATEMENTS, WORDS_ACTIONS, WORDS_SETTINGS, WORDS_POLICIES } WordList;
const char **scenario_words(WordList list); // free the array with g_free
