// One run of a scenario, on the model or on live threads.
//
// Drive it a move at a time with run_move(), let it go with run_to_end(), or do one and then the
// other. Between calls no thread is running. On the model, scenario and moves fix the run. Use a
// run from one thread only.
#pragma once

#include "engine/pool/pool.h"
#include "engine/runtime/checkpoint.h"
#include "engine/scenario/scenario.h"

typedef struct Run Run;

typedef struct {
    bool live;
    double speed;     // of the live clock in run_to_end(); 0 means 1
    bool interactive; // keeps recent tasks, so that a learner's statements can name them
    bool snapshots;   // keeps all state in one block of memory, for the explorer
    int kept_tasks;   // it keeps the first so many, for the explorer to look at
} RunOptions;

typedef enum {
    MOVE_DEFAULT, // the default schedule's next step; live, whichever thread gets there first
    MOVE_THREAD,
    MOVE_TIMER,  // fires the earliest timer
    MOVE_RANDOM, // any thread or the timer, by the scenario's seed
    MOVE_ACT,    // starts a thread that runs a learner's statement
} MoveKind;

typedef struct {
    MoveKind kind;
    ThreadId thread;
    int place; // for a worker that joins the set: how many it goes ahead of
    const Statement *statement;
    Nanos at; // an action may first let the clock run on to here, if no step comes sooner
} Move;

typedef struct {
    PoolStats pool; // the first
    PoolStats pools[POOL_LIMIT];
    Nanos time;
    bool script_finished;
    bool jvm_exits;      // it has, or no thread is left that would keep it alive
    int threads_created; // by the first pool
    TaskId tasks_created;
    Ending ending;
    const Problem *problem; // with ENDING_PROBLEM
} RunSummary;

Run *run_new(const Scenario *scenario, RunOptions options);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

// Takes one step and reports it. False, with nothing changed, if the move is not possible.
bool run_move(Run *run, const Move *move, Event *event);

// Runs until nothing more can happen. The observer is called on a small stack, or on a live
// thread that holds the step mutex, so it only folds.
void run_to_end(Run *run, Observer observer);

typedef struct {
    Checkpoint *runtime; // the caller frees it
    Random random;
    Problem problem;
} RunCheckpoint;

// On the model only. `previous` may be NULL.
RunCheckpoint run_save(const Run *run, const RunCheckpoint *previous);
void run_restore(Run *run, const RunCheckpoint *checkpoint);

// Whether MOVE_ACT with this statement makes sense now.
bool run_check_action(Run *run, const Statement *statement, Problem *problem);

// Who can step, and when the next timer is due.
Runtime *run_runtime(const Run *run);

bool run_is_live(const Run *run);
RunSummary run_summary(const Run *run);

// The summary's problem alone, which is quicker.
const Problem *run_problem(const Run *run);
