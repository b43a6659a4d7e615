// One call of execute(), as the view follows it.
#pragma once

#include "engine/trace/event.h"

// The ways through execute().
typedef enum {
    BRANCH_CORE,
    BRANCH_QUEUE,
    BRANCH_EXTRA,
    BRANCH_REJECT,
    BRANCH_COUNT,
    BRANCH_UNDECIDED = BRANCH_COUNT
} Branch;

// One of execute()'s questions: workers against core, queue size against capacity, workers against
// max. `found` is the number before the task was counted.
typedef struct {
    bool asked;
    Result answer; // YES, NO, FULL or CLOSED
    int found;
    int limit;
} BranchTest;

typedef enum {
    REFUSED_SATURATED, // no room in the queue, and the workers at max
    REFUSED_SHUT_DOWN,
    REFUSED_NO_THREAD, // the factory returned null
} RefusalReason;

// One call of execute(), as far as it has come.
typedef struct {
    TaskId task; // 0 before the first call
    ThreadId caller;
    BranchTest tests[BRANCH_COUNT]; // a rejection's is never asked
    Branch at;                      // the question that it has reached
    Branch taken;                   // BRANCH_UNDECIDED until one has worked
    bool is_retry;                  // by a policy, for a task that was counted as rejected already
    RefusalReason reason;
    PolicyKind policy;
    StepNumber step; // its latest
} Call;
