// The executor's insides, shared by its files and by the tools that look into it.
//
//   executor.c    execute, addWorker
//   worker.c      runWorker, getTask, processWorkerExit
//   lifecycle.c   shutdown, shutdownNow, tryTerminate, awaitTermination
//   settings.c    the constructor, setters, getters and prestart
//   policy.c      rejection
//   primitives.c  what Java gets from its library: CAS, locks, the set of workers, threads
//
// A first reading can skip every line in capitals. They are there so that a run can be watched:
//
//   STEP(NAME)      other threads may run here, and the next line is one access to shared state.
//                   A step that only reads names its report, from notes.h
//   ENTER, ABOUT    the method and the task that the next steps belong to
//   REMEMBER…       what the thread still knows, for the explorer
//
// GUARD(NAME) is true, unless a scenario has switched that defensive line off.
#pragma once

#include "engine/pool/inside_names.h"
#include "engine/pool/pool.h"

// Reads `pool`. A constant in the plain build.
#ifdef POOL_OBSERVED
#define GUARD(id) (!(pool->guards_off & guard_bit(GUARD_##id)))
#else
#define GUARD(id) ((void)pool, true)
#endif

typedef enum { LIMIT_CORE, LIMIT_MAX } Limit;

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
    void (*on_shutdown)(Pool *pool); // for a scheduled pool
    Jdk jdk;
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

// After shutdown() a worker may still be added, but only to finish what is queued.
static inline bool admits_worker(Ctl c, const Task *first_task)
{
    return is_running(c) || (!at_least(c, STATE_STOP) && !first_task);
}

static inline int size_at(const Pool *pool, Limit limit)
{
    return (limit == LIMIT_CORE ? pool->core_size : pool->max_size) & COUNT_MASK;
}

// Below this, a worker that leaves is replaced.
static inline int fewest_workers(const Pool *pool)
{
    int fewest = pool->core_times_out ? 0 : pool->core_size;
    return fewest == 0 && queue_size(&pool->queue) > 0 ? 1 : fewest;
}

typedef struct {
    bool started;  // what Java's addWorker() returns
    Thrown thrown; // or what it throws, if Thread.start() fails
} AddResult;

AddResult add_worker(Pool *pool, Task *first_task, Limit limit);
void run_worker(void *argument);
Thrown reject_task(Pool *pool, Task *task);
bool remove_task(Pool *pool, Task *task, Fate fate);
void try_terminate(Pool *pool);
void interrupt_idle_workers(Pool *pool, InterruptSource source);
bool allows_setting(const Pool *pool, Setting setting, int64_t value);

// pool_stats() with no lock and no step, for a run that is standing still.
PoolStats pool_peek(const Pool *pool);

// The primitives.
bool compare_and_set_state(Pool *pool, Ctl expected, Ctl wanted);
bool compare_and_increment_worker_count(Pool *pool, Ctl expected);
bool compare_and_decrement_worker_count(Pool *pool, Ctl expected);
void decrement_worker_count(Pool *pool, const Thread *leaver, LeaveReason reason);

void lock_main(Pool *pool);
void unlock_main(Pool *pool);
void set_terminated(Pool *pool);
void signal_termination(Pool *pool);
Thrown await_terminated(Pool *pool, Nanos timeout);

Worker *new_worker(Pool *pool, Task *first_task); // its thread is NULL if the factory refused
void free_unstarted_worker(Worker *worker);
bool start_worker(const Worker *worker);
void add_to_workers(Pool *pool, Worker *worker);
void remove_from_workers(Pool *pool, Worker *worker);

void allow_interrupts(Worker *worker); // its lock goes from -1 to 0
void lock_worker(Worker *worker);
void count_task_and_unlock(Worker *worker, Thrown thrown);
bool try_lock_worker(Worker *worker);
void unlock_idle_worker(Worker *worker);

void interrupt_thread(Thread *thread, InterruptSource source);

// The task will never run. `thrown` is what its caller gets.
void give_up_task(Task *task, Fate fate, Thrown thrown);

#ifdef POOL_OBSERVED
#include "engine/pool/notes.h"
#endif
