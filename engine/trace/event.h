// The report of one step. Every step makes exactly one event, and everything that is shown or
// measured is folded from them. Events are fixed-size and hold no pointers.
#pragma once

#include "engine/base/nanos.h"
#include "engine/trace/sites.h"

typedef uint32_t TaskId;     // from 1; 0 is none
typedef uint32_t StepNumber; // from 1; 0 is the start of the run
typedef uint32_t ThreadId;   // a role and a number; 0 is none

typedef enum {
    THREAD_NONE,
    THREAD_SCRIPT,  // numbered as the scenario's scripts; main is 0
    THREAD_LEARNER, // one for each action, from 1
    THREAD_SERVICE, // numbered by Service
    THREAD_WORKER,  // from 1, never reused
} ThreadRole;

typedef enum { SERVICE_RETRY, SERVICE_AUTOTUNE, SERVICE_UNPARKER } Service;

enum { THREAD_NUMBER_BITS = 28 };

static inline ThreadId thread_id(ThreadRole role, uint32_t number)
{
    return (ThreadId)role << THREAD_NUMBER_BITS | number;
}

static inline ThreadRole thread_role(ThreadId id)
{
    return (ThreadRole)(id >> THREAD_NUMBER_BITS);
}

static inline uint32_t thread_number(ThreadId id)
{
    return id & ((1U << THREAD_NUMBER_BITS) - 1);
}

// How a step came out. sites.h says what each means at each site.
typedef enum __attribute__((packed)) {
    RESULT_YES,
    RESULT_NO,
    RESULT_WON,
    RESULT_LOST,
    RESULT_FULL,
    RESULT_CLOSED,
    RESULT_WAITS,
    RESULT_TIMED_OUT,
    RESULT_INTERRUPTED,
    RESULT_THREW,
    RESULT_COUNT
} Result;

// What became of a task. Only the first to befall it counts.
typedef enum __attribute__((packed)) {
    FATE_NONE,
    FATE_COMPLETED,
    FATE_FAILED,
    FATE_INTERRUPTED,
    FATE_REJECTED,
    FATE_DISCARDED,
    FATE_DRAINED,
    FATE_CANCELLED,
    FATE_REMOVED,
    FATE_COUNT
} Fate;

// Why a thread is not running.
typedef enum __attribute__((packed)) {
    WAIT_NONE,
    WAIT_TURN, // a script that gave way; it may step if it is picked
    WAIT_MAIN_LOCK,
    WAIT_WORKER_LOCK,
    WAIT_CANCELLER,
    WAIT_STARTUP,
    WAIT_COMPUTE,
    WAIT_PROCESSOR,
    // An interrupt ends those from here on.
    WAIT_QUEUE,
    WAIT_SLEEP,
    WAIT_RESOURCE,
    WAIT_FUTURE,
    WAIT_TERMINATION,
    WAIT_COUNT
} WaitKind;

static inline bool wait_is_interruptible(WaitKind kind)
{
    return kind >= WAIT_QUEUE;
}

typedef enum __attribute__((packed)) {
    INTERRUPT_NONE,
    INTERRUPT_SHUTDOWN, // these three are meant for idle workers only
    INTERRUPT_RELAY,
    INTERRUPT_SETTER,
    INTERRUPT_STOP, // shutdownNow(), or a worker that finds the pool at STOP
    INTERRUPT_CANCEL,
} InterruptSource;

// The methods that a thread is in, the innermost in the lowest bits. Deep paths lose their roots.
typedef uint32_t CallPath;
enum { CALL_PATH_BITS = 6, CALL_PATH_DEPTH = 5 };

// Depth 0 is the innermost method. METHOD_NONE past the outermost.
static inline Method call_path_method(CallPath path, int depth)
{
    if (depth >= CALL_PATH_DEPTH)
        return METHOD_NONE;
    return (Method)(path >> (depth * CALL_PATH_BITS) & ((1U << CALL_PATH_BITS) - 1));
}

typedef struct {
    Nanos time;
    int64_t value;
    int32_t a, b, c;
    int32_t ctl; // as the thread read or wrote it
    TaskId task;
    ThreadId thread;
    ThreadId other;
    uint32_t statement; // the one that the thread is running, from 1; 0 on a worker
    Site site;
    Result result;
    Fate fate; // if this step decided what became of the task

    // The rest is filled in only when a run goes step by step.
    WaitKind waits; // what the step left the thread waiting for
    Site next;      // the thread's next step; SITE_NONE once it has ended
    Site woke_next;
    ThreadId woke; // the thread that this step started or made runnable
    CallPath path;
    StepNumber previous; // the same thread's step before this
    StepNumber cause;    // the step that started or woke the thread, on its first step since
    Nanos deadline;      // of the thread's timer, or FOREVER
} Event;

const char *result_name(Result result);
const char *fate_name(Fate fate);

static inline Result yes_if(bool condition)
{
    return condition ? RESULT_YES : RESULT_NO;
}

static inline Result won_if(bool condition)
{
    return condition ? RESULT_WON : RESULT_LOST;
}
