// The ids and enums that events are written in, shared by the executors and by all that reads them.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

// Events are many, so the enums in them take one byte each.
#define ONE_BYTE __attribute__((packed))

typedef uint32_t TaskId;     // from 1, across all pools; 0 is none
typedef uint32_t StepNumber; // from 1; 0 is the start of the run
typedef uint32_t ThreadId;   // a role and a number; 0 is none
typedef uint8_t PoolId;      // from 0

enum { UNBOUNDED = INT_MAX };

// The versions whose behaviour can be followed.
typedef enum { JDK_8 = 8, JDK_11 = 11, JDK_17 = 17, JDK_21 = 21, JDK_25 = 25 } Jdk;
#define DEFAULT_JDK JDK_21

enum { JDK_VERSION_COUNT = 5 };
extern const Jdk jdk_versions[JDK_VERSION_COUNT]; // the oldest first

// 0 unless the number is one of those.
Jdk jdk_numbered(int64_t number);

typedef enum {
    THREAD_NONE,
    THREAD_SCRIPT,  // numbered as the header's threads; main is 0
    THREAD_LEARNER, // one for each action, from 1
    THREAD_SERVICE, // see service_thread()
    THREAD_WORKER,  // from 1, across all pools, and never reused
} ThreadRole;

typedef enum { SERVICE_RETRY, SERVICE_AUTOTUNE, SERVICE_UNPARKER, SERVICE_COUNT } Service;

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

// Each pool can have one thread of each service.
static inline ThreadId service_thread(Service service, PoolId pool)
{
    return thread_id(THREAD_SERVICE, (uint32_t)pool * SERVICE_COUNT + service);
}

static inline bool thread_serves(ThreadId id, Service service)
{
    return thread_role(id) == THREAD_SERVICE && thread_number(id) % SERVICE_COUNT == service;
}

// How a step, a question or a wait came out.
typedef enum ONE_BYTE {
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

static inline Result yes_if(bool condition)
{
    return condition ? RESULT_YES : RESULT_NO;
}

static inline Result won_if(bool condition)
{
    return condition ? RESULT_WON : RESULT_LOST;
}

// What became of a task. Only its first fate counts.
typedef enum ONE_BYTE {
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

// The task was dropped without being cancelled, so its future never completes.
static inline bool fate_is_dropped(Fate fate)
{
    return fate == FATE_DISCARDED || fate == FATE_DRAINED || fate == FATE_REMOVED;
}

// Why a thread is not running.
typedef enum ONE_BYTE {
    WAIT_NONE,
    WAIT_TURN, // a script that gave way; it may step if it is picked
    WAIT_MAIN_LOCK,
    WAIT_WORKER_LOCK,
    WAIT_CANCELLER,
    WAIT_STARTUP,
    WAIT_COMPUTE,
    WAIT_PROCESSOR,
    WAIT_IO,
    // An interrupt ends those from here on.
    WAIT_QUEUE,
    WAIT_SLEEP,
    WAIT_RESOURCE,
    WAIT_FUTURE,
    WAIT_TERMINATION,
    WAIT_ROOM, // in put()
    WAIT_COUNT
} WaitKind;

static inline bool wait_is_interruptible(WaitKind kind)
{
    return kind >= WAIT_QUEUE;
}

typedef enum ONE_BYTE {
    INTERRUPT_NONE,
    INTERRUPT_SHUTDOWN, // these three are meant for idle workers only
    INTERRUPT_RELAY,
    INTERRUPT_SETTER,
    INTERRUPT_STOP, // shutdownNow(), or a worker that finds the pool at STOP
    INTERRUPT_CANCEL,
    INTERRUPT_COUNT
} InterruptSource;

// Java's exceptions, which C returns as values.
typedef enum {
    THROWN_NOTHING,
    THROWN_BY_TASK,
    THROWN_REJECTED,
    THROWN_ILLEGAL_ARGUMENT,
    THROWN_NULL_POINTER,
    THROWN_INTERRUPTED,
    THROWN_TIMEOUT,
    THROWN_CANCELLATION,
    THROWN_EXECUTION,
    THROWN_STACK_OVERFLOW,
    THROWN_OUT_OF_MEMORY,
    THROWN_CHECKED, // by a task
    THROWN_ERROR,   // JDK 8 wraps a checked exception in one
    THROWN_COUNT
} Thrown;

// Numbered as in FutureTask.
typedef enum ONE_BYTE {
    FUTURE_NEW,
    FUTURE_COMPLETING,
    FUTURE_NORMAL,
    FUTURE_EXCEPTIONAL,
    FUTURE_CANCELLED,
    FUTURE_INTERRUPTING,
    FUTURE_INTERRUPTED,
    FUTURE_COUNT
} FutureState;

typedef enum {
    QUEUE_LINKED,  // wakes the longest waiter when it stops being empty; takers wake the next
    QUEUE_ARRAY,   // wakes the longest waiter for every task
    QUEUE_SYNC,    // holds nothing: hands the task to the newest waiter
    QUEUE_DELAYED, // a scheduled pool's: gives out the task that is due first, once it is due
} QueueKind;

typedef enum ONE_BYTE { REPEAT_NEVER, REPEAT_AT_RATE, REPEAT_WITH_DELAY, REPEAT_COUNT } Repeat;

// Which call made a stage of a CompletableFuture.
typedef enum ONE_BYTE {
    STAGE_NONE, // the task is no stage
    STAGE_ASYNC,
    STAGE_THEN, // never goes to a pool
    STAGE_THEN_ASYNC,
    STAGE_KIND_COUNT
} StageKind;

// What is done to a ThreadLocal.
typedef enum ONE_BYTE { LOCAL_STORE, LOCAL_READ, LOCAL_CLEAR, LOCAL_USE_COUNT } LocalUse;

// In a trace, the policies that the JDK lacks are numbered on from POLICY_CUSTOM.
typedef enum {
    POLICY_ABORT,
    POLICY_CALLER_RUNS,
    POLICY_DISCARD,
    POLICY_DISCARD_OLDEST,
    POLICY_CUSTOM,
} PolicyKind;

typedef enum {
    SETTING_CORE,
    SETTING_MAX,
    SETTING_KEEP_ALIVE,
    SETTING_CORE_TIMEOUT,
    SETTING_POLICY,
    SETTING_FACTORY,
    SETTING_COUNT
} Setting;

typedef enum ONE_BYTE { WORKER_NOT_BEGUN = -1, WORKER_FREE, WORKER_LOCKED } WorkerLock;

// Why a run was cut off.
typedef enum {
    ENDING_NONE,
    ENDING_JVM_EXIT,
    ENDING_OUT_OF_HEAP,
    ENDING_OUT_OF_THREADS,
    ENDING_PROBLEM, // a fault in the scenario that only running it shows
    ENDING_HORIZON,
    ENDING_UNRECORDED, // a real JVM went on, but its recording stops here
    ENDING_COUNT
} Ending;

const char *result_name(Result result);
const char *fate_name(Fate fate);

// The name of Java's exception class, or "ok".
const char *thrown_name(Thrown thrown);
