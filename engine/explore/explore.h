// Searches every interleaving of a scenario, on the same executor that the screen animates.
//
// Any thread that can run may take the next step, the earliest timer may fire at any step, and a
// new worker may take any place in the set. The search is breadth-first, so what it finds first is
// short. It works in slices, so that a caller can show progress or give up.
#pragma once

#include "engine/driver/move_log.h"
#include "engine/explore/property.h"

enum { EXPLORE_TASK_LIMIT = 64, EXPLORE_OUTCOME_LIMIT = 200, EXPLORE_MEMORY_MB = 400 };

typedef struct Explorer Explorer;

// Something to reach, in place of the properties, by a learner's moves: new workers keep their
// usual place in the set. A watcher is the caller's own fold.
typedef struct {
    const void *watcher; // as it stands where the search starts; NULL for no goal
    void *(*copy)(const void *watcher);
    void (*free)(void *watcher);
    // Folds in a step, and says whether the goal is now reached.
    bool (*apply)(void *watcher, const Event *event);
    // Optional: what the watcher remembers that the pool and the tasks' fates do not show.
    uint64_t (*memory)(void *watcher);
    // Optional: it has come to the state of this name, perhaps not for the first time, or with 0 to
    // the goal. The search then goes on past the goal, and leaves only the states that get false.
    bool (*arrive)(void *watcher, uint64_t state);
    size_t weight; // of a copy, in bytes
} ExploreGoal;

typedef enum {
    PRUNE_FULLY,
    PRUNE_GENTLY, // threads may switch at every step, and none stands in for another
    PRUNE_NOTHING // nor does any thread ever forget a step; for checking the other two
} Pruning;

typedef struct {
    PropertySet allowed;   // the search goes on past these
    size_t memory_limit;   // bytes; 0 for EXPLORE_MEMORY_MB
    const MoveLog *from;   // moves to make first, or NULL; they open every way that is found
    StepNumber from_steps; // how many of them
    ExploreGoal goal;
    Pruning pruning;
    Observer observer; // is told of every step that is tried
} ExploreOptions;

typedef enum {
    EXPLORE_SEARCHING,
    EXPLORE_COMPLETE, // every state was seen: no violation, or no way to the goal
    EXPLORE_FOUND,    // a violation, or the goal
    EXPLORE_OUT_OF_MEMORY,
    EXPLORE_TOO_LARGE, // too many tasks or threads to keep copies of
} ExploreStatus;

typedef struct {
    ExploreStatus status;
    Property property; // that was violated
    uint64_t states;
    uint64_t waiting;  // seen, but not yet searched from
    size_t bytes;      // the most that it has held
    PropertySet seen;  // allowed properties that were violated on the way
    int outcome_count; // distinct ways to end; only the first EXPLORE_OUTCOME_LIMIT have their
                       // moves
} ExploreProgress;

// False and a problem if one of the scenario's pools is not of a kind that can be searched.
bool explorer_accepts(const Scenario *scenario, Problem *problem);

// The scenario's own schedule is ignored.
Explorer *explorer_new(const Scenario *scenario, ExploreOptions options);
void explorer_free(Explorer *explorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explorer, explorer_free)

// Searches on from up to that many states.
ExploreProgress explorer_work(Explorer *explorer, uint64_t states);

// The way to what was found, and to an outcome. Free them with move_log_free.
MoveLog *explorer_found(Explorer *explorer);
MoveLog *explorer_outcome(Explorer *explorer, int index);

// Equal for two outcomes that differ only by which of two identical callers did what.
uint64_t explorer_outcome_key(const Explorer *explorer, int index);
