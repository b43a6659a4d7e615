// The JDK's own part of each stack trace, as OpenJDK 21.0.10 prints it. Each list is innermost
// first, and ends with a frame that has no method.
#pragma once

#include "engine/trace/event.h"
#include "engine/trace/pool_spec.h"

enum { NATIVE_METHOD = 0 };

typedef struct {
    const char *method; // with its class and package
    int line;
} JdkFrame;

typedef enum { HANDED_TO_EXECUTE, HANDED_AS_RUNNABLE, HANDED_AS_CALLABLE, HANDED_COUNT } Handed;

// From where a ThreadPoolExecutor's policy throws, or runs the task, out to execute().
const JdkFrame *frames_of_policy(PolicyKind policy);

// From execute(), or from where another executor rejects, out to the caller.
const JdkFrame *frames_of_offer(ExecutorKind executor, Handed handed);
const JdkFrame *frames_of_single_executor(Handed handed);

// What is beneath a task's lambda: its wrapper, and then its worker.
const JdkFrame *frames_of_wrapper(ExecutorKind executor, Handed handed);
const JdkFrame *frames_of_worker(ExecutorKind executor);
const JdkFrame *frames_of_thread(void);

const JdkFrame *frames_of_get(ExecutorKind executor, Thrown thrown, bool is_timed);
// A ForkJoinTask makes a copy of an exception that another thread threw.
const JdkFrame *frames_of_copy(void);
const JdkFrame *frames_of_await(ExecutorKind executor);
const JdkFrame *frames_of_sleep(void);
const JdkFrame *frames_of_setter(Setting setting);

// Where a thread cannot be made: for the program itself, for a worker, and execute()'s call of
// that.
const JdkFrame *frames_of_start(void);
const JdkFrame *frames_of_add_worker(void);
const JdkFrame *frames_of_gate(Gate gate, WorkerOrigin origin);
