// One step of a run. All that is shown or measured is folded from events, which have a fixed size
// and hold no pointers.
//
// An event has two parts. Its fact says what changed, in words that fit any executor: the view,
// the metrics and the lessons' conditions need nothing else. Its step note says where in the code
// that was, for the narration, the source pane and the scheduler.
#pragma once

#include "engine/base/nanos.h"
#include "engine/trace/ctl.h"
#include "engine/trace/sites.h"
#include "engine/trace/terms.h"

// The comment beside each names the member of the event's union that it fills in.
typedef enum ONE_BYTE {
    FACT_NONE,

    // A task's way through a pool.
    FACT_OFFERED,   // offer
    FACT_DUE,       // due: a scheduled task gets the time of its next run
    FACT_ATTACHED,  // stage: it waits for its source
    FACT_FIRED,     // stage: its source is done, and this thread sees to it
    FACT_ASKED,     // gate: one of the questions on the way in
    FACT_QUEUED,    // queue; `other` is the worker that a hand-off reached, or the deque's owner
    FACT_DEQUEUED,  // queue; `other` is the deque's owner
    FACT_DRAINED,   // sweep: the queue is emptied
    FACT_PURGED,    // sweep: the cancelled tasks leave it
    FACT_REFUSED,   // rejection: the policy is called
    FACT_STORED,    // rejection: the retry policy's store has changed
    FACT_GIVEN_UP,  // rejection: the task will never run
    FACT_SKIPPED,   // future: a worker finds the task cancelled
    FACT_STARTED,   // run
    FACT_ENDED,     // run; with no fate, the task may run again
    FACT_FINISHED,  // finish: the worker counts the task and lets go of it
    FACT_CANCELLED, // future
    FACT_FUTURE,    // future: its state, after any other step of it
    FACT_HOOK,      // hook

    // Workers, which `other` names.
    FACT_COUNTED,        // cas: the count in ctl goes up
    FACT_WORKER_MADE,    // worker
    FACT_WORKER_JOINED,  // worker: it is in the set
    FACT_WORKER_STARTED, //
    FACT_WORKER_FAILED,  // worker: it could not be added
    FACT_WORKER_LEFT,    // worker: the count in ctl goes down
    FACT_WORKER_REMOVED, // worker: it is out of the set
    FACT_WORKER_LOCK,    // worker_lock

    // The pool as a whole.
    FACT_STATE,     // cas: the run state rises
    FACT_MAIN_LOCK, // main_lock
    FACT_SETTING,   // setting

    // Threads.
    FACT_WAIT,        // wait: one begins or ends; `other` holds the lock, if it is for one
    FACT_GET,         // wait: in Future.get()
    FACT_JOIN,        // wait: for a forked task or a virtual thread
    FACT_TIMER,       // wait: its time is up
    FACT_PERMIT,      // permit
    FACT_LOCAL,       // local: a ThreadLocal is used
    FACT_INTERRUPTED, // interrupt: of `other`, or else of the task's virtual thread

    // Virtual threads, which `task` names.
    FACT_VIRTUAL_MADE, // threads
    FACT_MOUNTED,      // mount
    FACT_PARKED,       // park
    FACT_UNPARKED,     // park

    // The program.
    FACT_ACTED,   // the learner's statement gets a thread
    FACT_RESULT,  // logged: a statement's result
    FACT_STATS,   // stats: the result of toString()
    FACT_EXITING, // exit
    FACT_HALTED,  // exit

    // These are no facts. They say what a step looked at, when it changed nothing.
    NOTE_FIRST,
    NOTE_QUEUE = NOTE_FIRST, // queue
    NOTE_LOST_CAS,           // cas
    NOTE_SPARE,              // spare
    NOTE_LOAD,               // load
    NOTE_TARGET,             // target
    NOTE_WORKER_LOCK,        // worker_lock
    NOTE_POLICY,             // rejection
    NOTE_SETTING,            // setting
    NOTE_STATS,              // stats
    NOTE_THREADS,            // threads
    NOTE_COUNT,              // tryTerminate() looks at the count in ctl
    NOTE_ABRUPT,             // the worker is leaving after an exception
    EVENT_KIND_COUNT
} EventKind;

typedef enum ONE_BYTE {
    GATE_CORE,         // execute(): is the count below core?
    GATE_QUEUE,        // the queue did not take the task
    GATE_RECHECK,      // after it did: still RUNNING, with a worker?
    GATE_SECOND_OFFER, // a grow-first pool's real offer failed too
    GATE_ADD_CORE,     // addWorker(): is there room below core?
    GATE_ADD_MAX,      // or below max?
    GATE_COUNT
} Gate;

// Why a worker is wanted.
typedef enum ONE_BYTE {
    ORIGIN_TASK,
    ORIGIN_QUEUE, // tasks are waiting, and nobody is there to take them
    ORIGIN_REPLACEMENT,
    ORIGIN_PRESTART,
    ORIGIN_RESIZE,
    ORIGIN_STAND_IN, // for one that blocks in join()
    ORIGIN_SCHEDULE, // a task has gone into a scheduled pool's queue
    ORIGIN_COUNT
} WorkerOrigin;

// By the method that called addWorker().
static inline WorkerOrigin origin_of_worker(Method caller, bool has_first_task)
{
    switch (caller) {
    case METHOD_WORKER_EXIT:
        return ORIGIN_REPLACEMENT;
    case METHOD_PRESTART:
        return ORIGIN_PRESTART;
    case METHOD_SETTER:
        return ORIGIN_RESIZE;
    case METHOD_ENSURE_PRESTART:
        return ORIGIN_SCHEDULE;
    default:
        return has_first_task ? ORIGIN_TASK : ORIGIN_QUEUE;
    }
}

// Why a worker left, or never began.
typedef enum ONE_BYTE {
    LEAVE_NONE,
    LEAVE_SPARE,
    LEAVE_SHUT_DOWN,
    LEAVE_THREW,
    LEAVE_ROLLED_BACK,
    LEAVE_NO_THREAD, // the factory returned null
    LEAVE_OUT_OF_THREADS,
    LEAVE_DONE, // a thread that was made for one task
    LEAVE_COUNT
} LeaveReason;

// How a task left a queue.
typedef enum ONE_BYTE {
    DEQUEUE_TAKEN,
    DEQUEUE_HANDED_OVER, // it was never in it
    DEQUEUE_REMOVED,
    DEQUEUE_DISPLACED, // by discard-oldest
    DEQUEUE_CANCELLED,
    DEQUEUE_OWN_NEWEST, // the rest are for a ForkJoinPool
    DEQUEUE_OWN_OLDEST,
    DEQUEUE_JOINED,
    DEQUEUE_STOLEN,
    DEQUEUE_HELPED, // stolen by a worker in join()
    DEQUEUE_COUNT
} Dequeue;

typedef enum ONE_BYTE { HOOK_BEFORE, HOOK_AFTER, HOOK_TERMINATED, HOOK_UNCAUGHT, HOOK_COUNT } Hook;
// How a worker waits at a scheduled pool's queue.
typedef enum ONE_BYTE {
    TAKER_PLAIN,    // the queue is empty, or it is of another kind
    TAKER_LEADER,   // until the first task is due
    TAKER_FOLLOWER, // until it is woken, or its keep-alive is over
    TAKER_SPINNER,  // with a keep-alive of 0, it polls without a pause
    TAKER_ROLE_COUNT
} TakerRole;

typedef enum ONE_BYTE { LOGGED_THROWN, LOGGED_TRUTH, LOGGED_NUMBER, LOGGED_COUNT } LoggedForm;

typedef struct {
    Site site;
    Result result;  // sites.h says what each means at each site
    Site next;      // the thread's next step
    Site woke_next; // and that of the thread that it woke
    CallPath path;
} StepNote;

typedef struct {
    Nanos time;
    ThreadId thread;
    ThreadId other;
    TaskId task;
    Ctl ctl;            // as the thread read or wrote it, if it did
    uint32_t statement; // that the thread is running, from 1; on a worker 0, unless it logs
    PoolId pool;
    EventKind kind;
    Fate fate; // if this step decided what became of the task

    // Sizes are as the step left them.
    union {
        struct {
            TaskId parent;
            int body;
            bool has_future;
            bool is_named; // a statement will ask for it
            StageKind stage;
            Repeat repeat;
            TaskId source; // of a stage that follows another
        } offer;
        struct {
            Nanos at;
            int run; // from 1
            Repeat repeat;
        } due;
        struct {
            TaskId source;
            StageKind kind;
        } stage;
        struct {
            uint32_t value; // a GQuark; 0 is null
            TaskId owner;   // that stored it; 0 for a statement
            uint8_t key;
            LocalUse use;
            bool is_inherited;
            bool is_leaked;  // another task left it, or it was inherited and is out of date
            bool is_virtual; // it belongs to a virtual thread, not to the carrier
        } local;
        struct {
            int found, limit;
            Gate which;
            Result verdict; // YES, NO, FULL or CLOSED
            WorkerOrigin origin;
        } gate;
        struct {
            int size, capacity;
            TaskId for_task; // the newcomer that displaced it, or the task that is being joined
            uint16_t index;  // among the pool's queues
            Dequeue how;
            bool is_second_offer;
        } queue;
        struct {
            int size, removed;
        } sweep;
        struct {
            PolicyKind policy;
            Thrown thrown;
            int stored;
            bool is_taken; // out of the store
        } rejection;
        struct {
            Nanos elapsed; // since the task was offered, or else since it was due
            int body;
            int number;     // among the task's runs, from 1
            Result outcome; // YES, THREW or INTERRUPTED
            bool on_caller, has_future, is_interrupted;
        } run;
        struct {
            int64_t completed; // by this worker
            int alive;         // virtual threads
        } finish;
        struct {
            FutureState future;
            bool is_hidden; // from the queue, so purge() will not find it cancelled
        } future;
        struct {
            Hook which;
            Thrown thrown;
        } hook;
        struct {
            Ctl expected;
        } cas;
        struct {
            Ctl expected;
            int pool_size;
            uint16_t deque;
            WorkerLock lock;
            WorkerOrigin origin;
            LeaveReason reason;
            bool is_daemon;
            bool is_removed; // it left the set in the same step, so `pool_size` holds
        } worker;
        struct {
            WorkerLock lock, found;
            bool is_refused; // a tryLock() that failed
        } worker_lock;
        struct {
            int holds;
        } main_lock;
        struct {
            int64_t value;
            Setting which;
            int bound; // that the value was checked against
        } setting;
        struct {
            Nanos duration; // or FOREVER
            TaskId child;   // that is waited for
            WaitKind kind;
            Result outcome; // WAITS as it begins
            FutureState future;
            TakerRole role;
        } wait;
        struct {
            int resource, in_use, waiting;
            Result outcome;
        } permit;
        struct {
            InterruptSource source;
        } interrupt;
        struct {
            int alive;
        } threads;
        struct {
            int body, action;
            bool resumes;
        } mount;
        struct {
            WaitKind kind;
            bool is_pinned;
        } park;
        struct {
            Thrown thrown;
            int number;
            LoggedForm form;
        } logged;
        struct {
            int pool_size, active, queued, completed;
        } stats;
        struct {
            Ending ending;
            bool on_signal;
        } exit;
        struct {
            int core, max;
            bool timed, timed_out;
        } spare;
        struct {
            int active, queued, limit, wanted;
        } load;
        struct {
            RunState wanted;
        } target;
    };

    // The rest is filled in only when a run goes step by step. First, how the step left its thread.
    Nanos deadline; // of its timer, or FOREVER
    WaitKind waits;
    bool is_interrupted;
    bool has_ended;
    ThreadId woke;       // the thread that this step started or made runnable
    StepNumber previous; // the same thread's step before this
    StepNumber cause;    // the step that started or woke the thread, on its first step since
    StepNote step;
} Event;

static inline bool event_changes_ctl(const Event *event)
{
    return event->kind == FACT_COUNTED || event->kind == FACT_WORKER_LEFT ||
           event->kind == FACT_STATE;
}

// Whether `worker.pool_size` holds.
static inline bool event_resizes_set(const Event *event)
{
    return event->kind == FACT_WORKER_JOINED || event->kind == FACT_WORKER_REMOVED ||
           (event->kind == FACT_WORKER_LEFT && event->worker.is_removed);
}

static inline bool event_is_steal(const Event *event)
{
    return event->kind == FACT_DEQUEUED && event->queue.how >= DEQUEUE_STOLEN;
}

static inline bool event_asks(const Event *event, Gate gate)
{
    return event->kind == FACT_ASKED && event->gate.which == gate;
}

// Whether it is addWorker() asking.
static inline bool event_asks_for_worker(const Event *event)
{
    return event->kind == FACT_ASKED && event->gate.which >= GATE_ADD_CORE;
}

// Whoever is told of a run's events as they happen.
typedef struct {
    void (*on_event)(void *context, const Event *event);
    void *context;
    bool every_step; // otherwise it may be told only of those that a run's results need
} Observer;

typedef struct {
    char text[160];
} ResultText;

static inline bool event_reads_local(const Event *event)
{
    return event->kind == FACT_LOCAL && event->local.use == LOCAL_READ;
}

// For FACT_RESULT, FACT_STATS and FACT_LOCAL: "true", "2", "[Running, pool size = 4, …]".
ResultText event_result_text(const Event *event);
