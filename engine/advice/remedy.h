// What the trials showed for one concern of one pool.
#pragma once

#include "engine/advice/change.h"
#include "engine/advice/effect.h"

typedef enum { LIMIT_NONE, LIMIT_PROCESSORS, LIMIT_RESOURCE, LIMIT_THREADS, LIMIT_HEAP } LimitKind;

// What no setting of the pool can get past.
typedef struct {
    LimitKind kind;
    const char *name;   // of a resource
    int64_t count;      // for the heap, of the tasks that it holds
    double utilisation; // of the processors or the resource
    bool only_at_peaks;
} Limit;

typedef struct {
    Concern concern;
    int trials; // changes that were run
    Effect effect;
    Performance before;
    PoolSpec declared; // the pool that the best change is to, or else the one in trouble
    Limit limit;       // that the relief met, or else the first that any run did

    // The best change. With EFFECT_NONE there was none.
    Change change;
    bool drops_setters, limits_tuner, changes_other_pool;
    Cost cost;
    Performance after;
    char *scenario; // the text that was run
} Remedy;

static inline bool remedy_helps(const Remedy *remedy)
{
    return remedy && remedy->effect >= EFFECT_RELIEF;
}

static inline bool remedy_meets_limit(const Remedy *remedy)
{
    return remedy->concern == CONCERN_CAPACITY && remedy->effect != EFFECT_CURE &&
           remedy->limit.kind;
}
