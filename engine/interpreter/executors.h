// What a scenario asks of a pool. Each kind has its file: thread_pool.c for plain and scheduled
// ones, fork_join.c, virtual.c and thread_per_task.c.
#pragma once

#include "engine/pool/pool.h"
#include "engine/scheduled/scheduled.h"

typedef struct PoolInstance PoolInstance;
typedef struct Job Job;

typedef struct {
    size_t job_size;    // a Job, and what the executor keeps behind it
    size_t future_size; // if it gives every task a future of its own kind; or else 0
    TaskBody *run;

    void (*open)(PoolInstance *pool);
    Thrown (*offer)(PoolInstance *pool, Job *job, const Timing *timing);
    bool (*cancel)(Job *job);
    void (*shutdown)(PoolInstance *pool);
    int (*shutdown_now)(PoolInstance *pool); // how many tasks it hands back
    Thrown (*await)(PoolInstance *pool, Nanos timeout);
    PoolStats (*stats)(PoolInstance *pool);
    PoolStats (*peek)(const PoolInstance *pool); // with no step, while the run stands still

    bool joins_newest_first;
} Executor;

extern const Executor thread_pool_executor, scheduled_executor, fork_join_executor,
    virtual_executor, thread_per_task_executor;
