// Why something happened, or has not: a verdict and its causes, as data.
//
// An answer is about the run as it stands at the session's cursor, and never looks past it. It
// costs a few passes over the history at most.
#pragma once

#include "engine/session/session.h"

typedef enum {
    QUESTION_TASK,    // what became of it; an answer narrows this to one of the next four
    QUESTION_FATE,    // why it met `fate`
    QUESTION_WAITS,   // why it has not started
    QUESTION_RUNS,    // why it has not finished
    QUESTION_REFUSED, // why it went to the policy, whatever that then did
    QUESTION_STOPPED, // what the first is narrowed to, for a periodic task that has met its fate
    QUESTION_LATE,    // why its latest run started after it was due
    QUESTION_THREAD,
    QUESTION_LEFT,    // what an answer narrows the one above to, for a worker that has left
    QUESTION_BLOCKED, // why a thread waits
    QUESTION_LOCAL,   // where a thread's value for `key` came from
    QUESTION_READ,    // the same, for the value that was read at `step`
    QUESTION_STATE,
    QUESTION_NOT_STATE, // the same, for a state that has not been entered
    QUESTION_NO_GROWTH,
    QUESTION_NOT_TERMINATED,
    QUESTION_NO_JVM_EXIT,
    QUESTION_KIND_COUNT
} QuestionKind;

typedef struct {
    QuestionKind kind;
    PoolId pool; // an answer finds that of a task or a worker for itself
    TaskId task;
    Fate fate;
    ThreadId thread;
    RunState state;
    uint8_t key;
    StepNumber step;
} WhyQuestion;

// The comment beside each says which fields it fills in, other than the task or thread asked about.
typedef enum {
    CAUSE_STEP,      // event
    CAUSE_FORGOTTEN, // the history that would tell has been let go
    CAUSE_NOT_YET,   // there is no such task or thread so far
    CAUSE_OMITTED,   // number = how many more causes there are
    CAUSE_GUARD_OFF, // guard
    CAUSE_THREAD,    // what it is doing, which the view tells

    CAUSE_SATURATED, // max, capacity, policy
    CAUSE_NO_TAKER,  // the same, with a queue that holds nothing
    CAUSE_CLOSED,    // ctl, policy
    CAUSE_NO_THREAD,
    CAUSE_DISPLACED, // other_task = the newcomer
    CAUSE_DRAINED,
    CAUSE_CANCELLED, // thread = who did it
    CAUSE_REMOVED,   // the same
    CAUSE_THREW,
    CAUSE_CHILD_FAILED,        // other_task = the child
    CAUSE_INTERRUPTED,         // source
    CAUSE_VIRTUAL_INTERRUPTED, // the same
    CAUSE_RAN_FIRST,           // thread = where
    CAUSE_RAN_QUEUED,          // the same, waited = how long it waited
    CAUSE_RAN_ON_CALLER,
    CAUSE_STILL_RUNS, // thread = where
    CAUSE_IN_HAND,    // thread = who is about to pass it on, or run it
    CAUSE_STORED,

    CAUSE_ALL_BUSY, // ctl
    CAUSE_STARVED,  // every worker waits for a task that is still queued
    CAUSE_NO_WORKER,
    CAUSE_WORKER_COMING, // thread
    CAUSE_STOPPED,       // ctl
    CAUSE_AT_HEAD,
    CAUSE_AHEAD, // number = how many tasks

    CAUSE_GROWTH_CLOSED,  // ctl
    CAUSE_FACTORY_SPENT,  // number = how many threads it made
    CAUSE_AT_MAX,         // ctl, max
    CAUSE_BELOW_CORE,     // ctl, core
    CAUSE_GROWS_FIRST,    // max
    CAUSE_UNBOUNDED,      // max, core
    CAUSE_QUEUE_HAS_ROOM, // number = size, capacity, core
    CAUSE_TAKER_WAITS,    // thread
    CAUSE_NEXT_GROWS,     // ctl, max

    CAUSE_BORN_BELOW_CORE, // in these six, core or max, and task = its first
    CAUSE_BORN_EXTRA,
    CAUSE_BORN_FOR_QUEUE,
    CAUSE_BORN_TO_REPLACE, // other = whom
    CAUSE_BORN_PRESTARTED,
    CAUSE_BORN_OF_RESIZE,
    CAUSE_LEFT_ABOVE_CORE, // in these three, ctl, core, max
    CAUSE_LEFT_CORE_TIMES_OUT,
    CAUSE_LEFT_ABOVE_MAX,
    CAUSE_LEFT_SHUT_DOWN, // ctl
    CAUSE_LEFT_THROWN,    // task = the one that threw
    CAUSE_ROLLED_BACK,
    CAUSE_CALLER, // not a worker at all

    CAUSE_STARTS_RUNNING,
    CAUSE_CALLED_SHUTDOWN, // thread
    CAUSE_CALLED_STOP,     // the same
    CAUSE_NOTHING_LEFT,    // thread = who saw that
    CAUSE_NO_SHUTDOWN,
    CAUSE_NO_STOP,
    CAUSE_WENT_TO_STOP, // straight from RUNNING
    CAUSE_TERMINATED,
    CAUSE_TERMINATING,  // the last steps are still to be taken
    CAUSE_WORK_LEFT,    // number = queue size
    CAUSE_STRANDED,     // the same, with no worker
    CAUSE_WORKERS_LEFT, // ctl
    CAUSE_SLEEPER,      // thread = a worker that nobody will wake
    CAUSE_IGNORES_INTERRUPT,

    CAUSE_RUN_ENDED, // ending
    CAUSE_JVM_EXITING,
    CAUSE_CALLERS_HOLD_JVM, // thread = one of them
    CAUSE_WORKERS_HOLD_JVM, // number = how many, in this pool
    CAUSE_HOOK_TOO_LATE,
    CAUSE_JVM_FREE,

    // ForkJoinPool and virtual threads.
    CAUSE_RAN_SUBMITTED, // thread
    CAUSE_RAN_BY_OWNER,  // thread
    CAUSE_RAN_BY_JOINER, // thread
    CAUSE_RAN_BY_THIEF,  // thread, other = the victim
    CAUSE_RAN_BY_HELPER, // the same, other_task = what it was joining
    CAUSE_RAN_VIRTUAL,   // thread = its last carrier
    CAUSE_ONLY_WHEN_CLOSED,
    CAUSE_CANCELLED_BY_STOP,
    CAUSE_TAKER_ON_THE_WAY,
    CAUSE_CARRIERS_PINNED, // core, number = how many are pinned
    CAUSE_PARKED,
    CAUSE_PARKED_FOR_PERMIT, // resource
    CAUSE_PINNED,            // thread
    CAUSE_JOINS,             // thread, other_task = the task on top of it
    CAUSE_PARALLELISM,       // core
    CAUSE_CARRIER_COUNT,     // core
    CAUSE_BORN_TO_STEAL,     // core
    CAUSE_BORN_TO_STAND_IN,  // other = for whom
    CAUSE_BORN_TO_CARRY,     // core
    CAUSE_THREADS_ALIVE,     // number = how many
    CAUSE_NOT_QUIET,         // ctl, number = tasks queued
    CAUSE_ONLY_WORKERS_LEFT, // ctl
    CAUSE_FELL_QUIET,        // thread
    CAUSE_NO_TIDYING,

    // Stages, threads that wait, and ThreadLocals. These are about no one pool.
    CAUSE_SOURCE_PENDING,  // other_task = the source
    CAUSE_SOURCE_LOST,     // the same
    CAUSE_NOT_FIRED_YET,   // the same
    CAUSE_SOURCE_FAILED,   // the same
    CAUSE_RAN_BY_ATTACHER, // in these four, thread and the source
    CAUSE_RAN_BY_COMPLETER,
    CAUSE_RAN_BY_GETTER,
    CAUSE_RAN_BY_PASSER_BY,
    CAUSE_NOT_HANDED_IN, // thread
    CAUSE_CANCELLED_BY_INVOKE_ALL,
    CAUSE_CHILD_REJECTED, // other_task
    CAUSE_WAITS_FOR_TASK, // in these three, thread, and other_task = what it waits for
    CAUSE_WAITS_FOR_SERIES,
    CAUSE_WAITS_IN_VAIN,
    CAUSE_READS_SOCKET,
    CAUSE_LOCAL_UNSET, // in these five, key and value
    CAUSE_LOCAL_OF_SCRIPT,
    CAUSE_LOCAL_OF_TASK,     // other_task = the one that stored it
    CAUSE_LOCAL_LEFT_BEHIND, // the same
    CAUSE_LOCAL_INHERITED,   // other = the thread that it came from

    // Waits for a pool.
    CAUSE_WAITS_FOR_ROOM, // thread, task
    CAUSE_WAITS_FOR_END,  // thread
    CAUSE_ALL_WAIT,       // every worker waits for a task that may yet be run
    CAUSE_DEADLOCKED,
    CAUSE_IO_IGNORES_INTERRUPT, // thread, task
    CAUSE_LEFT_HOOK_THREW,

    // The common pool, and what stands in for it.
    CAUSE_COMMON_POOL,
    CAUSE_THREAD_PER_TASK,
    CAUSE_NO_POOL,
    CAUSE_RAN_ON_OWN_THREAD, // thread, task

    // A scheduled pool.
    CAUSE_NOT_DUE,            // time
    CAUSE_NEXT_RUN_NOT_DUE,   // time, number = of that run
    CAUSE_OVERDUE,            // time
    CAUSE_RAN_WHEN_DUE,       // thread
    CAUSE_LATE_BEHIND_ITSELF, // in these three, thread, waited, and time = when due
    CAUSE_LATE_BEHIND_OTHER,  // other_task
    CAUSE_LATE_FOR_WORKER,
    CAUSE_SERIES_THREW,     // number = of that run
    CAUSE_SERIES_CANCELLED, // thread
    CAUSE_SERIES_SHUT_DOWN,
    CAUSE_SERIES_DROPPED,
    CAUSE_SERIES_DRAINED, // thread
    CAUSE_DELAYED_SHUT_DOWN,
    CAUSE_NO_RUN_AT_STOP,
    CAUSE_LEADER, // time
    CAUSE_FOLLOWER,
    CAUSE_NOTHING_DUE, // time = when its wait ends
    CAUSE_SPINNER,
    CAUSE_BORN_FOR_SCHEDULE, // core
    CAUSE_NEVER_PAST_CORE,   // core
    CAUSE_SERIES_KEPT,       // task
    CAUSE_DELAYED_KEPT,      // task, time
    CAUSE_CANCELLED_KEPT,    // the same
    CAUSE_KIND_COUNT
} CauseKind;

typedef struct {
    CauseKind kind;
    StepNumber step; // where it can be seen; 0 if it is simply how things stand
    Event event;

    PoolId pool;
    TaskId task, other_task;
    ThreadId thread, other;
    Ctl ctl;
    int core, max, capacity, number;
    Nanos waited, time;
    uint8_t key;
    GQuark value;
    PolicyKind policy;
    InterruptSource source;
    int resource;
    Guard guard;
    Ending ending;
} Cause;

// Whether the cause's `pool` says which pool it is about.
bool cause_is_about_pool(const Cause *cause);

typedef struct {
    WhyQuestion question;
    Cause verdict;
    GArray *causes; // of Cause: the steps that led here, in order, then how things stand
} WhyAnswer;

WhyAnswer *why_answer(const Session *session, WhyQuestion question);
void why_answer_free(WhyAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WhyAnswer, why_answer_free)

// What is worth asking here, the likeliest first: an array of WhyQuestion. It reads no history.
GArray *why_questions(const View *view);

// Why a worker left, if it has; why the thread waits, if that needs telling; or else why it is
// there.
WhyQuestion why_question_about(const View *view, ThreadId thread);
