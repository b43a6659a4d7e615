// What a scenario asks of its executor. There are three: thread_pool.c, fork_join.c, virtual.c.
#pragma once

#include "engine/pool/pool.h"

typedef struct PoolInstance PoolInstance;
typedef struct Job Job;

typedef struct {
    size_t job_size; // a Job, and what the executor keeps behind it
    Thrown (*run)(Task *task);

    void (*open)(PoolInstance *pool);
    Thrown (*offer)(PoolInstance *pool, Job *job);
    bool (*cancel)(Job *job);
    void (*shutdown)(PoolInstance *pool);
    int (*shutdown_now)(PoolInstance *pool); // how many tasks it hands back
    Thrown (*await)(PoolInstance *pool, Nanos timeout);
    PoolStats (*stats)(PoolInstance *pool);
    PoolStats (*peek)(const PoolInstance *pool); // with no step, while the run stands still

    // How a task waits. YES, INTERRUPTED, THREW (a child did not end well), or WAITS if it has
    // left its thread: it makes the same call again when it is back.
    Result (*sleep)(Job *job, Nanos duration);
    Result (*acquire)(Job *job, int resource);
    Result (*join)(Job *job, Job *child);
    void (*release)(int resource);
    bool joins_newest_first;
} Executor;

extern const Executor thread_pool_executor, fork_join_executor, virtual_executor;

Result platform_sleep(Job *job, Nanos duration);
Result platform_acquire(Job *job, int resource);
void platform_release(int resource);

// The report of a step that takes or gives back a permit.
void announce_permits(Result result, int resource, int in_use, int waiting);

// What a parent makes of the way that get() or join() ended.
static inline Result result_of_join(Thrown thrown)
{
    if (thrown == THROWN_INTERRUPTED)
        return RESULT_INTERRUPTED;
    return thrown ? RESULT_THREW : RESULT_YES;
}
