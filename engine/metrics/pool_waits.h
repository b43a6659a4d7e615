// Which pool's workers wait for which pool's tasks, in a run with several pools.
#pragma once

#include "engine/trace/header.h"

typedef struct {
    GHashTable *workers; // the pool of each living one, plus 1
    GHashTable *waiters; // the threads that are in get(), of any kind
    int sizes[POOL_LIMIT];
    int waiting[POOL_LIMIT][POOL_LIMIT];   // by the worker's pool, and then by the task's
    double waited[POOL_LIMIT][POOL_LIMIT]; // the times at which such waits ended, less those at
                                           // which they began
    Nanos changed;
} PoolWaits;

// Pools in which every worker waits for the next pool, and the last for the first.
typedef struct {
    int length; // 0 if there is none
    PoolId pools[POOL_LIMIT];
} WaitCycle;

PoolWaits *pool_waits_new(void);
PoolWaits *pool_waits_copy(const PoolWaits *waits);
void pool_waits_free(PoolWaits *waits);

void pool_waits_apply(PoolWaits *waits, const Event *event);

// The other pool that this one's workers have waited for longest, or -1.
int pool_waits_longest(const PoolWaits *waits, PoolId pool, Nanos now);

// A cycle of two or more pools that begins at this one, if it is the first of them.
WaitCycle pool_waits_cycle(const PoolWaits *waits, int pool_count, PoolId first);
