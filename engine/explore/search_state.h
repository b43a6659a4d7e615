// The one run on which the explorer tries its moves, with all that it knows about that run.
#pragma once

#include "engine/explore/monitor.h"
#include "engine/explore/reduction.h"

enum { EXPLORE_THREAD_LIMIT = 32 };

typedef struct StackImage StackImage;

// What the explorer knows of a thread beyond what the runtime does.
typedef struct {
    Thread *thread;
    ThreadId id;
    ThreadId building; // the worker that it has made and not yet started
    uint64_t history;  // for the searches in which identity alone is not enough
    StackImage *stack; // NULL if it has changed since the last snapshot
} ThreadRecord;

typedef struct {
    ExploredRun explored;
    Monitor monitor;
    int thread_count;
    ThreadRecord threads[EXPLORE_THREAD_LIMIT];
    size_t bytes; // in all its snapshots
} SearchState;

// The run must be a new one that keeps snapshots. It stays the caller's.
void search_state_start(SearchState *search, const Scenario *scenario, const Run *run);
void search_state_clear(SearchState *search);

// Brings the records up to date with the threads that are alive. False if the run has outgrown what
// can be copied.
bool search_state_update(SearchState *search);

// NULL if that thread has ended.
ThreadRecord *search_state_thread(SearchState *search, ThreadId id);

// Tells the monitor and the thread's record of a step.
PropertySet search_state_follow(SearchState *search, const Reduction *reduction,
                                const Event *event);
