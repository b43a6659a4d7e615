// What kind of pool it is, and its settings: a scenario's `pool` line, as data.
#pragma once

#include "engine/base/duration.h"
#include "engine/trace/terms.h"

enum {
    NAME_LIMIT = 24, // in characters
    DECLARED_POOL_LIMIT = 16,
    POOL_LIMIT = DECLARED_POOL_LIMIT + 1, // with the common pool
};

typedef struct {
    PolicyKind kind; // its row in policy_types
    Duration period;
} PolicySpec;

typedef struct {
    const char *word;
    const char *java_class;
    const char *meaning; // N_(): a few words, beside its name in the form
    bool takes_period;   // as in retry(1s)
} PolicyType;

// The JDK's four, and then ours. After those that a scenario can name comes a real program's own.
enum { POLICY_RETRY = POLICY_CUSTOM, POLICY_BLOCK, POLICY_TYPE_COUNT };
enum { POLICY_OWN = POLICY_TYPE_COUNT };
extern const PolicyType policy_types[POLICY_OWN + 1];

typedef enum { PRESET_NONE, PRESET_FIXED, PRESET_CACHED, PRESET_SINGLE } PoolPreset;

typedef enum {
    EXECUTOR_THREAD_POOL, // a scheduled one too
    EXECUTOR_FORK_JOIN,
    EXECUTOR_VIRTUAL,
    EXECUTOR_THREAD_PER_TASK, // it also stands in for the common pool on one or two processors
} ExecutorKind;
enum { EXECUTOR_COUNT = EXECUTOR_THREAD_PER_TASK + 1 };

// A ForkJoinPool's queues are its submission queues, and then a deque for each worker.
enum { SUBMISSION_QUEUES = 4, PARALLELISM_LIMIT = 32767, SPARE_LIMIT = 256 };

// For the other executors, core and max are the parallelism or the number of carriers, and the
// rest is as for a fixed pool.
typedef struct {
    char label[NAME_LIMIT * 4 + 1]; // what follows `as`, or empty
    bool is_common;
    ExecutorKind executor;
    bool async;        // a ForkJoinPool's workers take their own oldest task first
    PoolPreset preset; // the Executors factory that it named; the fields below are filled in
    int core;
    int max;
    Duration keep_alive;
    QueueKind queue;
    int capacity;     // 0 for sync; UNBOUNDED for a bare linked
    bool grows_first; // eager(N), a linked queue
    PolicySpec policy;
    bool core_times_out;
    char name[NAME_LIMIT * 4 + 1]; // the threads' prefix, or empty
    bool daemon;
    Duration startup;
    int factory_limit; // threads that the factory makes before it returns null, or UNBOUNDED
    bool logs_hooks;
    bool hook_throws; // afterExecute() does

    // These are for a scheduled pool.
    bool keeps_delayed, keeps_periodic, removes_on_cancel;
    bool has_jdk_keep_alive; // none was given, so it depends on the version
} PoolSpec;

static inline bool pool_is_scheduled(const PoolSpec *pool)
{
    return pool->queue == QUEUE_DELAYED;
}

// `pool thread-per-task`: the program starts the threads itself, so there is no executor to call.
static inline bool pool_is_bare_threads(const PoolSpec *pool)
{
    return pool->executor == EXECUTOR_THREAD_PER_TASK && !pool->is_common;
}

static inline bool pool_can_shut_down(const PoolSpec *pool)
{
    return !pool->is_common && pool->executor != EXECUTOR_THREAD_PER_TASK;
}

// What statements and reports call it.
static inline const char *pool_label(const PoolSpec *pool)
{
    return *pool->label ? pool->label : "pool";
}

// What a pool line starts from. It has no size yet.
PoolSpec pool_spec_default(void);

// As `pool scheduled(core)` makes it, on the default JDK.
PoolSpec pool_spec_scheduled(int core);

// The keep-alive that the pool starts with.
static inline Nanos pool_spec_keep_alive(const PoolSpec *pool, uint64_t seed)
{
    return duration_draw(&pool->keep_alive, seed, 0);
}

// A copy whose keep-alive is fixed at that length.
static inline PoolSpec pool_spec_as_drawn(const PoolSpec *pool, uint64_t seed)
{
    PoolSpec drawn = *pool;
    drawn.keep_alive = duration_fixed(pool_spec_keep_alive(pool, seed));
    return drawn;
}

void pool_spec_set_factory(PoolSpec *pool, const char *prefix, bool daemon);

// abort, caller-runs, discard, discard-oldest, retry, block.
const char *policy_name(PolicyKind kind);
// Its class in Java: AbortPolicy.
const char *policy_class(PolicyKind kind);
// core, max, keepalive, coretimeout, policy, name.
const char *setting_name(Setting setting);

// As the scenario language writes them. Free with g_free.
char *policy_text(const PolicySpec *policy);
char *queue_text(const PoolSpec *pool); // sync, linked, linked(5), array(2), eager(10)
// A whole `pool …` line. The common pool has none, and gives "common".
char *pool_spec_text(const PoolSpec *pool);
