// What a trace's events refer to by number: pools, threads, statements, task bodies and resources.
// With it, a reader of events needs to know nothing of what made them.
#pragma once

#include "engine/base/problem.h"
#include "engine/trace/body.h"
#include "engine/trace/event.h"
#include "engine/trace/guards.h"
#include "engine/trace/java_program.h"
#include "engine/trace/thread_names.h"

enum {
    LOCAL_LIMIT = 16,
    TASK_LIMIT = 20000000,
    RESOURCE_LIMIT = 64,
    RESOURCE_CPUS = RESOURCE_LIMIT, // the processors, where they are counted as a resource
};

typedef struct {
    const char *name;
    int permits;
} ResourceSpec;

// A ThreadLocal.
typedef struct {
    const char *name;
    bool is_inheritable;
} LocalSpec;

typedef struct {
    int64_t heap; // bytes; 0 for no limit
    int64_t task;
    int threads; // 0 for the runtime's own limit
} MemorySpec;

typedef struct {
    int least, most; // most is 0 without autotune
    Duration every;
} AutotuneSpec;

// What a statement is for, as far as its readers care.
typedef enum {
    PURPOSE_OTHER,
    PURPOSE_OFFER, // of `copies` tasks, one after another
    PURPOSE_LOAD,
    PURPOSE_SET,
    PURPOSE_AWAIT, // a task or the pool
} Purpose;

// The call that a statement makes.
typedef enum ONE_BYTE {
    OPERATION_NONE, // it only declares, or closes a block
    OPERATION_EXECUTE,
    OPERATION_SUBMIT,
    OPERATION_LOAD,
    OPERATION_SLEEP,
    OPERATION_TO_STRING,
    OPERATION_SHUTDOWN,
    OPERATION_SHUTDOWN_NOW,
    OPERATION_AWAIT,
    OPERATION_SET,
    OPERATION_GET,
    OPERATION_CANCEL,
    OPERATION_REMOVE,
    OPERATION_PURGE,
    OPERATION_PRESTART,
    OPERATION_PRESTART_ALL,
    OPERATION_START_THREAD,
    OPERATION_EXIT,
    OPERATION_SCHEDULE,
    OPERATION_SCHEDULE_AT_RATE,
    OPERATION_SCHEDULE_WITH_DELAY,
    OPERATION_RUN_ASYNC,
    OPERATION_THEN_RUN,
    OPERATION_THEN_RUN_ASYNC,
    OPERATION_INVOKE_ALL,
    OPERATION_CLOSE,
    OPERATION_LOCAL,
} Operation;

static inline Repeat operation_repeat(Operation operation)
{
    if (operation == OPERATION_SCHEDULE_AT_RATE)
        return REPEAT_AT_RATE;
    return operation == OPERATION_SCHEDULE_WITH_DELAY ? REPEAT_WITH_DELAY : REPEAT_NEVER;
}

static inline bool operation_is_periodic(Operation operation)
{
    return operation_repeat(operation) != REPEAT_NEVER;
}

typedef struct {
    const char *text;
    Place place; // line 0 if the learner typed it
    Purpose purpose;
    int copies;
    Setting setting;
    int value;          // that it sets; for a policy, its kind
    const char *prefix; // these two are of a thread factory that it sets
    bool daemon;

    Operation operation;
    PoolId pool;
    int body;         // of the tasks that it makes
    TaskId task;      // that it names; a script does not count the learner's tasks
    GQuark task_name; // or else the name by which it names one
    LocalAccess local;
    Nanos delay;       // before a scheduled task's first run
    ThreadId thread;   // that it starts
    Duration duration; // a sleep, a load's gaps, a policy's period; or as drawn, any other
    Nanos lasts;       // of a load

    const SourceLine *source; // on a real JVM, if it is known
} StatementInfo;

typedef struct {
    const char *source;  // the program's text
    const char *summary; // one line about it, or empty
    uint64_t seed;
    Jdk jdk;

    PoolSpec pools[POOL_LIMIT]; // as they are built
    int pool_count;
    GuardSet guards_off;
    AutotuneSpec autotune; // of the first pool

    ResourceSpec resources[RESOURCE_LIMIT];
    int resource_count;
    LocalSpec locals[LOCAL_LIMIT];
    int local_count;
    int cpus; // 0 for no limit
    MemorySpec memory;

    Nanos planned_length; // of its waits and loads, or 0
    bool has_load;
    bool is_open_ended; // the program goes on after its scripts
    bool has_task_names;
    bool has_stages, has_periodic;
    bool has_exit_hook;
    bool watches_jvm; // the events tell when the JVM exits

    ThreadNames threads;
    Site first_site;    // of main
    GPtrArray *scripts; // for each listed thread, a GArray of the numbers of its statements
    GArray *statements; // of StatementInfo; it grows when the learner types one
    GPtrArray *bodies;  // of Body; so does this
    GPtrArray *storage; // owns the strings and the bodies

    // NULL unless the trace is of a real JVM. Then its pools and threads grow too.
    JavaProgram *program;
} TraceHeader;

// An empty header, which takes these two over. Headers are counted.
TraceHeader *header_new(ThreadNames threads, GPtrArray *storage);
const TraceHeader *header_ref(const TraceHeader *header);
void header_unref(const TraceHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TraceHeader, header_unref)

// NULL for number 0.
static inline const StatementInfo *header_statement(const TraceHeader *header, uint32_t number)
{
    return number ? &g_array_index(header->statements, StatementInfo, number - 1) : NULL;
}

static inline const Body *header_body(const TraceHeader *header, int number)
{
    return number ? header->bodies->pdata[number - 1] : NULL;
}

static inline ThreadName header_thread_name(const TraceHeader *header, ThreadId thread)
{
    return thread_name(&header->threads, thread);
}

// Also for RESOURCE_CPUS.
static inline ResourceSpec header_resource(const TraceHeader *header, int resource)
{
    return resource == RESOURCE_CPUS ? (ResourceSpec){.name = "CPU", .permits = header->cpus}
                                     : header->resources[resource];
}

// Folds a FACT_SETTING into a copy of its pool's settings.
void header_apply_setting(const TraceHeader *header, const Event *event, PoolSpec *pool);
