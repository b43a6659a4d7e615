// The words of the condition language. Each row of these tables is a phrase and the function that
// gives its value, so a new figure or test is one row. docs/writing-lessons.md lists them.
#pragma once

#include "lessons/conditions/run_record.h"

typedef enum { UNIT_TRUTH, UNIT_NUMBER, UNIT_TIME, UNIT_STATE } Unit;

// What follows the phrase.
typedef enum {
    OBJECT_NONE,
    OBJECT_TASK,     // 3, #3, task 3 or task "mail"
    OBJECT_THREAD,   // w1
    OBJECT_RESOURCE, // db
    OBJECT_LOCAL,    // user, the key of a ThreadLocal
    OBJECT_FINDING,  // queue-grows
    OBJECT_SITE,     // get-task.cas
    OBJECT_STEP,     // get-task.cas [lost] [for task 3]
} ObjectKind;

typedef struct {
    const RunRecord *record;
    uint32_t subject; // a TaskId, a ThreadId or a PoolId
    uint32_t object;  // as its ObjectKind says, or else the row's constant
    Result result;    // of a step; RESULT_COUNT for any
    TaskId task;      // of a step; 0 for any
} Query;

// What is certain of a trait's later values. outlook.h reasons from these.
enum {
    TREND_RISES = 1 << 0,       // it never falls; a truth stays true
    TREND_SET_ONCE = 1 << 1,    // a figure keeps the first value that it has
    TREND_WITH_TASK = 1 << 2,   // it is final once its task has a fate and does not run
    TREND_WITH_POOL = 1 << 3,   // it is final once the pool has terminated and no task is left
    TREND_WITH_THREAD = 1 << 4, // it is false for good once its thread is gone
};

typedef struct {
    const char *phrase;
    double (*value)(const Query *query); // NAN while there is none, which no comparison accepts
    Unit unit;
    ObjectKind object;
    uint32_t constant;
    unsigned trends;
} Trait;

// Each ends with an empty row.
extern const Trait pool_traits[];   // workers
extern const Trait task_traits[];   // task 7 is rejected
extern const Trait thread_traits[]; // w1 is idle

// Whether it counts over the whole run, so that a pool's name before it would mislead.
bool trait_counts_all_pools(const Trait *trait);

// Whether it only says when: "settled", "all waiting", "at rest", "end" or "time".
bool trait_tells_when(const Trait *trait);

enum { THREAD_TRAIT_AT }; // the row that a site on its own stands for
