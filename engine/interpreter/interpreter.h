// The Java program that a scenario describes: its calling threads, its tasks, and all that they
// share. Everything here runs on the observed runtime's threads and lives in its heap.
//
//   run.c          run.h, the way in from outside
//   boot.c         the pools and their thread factories
//   script.c       the threads that run statements
//   statements.c   what each statement does
//   job.c          tasks
//   body.c         what they do
//   platform.c     how they wait on a platform thread
//   interpreter.c  starting threads, and the ways that a run ends
//   policies.c     the rejection policies; retry.c is the one that is ours
//   autotune.c     the thread that resizes the pool
//
// executors.h and virtual.h name the files of the three executors.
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
    int action : 24; // how far it has come in its body
    bool has_begun : 1;
    bool holds_permit : 1;
    bool is_learners : 1; // a script skips it when it counts tasks
};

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
    WaitList waiters;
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
    Pool *thread_pool;      // NULL under the other two executors
    ForkJoinPool *forkjoin; // the executor itself, or the scheduler of its virtual threads
    VirtualExecutor *virtual;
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
    Job ***recent; // the latest tasks by id, in pages; only in an interactive run

    Semaphore *resources;
    Semaphore processors;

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

static inline const ThreadFactory *factory_of(const PoolInstance *pool, bool of_daemons)
{
    return of_daemons ? &pool->daemon_factory : &pool->factory;
}

// These two are called during a visit to the runtime. The first also starts the main script.
Interpreter *interpreter_new(const Scenario *scenario, bool interactive, Problem *problem);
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

// The pool's two ways down, which also stop the helpers. The second counts what is handed back.
void shut_pool_down(PoolInstance *pool);
int shut_pool_down_now(PoolInstance *pool);

// Inside a step.
bool script_start(const Script *script);
// The same as a step at `site`, which ends the run if the thread cannot start.
void script_launch(const Script *script, Site site);

// Why a statement cannot name this task, as a message that takes its number, or NULL.
const char *script_objection(const Statement *statement, const Job *job);

typedef struct {
    const Body *body;
    bool with_future;
    bool is_learners;
} JobOrder;

// Makes a task and gives it to the current pool. With `kept`, the caller must call job_release().
Thrown job_offer(const JobOrder *order, Job **kept);

// Inside a step. The task that the statement names, or NULL if it is not known. The caller must
// call job_release().
Job *job_find(const Statement *statement);
void job_release(Job *job);

// Runs on from the task's position. YES, THREW or INTERRUPTED when the body has ended, and WAITS if
// the task has left its thread. `children` starts NULL, and is kept between calls.
Result body_advance(Job *job, ChildTasks **children);

// The whole body, on a platform thread.
Thrown body_run(Task *task);

void fork_join_open(PoolInstance *pool);
PoolStats fork_join_stats(PoolInstance *pool);

const Policy *policy_for(PoolInstance *pool, const PolicySpec *spec);

Thrown retry_store(PoolInstance *pool, Task *task);
int retry_drain(PoolInstance *pool);

void autotune_start(void);
