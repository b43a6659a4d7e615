// The order of the program that is shown on screen, worked out from a trace's header.
//
// The program is a list of parts, most of which are one statement. passage.h writes a part's lines
// when they are wanted, so a long scenario costs only this list.
#pragma once

#include "engine/export/identifier.h"

typedef enum ONE_BYTE {
    PART_POOLS,
    PART_SETUP, // what follows the constructors; it may have no lines
    PART_STATEMENT,
    PART_OPENER, // of a thread or a shutdown hook
    PART_CLOSER,
} PartKind;

enum { UNKNOWN_POOL = -1 }; // only a run shows which

typedef struct {
    PartKind kind;
    int pool;             // that it calls, or UNKNOWN_POOL
    const char *variable; // that keeps its task, or NULL
    const char *counter;  // of its task's runs, if an action depends on them
    int owner;            // the part whose variable holds the task that this one names, or 0
    int script;           // the thread in whose block it stands, by number; 0 for main
    uint32_t statement;   // or 0
    // A loop is cut into several parts where one of its tasks needs a variable.
    int first_copy, copies;
    TaskId first_task; // 0 unless its tasks are sure to be numbered in a row from here
} Part;

typedef struct {
    int opener, closer; // parts; both 0 for main and for a load
    int hook;           // from 1; 0 for any other thread
    bool needs_try;     // it calls a method with a checked exception
} ThreadBlock;

// What the scripts do with a pool.
typedef struct {
    const char *variable;
    bool is_called; // for more than running stages
    bool is_tuned;  // with what only a ThreadPoolExecutor has
    bool is_printed;
} PoolUse;

typedef struct {
    const TraceHeader *header;
    GArray *parts; // those of the scripts, in order, and then one for each typed statement
    int scripted;
    ThreadBlock *blocks;    // by script
    GArray *statement_part; // of int, by statement
    GHashTable *named;      // the part that declares each task's variable
    GHashTable *makers;     // by the name of a task, what makes those of that name
    Identifiers *identifiers;
    PoolUse pools[POOL_LIMIT];
    const char *locals[LOCAL_LIMIT]; // the variables of the ThreadLocals
    uint32_t declared_locals;        // a bit for each that the scripts use
    bool has_block_policy;
    bool names_default_policy;   // a caller may set this, to have AbortPolicy written out
    bool abridges_block_handler; // likewise: a comment stands for its declaration
    int first_typed_tasks; // the first typed part that makes tasks and shifts their numbers, or 0
} Outline;

// The header must outlive it.
Outline *outline_new(const TraceHeader *header);
void outline_free(Outline *outline);

// Takes in the statements that the header has gained.
void outline_update(Outline *outline);

static inline const Part *outline_part(const Outline *outline, int part)
{
    return &g_array_index(outline->parts, Part, part);
}

// The part that holds that copy of a statement, or -1 if it has no Java.
int outline_part_of(const Outline *outline, uint32_t statement, int copy);

static inline bool operation_makes_stage(Operation operation)
{
    return operation == OPERATION_RUN_ASYNC || operation == OPERATION_THEN_RUN ||
           operation == OPERATION_THEN_RUN_ASYNC;
}
