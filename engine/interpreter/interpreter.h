// The Java program that a scenario describes: its calling threads, its tasks, and all that they
// share. Everything here runs on the observed runtime's threads and lives in its heap.
//
//   run.c          run.h, the way in from outside
//   setup.c        the pools and their thread factories
//   script.c       the threads that run statements
//   statements.c   what each statement does
//   job.c          tasks
//   body.c         what they do
//   waits.c        how they wait, on either kind of thread
//   stage.c        the tasks of a CompletableFuture
//   invoke_all.c   invokeAll
//   locals.c       ThreadLocals
//   horizon.c      when a run with periodic tasks is cut off
//   interpreter.c  starting threads, and the ways that a run ends
//   policies.c     the rejection policies; retry.c is the one that is ours
//   autotune.c     the thread that resizes the pool
//
// executors.h and virtual.h name the files of the executors.
#pragma once

#include "engine/forkjoin/forkjoin.h"
#include "engine/interpreter/executors.h"
#include "engine/interpreter/run.h"
#include "engine/pool/executor.h"

// The children of the fork or join that a task is in.
typedef struct ChildTasks ChildTasks;

// A task of the scenario.
struct Job {
    Task task;
    const Body *body;
    Nanos offered;
    int keepers;     // the pool's holders count as one
    int action : 19; // how far it has come in its body
    StageKind stage : 3;
    bool has_begun : 1;
    bool holds_permit : 1;
    bool is_learners : 1;  // a script skips it when it counts tasks
    bool gives_future : 1; // to its caller
    bool has_extras : 1;
    bool is_handed_in : 1;
    bool is_periodic : 1;
    bool is_routine : 1; // it does not put off the horizon; nor do its children
    bool throws_checked : 1;
};

typedef struct VirtualThread VirtualThread;
typedef struct Locals Locals;
typedef struct Dependent Dependent;

// What only a few tasks need.
typedef struct {
    VirtualThread *joiner; // that waits for it, if it is no virtual thread itself
    Locals *locals;        // what a new thread would have inherited from its caller

    // A stage's own CompletableFuture.
    FutureState result;
    bool is_running;
    Job *source;
    Dependent *dependents; // the newest first
} JobExtras;

static inline Job *job_of(Task *task)
{
    return CONTAINER_OF(task, Job, task);
}

static inline const Action *job_action(const Job *job)
{
    return &job->body->actions[job->action];
}

// A fair semaphore: a permit that is given back goes straight to the longest waiter.
typedef struct {
    int permits;
    int in_use;
    Fifo line;        // the tasks that wait
    WaitList waiters; // the platform threads among them
} Semaphore;

typedef struct {
    uint32_t key; // see task_key()
    Job *job;
} NamedJob;

typedef struct {
    Fifo tasks;
    Task *first; // refused again, and so ahead of the rest
    const Duration *every;
    Thread *thread; // there is one only while tasks are stored
} RetryStore;

typedef struct VirtualExecutor VirtualExecutor;

// One of the scenario's pools, at work.
struct PoolInstance {
    const PoolSpec *spec;
    const Executor *executor;
    Pool *thread_pool; // NULL under the other executors
    ScheduledPool *scheduled;
    ForkJoinPool *forkjoin; // the executor itself, or the scheduler of its virtual threads
    VirtualExecutor *virtual;
    PoolStats per_task; // the totals of a thread-per-task executor
    ThreadFactory factory, daemon_factory;
    ThreadBody *worker_body;
    int threads_created;
    int unfinished; // tasks
    RetryStore retry;
};

typedef struct {
    const Scenario *scenario;
    bool watches_jvm;
    PoolInstance *pools;

    TaskId tasks_created;
    TaskId script_tasks; // those of them that are not the learner's
    int unfinished;
    NamedJob *named; // sorted by key
    int named_count;
    Job **kept; // the first tasks, in order
    int kept_limit;
    Job ***recent; // the latest tasks by id, in pages; only in an interactive run

    Semaphore *resources;
    Semaphore processors;

    uint32_t inheritable; // a bit for each such ThreadLocal

    int periodic_tasks; // that may run again
    int64_t periodic_runs;
    Nanos grace;
    Nanos busy_until; // with work that is not routine

    int workers_created;
    uint32_t actions;
    int scripts_running;
    int hooks_running;
    Thread *autotuner;

    bool exiting;
    Ending ending;
    Problem *problem;
} Interpreter;

enum { RECENT_PAGES = 128, RECENT_PAGE_JOBS = 1024 };

static inline Interpreter *current_interpreter(void)
{
    return rt_current->context;
}

// The pool that the calling thread works for, or that its statement is about.
static inline PoolInstance *current_pool(void)
{
    return &current_interpreter()->pools[rt_current->pool];
}

static inline PoolInstance *pool_of(const Job *job)
{
    return &current_interpreter()->pools[job->task.pool];
}

// NULL unless it has them.
static inline JobExtras *job_extras(Job *job)
{
    return job->has_extras ? (void *)((char *)job + pool_of(job)->executor->job_size) : NULL;
}

static inline const ThreadFactory *factory_of(const PoolInstance *pool, bool of_daemons)
{
    return of_daemons ? &pool->daemon_factory : &pool->factory;
}

// These two are called during a visit to the runtime. The first also starts the main script.
Interpreter *interpreter_new(const Scenario *scenario, RunOptions options, Problem *problem);
Thread *script_thread_for_action(const Statement *statement);

Thread *thread_new(ThreadId id, Site first, ThreadBody *body, const void *argument);

// Inside a step. If the thread cannot start, it is freed and the result is false.
bool thread_start(Thread *thread);

// Every thread's last act: the JVM exits when only daemons are left.
void thread_ends(void);
bool thread_keeps_jvm_alive(void);
void jvm_exit(bool on_signal);
void jvm_halt(Ending ending);
void interpreter_fail(Place place, Complaint complaint);
void interpreter_fail_with(const Problem *problem);

// The place of the statement that the calling thread is running, or else of the pool.
Place interpreter_place(const Statement *statement);

// Ends the run if the simulated clock has passed its limit.
void interpreter_check_clock(void);

// A timed wait as steps at `site`. YES or INTERRUPTED.
Result timed_step(Site site, WaitKind kind, Nanos duration);

static inline bool pause_for(Site site, WaitKind kind, Nanos duration)
{
    return timed_step(site, kind, duration) == RESULT_YES;
}

Nanos draw_duration(const Duration *duration, DrawPurpose purpose, uint32_t which, uint64_t turn);

// shutdown() and shutdownNow(), which also stop the retry and autotune threads. The second returns
// how many tasks it hands back.
void shut_pool_down(PoolInstance *pool);
int shut_pool_down_now(PoolInstance *pool);

// Inside a step. False if the script's thread cannot start.
bool script_start(const Script *script);
// The same as a step at `site`, which ends the run if the thread cannot start.
void script_launch(const Script *script, Site site);

// False and a problem if the statement cannot name this task, which may be NULL.
bool script_may_name(const Statement *statement, const Job *job, Problem *problem);

typedef struct {
    const Body *body;
    bool with_future;
    bool is_learners, is_routine;
    bool is_joined_by_virtual;
    StageKind stage;
    Job *source;   // of a stage that follows another
    Timing timing; // for a scheduled pool
} JobOrder;

// Makes a task for the current pool, as a step. The caller must call task_drop().
Job *job_new(const JobOrder *order);

// Gives it to its pool. The timing may be NULL.
Thrown job_hand_in(Job *job, const Timing *timing);

// Both of those. With `kept`, the caller must call job_release().
Thrown job_offer(const JobOrder *order, Job **kept);

bool job_cancel(Job *job);

// Keeps the job in memory until job_release(). Both take NULL.
Job *job_keep(Job *job);
void job_release(Job *job);

// Inside a step. The task that the statement names, or NULL if it is not known. The caller must
// call job_release().
Job *job_find(const Statement *statement);

// For the explorer: what the kept tasks hold that no event shows, and what the horizon depends on.
uint64_t kept_tasks_hash(void);

// Runs on from the task's position. YES, THREW or INTERRUPTED when the body has ended, and WAITS if
// the task has left its thread. `children` starts NULL, and is kept between calls.
Result body_advance(Job *job, ChildTasks **children);

// The whole task, on a platform thread.
Thrown job_run(Task *task);

// Which of its runs the task is in, from 1.
int job_run_number(const Job *job);

// A wait of a task ends in YES, INTERRUPTED, THREW (a child did not end well), or WAITS if the task
// has left its thread: it makes the same call again when it is back.
Result job_sleep(Job *job, WaitKind kind, Nanos duration);
Result job_acquire(Job *job, int resource);
Result job_join(Job *job, Job *child);
void release_permit(int resource);

// The report of a step that takes or gives back a permit.
void announce_permits(Result result, int resource);

// Ends the run if the calling thread carries a virtual one, which could not unmount here.
void refuse_nested_wait(void);

// As body_advance(), for a stage that its pool runs.
Result stage_advance(Job *job, ChildTasks **children);

// Makes a stage that follows `order->source`.
void stage_attach(const JobOrder *order);

Thrown stage_get(Job *job, Nanos timeout);
bool stage_cancel(Job *job);

// For the explorer: its result, and what depends on it.
uint64_t stage_hash(Job *job);

// Nothing and the number of cancelled tasks, or what a rejection threw.
Thrown invoke_all(const JobOrder *order, int count, Nanos timeout, int *cancelled);

// As a step of the task, or of a statement for NULL.
void local_access(const LocalAccess *access, Job *job);

// What a thread that is made now starts with. May be NULL.
Locals *locals_inherit(void);
void locals_free(Locals *locals);

// For the explorer: equal for threads, or tasks, whose values are alike. Takes NULL.
uint64_t locals_hash(const Locals *locals);

// Work that is not routine goes on until then.
void horizon_put_off(Nanos until);

// A periodic task has come, or can never run again.
void horizon_count_periodic(int change);

// Before each run of a periodic task, and after it.
void horizon_begin_run(Job *job);
void horizon_end_run(Job *job);

void fork_join_open(PoolInstance *pool);

// toString() as one step, for the executors that have no mainLock.
PoolStats stats_in_one_step(PoolInstance *pool);

const Policy *policy_for(PoolInstance *pool, const PolicySpec *spec);

Thrown retry_store(PoolInstance *pool, Task *task);
int retry_drain(PoolInstance *pool);

void autotune_start(void);
