// Follows one interleaving, and says which properties each step breaks. It is plain data, copied
// with every state.
#pragma once

#include "engine/explore/explore.h"
#include "engine/interpreter/interpreter.h"

typedef struct {
    uint64_t kind; // the same for the same task of identical callers
    ThreadId creator;
    ThreadId holder; // the thread that has it in hand, unless that is only offering it
    PoolId pool;
    uint8_t parent;
    uint8_t future;     // its FutureState
    uint8_t last_place; // in the queue; a drained or purged task keeps it until given up
    Fate fate;
    bool started, running, on_caller;
    bool is_periodic, is_inline; // the second is a stage that never goes to a pool
    bool late;                   // offered after shutdown
    bool interrupted;            // while it ran
} TaskRecord;

typedef struct {
    int64_t completed;
    int largest;
    int counted; // what the count in ctl should be
    int highest_max;
    RunState state;
    TaskId queue_head;
    bool stop_has_interrupted;
    bool factory_failed;
    bool backed_out;     // a roll-back at SHUTDOWN left tasks queued and no worker
    bool oldest_dropped; // discard-oldest emptied the queue after shutdown
} PoolRecord;

typedef struct {
    uint64_t log; // a sum over the logged results
    int pool_count, task_count;
    PoolRecord pools[POOL_LIMIT];
    TaskRecord tasks[EXPLORE_TASK_LIMIT];
} Monitor;

// What is fixed about the run that is watched.
typedef struct {
    const Scenario *scenario;
    Runtime *runtime;
    const Interpreter *interpreter;
    uint64_t *script_shapes; // equal for scripts with the same text
} ExploredRun;

static inline const Pool *explored_pool(const ExploredRun *explored, int pool)
{
    return explored->interpreter->pools[pool].thread_pool;
}

// A copy holds only the pools and the tasks that there are.
static inline size_t monitor_head_size(int pool_count)
{
    return offsetof(Monitor, pools) + (size_t)pool_count * sizeof(PoolRecord);
}

static inline size_t monitor_size(const Monitor *monitor)
{
    return monitor_head_size(monitor->pool_count) +
           (size_t)monitor->task_count * sizeof(TaskRecord);
}

static inline void monitor_save(const Monitor *monitor, char *copy)
{
    size_t head = monitor_head_size(monitor->pool_count);
    memcpy(copy, monitor, head);
    memcpy(copy + head, monitor->tasks, monitor_size(monitor) - head);
}

// From a copy of a monitor of the same run.
static inline void monitor_load(Monitor *monitor, const char *copy)
{
    size_t head = monitor_head_size(monitor->pool_count);
    memcpy(monitor, copy, head);
    memcpy(monitor->tasks, copy + head, monitor_size(monitor) - head);
}

// Equal for threads that are interchangeable.
uint64_t explored_thread_shape(const ExploredRun *explored, ThreadId thread);

void monitor_start(Monitor *monitor, const ExploredRun *explored);

// The event's task must be within EXPLORE_TASK_LIMIT.
PropertySet monitor_step(Monitor *monitor, const ExploredRun *explored, const Event *event);

// For a state in which no thread can step. It is final if no timer is pending either.
PropertySet monitor_rest(const Monitor *monitor, const ExploredRun *explored, bool final);

// What a user would call the result of a final state.
uint64_t monitor_outcome(const Monitor *monitor, const ExploredRun *explored);
