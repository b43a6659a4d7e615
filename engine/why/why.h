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
    QUESTION_THREAD,
    QUESTION_LEFT, // what an answer narrows the one above to, for a worker that has left
    QUESTION_STATE,
    QUESTION_NOT_STATE, // the same, for a state that has not been entered
    QUESTION_NO_GROWTH,
    QUESTION_NOT_TERMINATED,
    QUESTION_NO_JVM_EXIT,
    QUESTION_KIND_COUNT
} QuestionKind;

typedef struct {
    QuestionKind kind;
    PoolId pool;
    TaskId task;
    Fate fate;
    ThreadId thread;
    RunState state;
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
    CAUSE_WORKERS_HOLD_JVM, // number = how many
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
    CAUSE_PARALLELISM,       // a
    CAUSE_CARRIER_COUNT,     // a
    CAUSE_BORN_TO_STEAL,     // core
    CAUSE_BORN_TO_STAND_IN,  // other = for whom
    CAUSE_BORN_TO_CARRY,     // core
    CAUSE_THREADS_ALIVE,     // number = how many
    CAUSE_NOT_QUIET,         // ctl, number = tasks queued
    CAUSE_FELL_QUIET,        // thread
    CAUSE_NO_TIDYING,
    CAUSE_KIND_COUNT
} CauseKind;

typedef struct {
    CauseKind kind;
    StepNumber step; // where it can be seen; 0 if it is simply how things stand
    Event event;

    TaskId task, other_task;
    ThreadId thread, other;
    Ctl ctl;
    int core, max, capacity, number;
    Nanos waited;
    PolicyKind policy;
    InterruptSource source;
    int resource;
    Guard guard;
    Ending ending;
} Cause;

typedef struct {
    WhyQuestion question;
    Cause verdict;
    GArray *causes; // of Cause: the steps that led here, in order, then how things stand
} WhyAnswer;

WhyAnswer *why_answer(const Session *session, WhyQuestion question);
void why_answer_free(WhyAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WhyAnswer, why_answer_free)

// What is worth asking here, the likeliest first: an array of WhyQuestion. It reads no history.
GArray *why_questions(const View *view, const PoolView *pool);

// Why a worker left, if it has; otherwise why the thread is there.
WhyQuestion why_question_about(const View *view, ThreadId thread);
