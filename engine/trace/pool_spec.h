// What kind of pool it is, and its settings: a scenario's `pool` line, as data.
#pragma once

#include "engine/base/duration.h"
#include "engine/trace/terms.h"

enum { NAME_LIMIT = 24 }; // in characters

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

// The JDK's four, and then ours.
enum { POLICY_RETRY = POLICY_CUSTOM, POLICY_TYPE_COUNT };
extern const PolicyType policy_types[POLICY_TYPE_COUNT];

typedef enum { PRESET_NONE, PRESET_FIXED, PRESET_CACHED, PRESET_SINGLE } PoolPreset;

typedef enum { EXECUTOR_THREAD_POOL, EXECUTOR_FORK_JOIN, EXECUTOR_VIRTUAL } ExecutorKind;
enum { EXECUTOR_COUNT = EXECUTOR_VIRTUAL + 1 };

// A ForkJoinPool's queues are its submission queues, and then a deque for each worker.
enum { SUBMISSION_QUEUES = 4, PARALLELISM_LIMIT = 32767, SPARE_LIMIT = 256 };

// For the other two executors, core and max are the parallelism or the number of carriers, and the
// rest is as for a fixed pool.
typedef struct {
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
} PoolSpec;

// The keep-alive that the pool starts with.
static inline Nanos pool_spec_keep_alive(const PoolSpec *pool, uint64_t seed)
{
    return duration_draw(&pool->keep_alive, seed, 0);
}

void pool_spec_set_factory(PoolSpec *pool, const char *prefix, bool daemon);

// abort, caller-runs, discard, discard-oldest, retry.
const char *policy_name(PolicyKind kind);
// Its class in Java: AbortPolicy.
const char *policy_class(PolicyKind kind);
// core, max, keepalive, coretimeout, policy, name.
const char *setting_name(Setting setting);

// As the scenario language writes them. Free with g_free.
char *policy_text(const PolicySpec *policy);
char *queue_text(const PoolSpec *pool);     // sync, linked, linked(5), array(2), eager(10)
char *pool_spec_text(const PoolSpec *pool); // a whole `pool …` line
