// ThreadPoolExecutor, as JDK 21 has it, in C.
//
// Java's exceptions are returned as Thrown values. Any thread may call any function, except that
// nothing may overlap pool_free(). Compiled without POOL_OBSERVED this is an ordinary pthread pool;
// docs/architecture.md shows it in use.
#pragma once

#include "engine/pool/queue.h"
#include "engine/trace/ctl.h"
#include "engine/trace/guards.h"

typedef struct Pool Pool;

// A RejectedExecutionHandler. It runs on the caller's thread, and execute() returns its result. To
// keep the task for later it calls task_hold().
typedef struct Policy Policy;
struct Policy {
    Thrown (*handle)(const Policy *policy, Pool *pool, Task *task);
    PolicyKind kind;
    void *context;
};

// One of the JDK's four.
const Policy *policy_standard(PolicyKind kind);

// Makes a thread with rt_thread_new(), or returns NULL to refuse.
typedef struct {
    Thread *(*new_thread)(void *context, ThreadBody *body, void *argument);
    void *context;
} ThreadFactory;

// What a subclass would override, and the uncaught-exception handler. Each is optional.
typedef struct {
    Thrown (*before_execute)(void *context, Task *task);
    Thrown (*after_execute)(void *context, Task *task, Thrown thrown);
    void (*terminated)(void *context);
    void (*uncaught)(void *context, Thrown thrown);
    void *context;
} PoolHooks;

// The constructor's seven parameters, then the rest. The factory and the policy must outlive the
// pool.
typedef struct {
    int core_size;
    int max_size;
    int64_t keep_alive;
    Nanos unit;                   // of keep_alive, such as SECOND; nanoseconds if 0
    QueueConfig queue;            // unbounded and linked if left out
    const ThreadFactory *factory; // plain threads if NULL
    const Policy *policy;         // abort if NULL
    PoolHooks hooks;
    bool core_times_out;
    Jdk jdk;             // whose behaviour to follow; 21 if 0
    GuardSet guards_off; // heeded by the observed build only
} PoolConfig;

// Starts no thread. NULL where Java throws IllegalArgumentException.
Pool *pool_new(const PoolConfig *config);

// close(): shuts down, waits for the tasks and the threads to end, and frees the pool.
void pool_free(Pool *pool);

Thrown pool_execute(Pool *pool, Task *task);
Thrown pool_submit(Pool *pool, Task *task, Future *future);

// execute() up to the point of rejection, for policies that try again: returns THROWN_REJECTED
// without calling the policy. The caller holds the task.
Thrown pool_try_execute(Pool *pool, Task *task);

bool pool_remove(Pool *pool, Task *task);
void pool_purge(Pool *pool);

void pool_shutdown(Pool *pool);

// Moves the queued tasks to `drained`, for fifo_pop() and fifo_clear(), and counts them.
int pool_shutdown_now(Pool *pool, Fifo *drained);

// Nothing once the pool has terminated; otherwise TIMEOUT or INTERRUPTED.
Thrown pool_await_termination(Pool *pool, Nanos timeout);

bool pool_prestart_core_thread(Pool *pool);
int pool_prestart_all_core_threads(Pool *pool);

Thrown pool_set_core_size(Pool *pool, int size);
Thrown pool_set_max_size(Pool *pool, int size);
Thrown pool_set_keep_alive(Pool *pool, Nanos keep_alive);
Thrown pool_allow_core_timeout(Pool *pool, bool allow);
Thrown pool_set_policy(Pool *pool, const Policy *policy);
Thrown pool_set_factory(Pool *pool, const ThreadFactory *factory);

// The settings as they are now, with keep_alive in nanoseconds.
PoolConfig pool_config(const Pool *pool);

// What the getters and toString() tell.
typedef struct {
    RunState state;
    int pool_size; // getPoolSize(): 0 from TIDYING on
    int set_size;  // the "pool size" of toString()
    int largest_pool_size;
    int active_count;
    int queued;
    int64_t completed_task_count;
    int64_t task_count;
} PoolStats;

PoolStats pool_stats(Pool *pool);
