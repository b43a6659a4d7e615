// What the program has done, beyond what the view keeps: who made each task, how it went, what was
// printed and what was typed.
//
// So that a jump costs the same in any run, it reads only a window of the trace, which begins one
// or two HISTORY_STEPS before the cursor, and the last few steps that each calling thread took
// before that. Everything carries its step, so the cursor can move within the window for nothing.
#pragma once

#include "engine/export/outline.h"
#include "engine/session/session.h"

enum { HISTORY_STEPS = 1 << 14, CALLERS_FOLLOWED = 64 };

// What toString() would say.
typedef struct {
    RunState state;
    int size, active, queued, completed;
} PoolFigures;

// Steps are 0 until they happen.
typedef struct {
    TaskId id, parent;
    TaskId source; // of a stage that follows another
    int part, body;
    StepNumber offered, placed, started, ended;
    StepNumber attached, fired; // a stage waits for its source between these
    int failure;                // its own, or that of a child or source, which it passes on; from 1
    Fate fate;
    PoolId pool;
    StageKind stage;
    StageKind began_with; // the latest stage of its chain that went to a pool
    bool has_future;
    bool is_joined; // by its parent
} TaskNote;

// An exception, where it was first thrown.
typedef struct {
    StepNumber step;
    Thrown thrown;
    TaskNote task;     // that threw, was rejected or was cancelled
    PolicyKind policy; // that rejected it
    bool is_from_hook; // afterExecute() threw it
    bool has_figures;
    PoolFigures figures; // less the history's `base`
} Failure;

typedef struct {
    StepNumber step;
    int failure; // from 1, or 0
} Printout;

typedef struct {
    StepNumber step;
    ThreadId thread;
    int part;
} Typed;

typedef struct {
    StepNumber step;
    uint32_t statement;
    uint32_t first_worker; // 0 until it makes one
} FactoryChange;

typedef struct {
    const Outline *outline;
    unsigned generation; // counts the fresh starts

    StepNumber start, end; // it has read the steps after `start`, up to `end`
    StepNumber oldest;     // that it refers to
    Event last;            // at `end`
    unsigned edits;
    uint64_t old_callers; // a hash of the threads that were followed back

    GArray *tasks, *failures, *printouts, *typed, *factories; // each in order
    GHashTable *batches;                                      // see history_batch()
    GHashTable *dying;            // the failure that each worker will leave uncaught
    PoolFigures base[POOL_LIMIT]; // at `start`
    PoolFigures since[POOL_LIMIT];
} History;

History *history_new(const Outline *outline);
void history_free(History *history);

// Brings it up to the cursor.
void history_follow(History *history, const Session *session);

// What a step that starts or ends a task tells of one that was made before the window.
TaskNote history_unseen_task(const Outline *outline, const Event *run);

// NULL if it is not known.
TaskNote *history_task(const History *history, TaskId task);
const Failure *history_failure(const History *history, int number);

typedef struct {
    const TaskId *tasks;
    int count;
} Batch;

// The tasks that a part has made from one of its lambdas. For a statement that is cut into several
// parts, WHOLE_STATEMENT with the first part gives those of all.
enum { WHOLE_STATEMENT = 0 };
Batch history_batch(const History *history, int part, int body, const View *view);

// How many items of one of the arrays had come by that step. Each item begins with its step.
int history_count(GArray *items, StepNumber step);

// These two are for the history's own files.
void history_note(History *history, const Session *session, StepNumber step);

// GLib's hash looks at the low half, which therefore depends on both.
static inline gint64 batch_key(int part, int body)
{
    return (gint64)part << 32 | ((guint32)part * 4099U + (guint32)body);
}

static inline bool thread_is_caller(ThreadId thread)
{
    return thread_role(thread) == THREAD_SCRIPT || thread_role(thread) == THREAD_LEARNER;
}

// The view lists them first.
int view_callers_followed(const View *view);
