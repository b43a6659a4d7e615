// The executor's insides, shared by its files and by the tools that look into it.
//
//   executor.c   execute, addWorker
//   worker.c     runWorker, getTask, processWorkerExit
//   lifecycle.c  shutdown, shutdownNow, tryTerminate, awaitTermination
//   settings.c   the constructor, setters, getters and prestart
//   policy.c     rejection
//   locks.c      mainLock and the Worker lock
//
// The lines in capitals are there to be observed, and a first reading can skip them all:
//
//   STEP … REPORT   one access to shared state; ANNOUNCE is a REPORT that a run's results need.
//                   engine/trace/sites.h says what each site's .a, .b and .c hold
//   ENTER, ABOUT    the method and the task that the next steps belong to
//   REMEMBER…       what the thread still knows, for the explorer. Sums such as `thrown + 1` only
//                   keep two places in one method from looking alike
//   GUARD(name)     true, unless a scenario has switched that line off in `pool`
#pragma once

#include "engine/pool/inside_names.h"
#include "engine/pool/pool.h"

typedef enum { WORKER_NOT_BEGUN = -1, WORKER_FREE, WORKER_LOCKED } WorkerLock;
typedef enum { LIMIT_CORE, LIMIT_MAX } Limit;

// What getTask() knew when it asked whether its worker was spare.
typedef enum { IDLE_TIMED = 1, IDLE_TIMED_OUT = 2, IDLE_CORE_TIMES_OUT = 4 } IdleFlag;

typedef struct {
    // Held while a task runs, so "can be locked" means "is idle". It is not reentrant.
    _Atomic WorkerLock lock;
    WaitList lock_waiters;
    Pool *pool;
    Thread *thread;
    Task *first_task;
    _Atomic int64_t completed_tasks;
    ListNode in_set;
} Worker;

typedef struct {
    Thread *_Atomic owner;
    int holds;
    WaitList waiters;
} MainLock;

struct Pool {
    _Atomic Ctl ctl;

    // Read afresh at each use, with no lock.
    atomic_int core_size;
    atomic_int max_size;
    _Atomic Nanos keep_alive;
    atomic_bool core_times_out;
    const ThreadFactory *_Atomic factory;
    const Policy *_Atomic policy;
    PoolHooks hooks;
    GuardSet guards_off;

    Queue queue;

    OWN_CACHE_LINE MainLock main_lock; // guards the three below
    LinkedList workers;
    int largest_pool_size;
    int64_t completed_by_retired;

    WaitList termination;
    atomic_int threads_alive; // a worker's thread still uses the pool after TERMINATED
};

#define FOR_EACH_WORKER(worker, pool)                                        \
    for (Worker *worker = worker_of((pool)->workers.head); (worker) != NULL; \
         (worker) = worker_of((worker)->in_set.next))

static inline Worker *worker_of(ListNode *link)
{
    return link ? CONTAINER_OF(link, Worker, in_set) : NULL;
}

static inline bool is_running(Ctl c)
{
    return run_state_of(c) < STATE_SHUTDOWN;
}

static inline bool at_least(Ctl c, RunState state)
{
    return run_state_of(c) >= state;
}

// compareAndSet on ctl, as one step at `site`.
bool cas_ctl(Pool *pool, Site site, Ctl expected, Ctl wanted);
// The same for a change of the count, which the ctl-cas guard covers.
bool cas_count(Pool *pool, Site site, Ctl expected, int change);
void decrement_count(Pool *pool, Site site);

// Nothing for Java's true, THROWN_REJECTED for its false, or the error from starting the thread.
Thrown add_worker(Pool *pool, Task *first_task, Limit limit);
void run_worker(void *argument);
Thrown reject_task(Pool *pool, Task *task);
bool policy_finds_shutdown(const Policy *policy, const Pool *pool);
bool remove_task(Pool *pool, Task *task, Fate fate);
void try_terminate(Pool *pool);
void interrupt_idle_workers(Pool *pool, InterruptSource source);

void lock_main(Pool *pool, Site site);
void unlock_main(Pool *pool, Site site);
void worker_lock(Worker *worker);
bool worker_try_lock(Worker *worker, InterruptSource source);
void worker_release(Worker *worker, InterruptSource source);

// pool_stats() with no lock and no step, for a run that is standing still.
PoolStats pool_peek(const Pool *pool);
