// The Java program that a scenario describes: its calling threads, its tasks, and all that they
// share. Everything here runs on the observed runtime's threads and lives in its heap.
//
//   run.c        run.h, the way in from outside
//   reader.c   drives a run by its schedule
//   boot.c       the thread factory, and the choice among the executors
//   script.c     the threads that run statements
//   job.c        tasks
//   body.c       what they do
//   platform.c   how they wait on a platform thread
//   interpreter.c        starting threads, and the ways that a run ends
//   policies.c   the rejection policies; retry.c is the one that is ours
//   autotune.c   the thread that resizes the pool
//
// executors.h and virtual.h name the files of the three executors.
#pragma once

#include "engine/forkjoin/forkjoin.h"
#include "engine/interpreter/executors.h"
#include "engine/interpreter/run.h"
#include "engine/pool/executor.h"

// How far a task has come in its body.
typedef struct {
    int action : 24;
    bool has_begun : 1;
    bool holds_permit : 1;
} BodyPosition;

// The children of the fork or join that a task is in.
typedef struct ChildTasks ChildTasks;

// A task of the scenario.
struct Job {
    Task task;
    const Body *body;
    Nanos offered;
    atomic_int keepers; // the pool's holders count as one
    BodyPosition position;
};

static inline Job *job_of(Task *task)
{
    return CONTAINER_OF(task, Job, task);
}

static inline const Action *job_action(const Job *job)
{
    return &job->body->actions[job->position.action];
}

// A fair semaphore: a permit that is given back goes straight to the longest waiter.
typedef struct {
    int permits;
    int in_use;
    WaitList waiters;
} Semaphore;

typedef struct {
    TaskId id;
    Job *job;
} NamedJob;

typedef struct {
    Fifo tasks;
    Task *first; // refused again, and so ahead of the rest
    const Duration *_Atomic every;
    Thread *thread; // there is one only while tasks are stored
} RetryStore;

typedef struct VirtualExecutor VirtualExecutor;

struct Interpreter {
    const Scenario *scenario;
    const Executor *executor;
    Pool *pool;             // NULL under the other two executors
    ForkJoinPool *forkjoin; // the executor itself, or the scheduler of its virtual threads
    VirtualExecutor *virtual;
    ThreadFactory factory, daemon_factory;
    ThreadBody *worker_body;

    TaskId tasks_created;
    atomic_int unfinished;
    NamedJob *named; // sorted by id
    int named_count;
    Job ***recent; // a ring by id, in pages; only in an interactive run
    Semaphore *resources;
    Semaphore processors;

    int threads_created;
    uint32_t actions;
    int scripts_running;
    int hooks_running;
    RetryStore retry;
    Thread *autotuner;

    bool exiting;
    Ending ending;
    Problem *problem;
};

enum { RECENT_PAGES = 128, RECENT_PAGE_JOBS = 1024 };

static inline Interpreter *current_interpreter(void)
{
    return rt_current->context;
}

static inline const ThreadFactory *jvm_factory(const Interpreter *interpreter, bool of_daemons)
{
    return of_daemons ? &interpreter->daemon_factory : &interpreter->factory;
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

// Random draws that are not for a task's own actions.
typedef enum { DRAW_STATEMENT = 1, DRAW_GAP, DRAW_STARTUP, DRAW_SERVICE } Draw;
static inline uint64_t draw_key(Draw purpose, uint32_t which, uint64_t turn)
{
    return (uint64_t)purpose << 60 ^ (uint64_t)which << 32 ^ turn;
}

Nanos draw_duration(const Duration *duration, Draw purpose, uint32_t which, uint64_t turn);

// The pool's two ways down, which also stop the helpers. The second counts what is handed back.
void shut_pool_down(void);
int shut_pool_down_now(void);

// Inside a step.
bool script_start(const Script *script);
// The same as a step at `site`, which ends the run if the thread cannot start.
void script_launch(const Script *script, Site site);

// Why a statement cannot name this task, as a message that takes its number, or NULL.
const char *script_objection(const Statement *statement, const Job *job);

// Makes a task and gives it to the pool. With `kept`, the caller must call job_release().
Thrown job_offer(const Body *body, bool with_future, Job **kept);

// Inside a step. NULL if it is not known; otherwise the caller must call job_release().
Job *job_find(TaskId id);
void job_release(Job *job);

// Runs on from the task's position. YES, THREW or INTERRUPTED when the body has ended, and WAITS if
// the task has left its thread. `children` starts NULL, and is kept between calls.
Result body_advance(Job *job, ChildTasks **children);

// The whole body, on a platform thread.
Thrown body_run(Task *task);

void fork_join_open(Interpreter *interpreter);
PoolStats fork_join_stats(Interpreter *interpreter);

const Policy *policy_for(const PolicySpec *spec);

void retry_install(const PolicySpec *spec);
Thrown retry_store(const Policy *policy, Pool *pool, Task *task);
int retry_drain(void);

void autotune_start(void);
