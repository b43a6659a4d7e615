#include "engine/trace/pool_spec.h"

#include "engine/base/problem.h"

#include <glib.h>

const PolicyType policy_types[POLICY_OWN + 1] = {
    [POLICY_ABORT] = {.word = "abort",
                      .java_class = "AbortPolicy",
                      .meaning = N_("when full: throw")},
    [POLICY_CALLER_RUNS] = {.word = "caller-runs",
                            .java_class = "CallerRunsPolicy",
                            .meaning = N_("the caller runs it")},
    [POLICY_DISCARD] = {.word = "discard",
                        .java_class = "DiscardPolicy",
                        .meaning = N_("drops the new task")},
    [POLICY_DISCARD_OLDEST] = {.word = "discard-oldest",
                               .java_class = "DiscardOldestPolicy",
                               .meaning = N_("drops the queue's head")},
    [POLICY_RETRY] = {.word = "retry",
                      .java_class = "RetryPolicy",
                      .meaning = N_("ours: store and retry"),
                      .takes_period = true},
    [POLICY_BLOCK] = {.word = "block",
                      .java_class = "BlockPolicy",
                      .meaning = N_("ours: wait for room")},
    [POLICY_OWN] = {.word = "custom", .java_class = "custom handler"},
};

PoolSpec pool_spec_default(void)
{
    return (PoolSpec){.keep_alive = duration_fixed(MINUTE),
                      .queue = QUEUE_LINKED,
                      .capacity = UNBOUNDED,
                      .factory_limit = UNBOUNDED};
}

PoolSpec pool_spec_scheduled(int core)
{
    enum { KEEP_ALIVE_MS = 10 };
    return (PoolSpec){.core = core,
                      .max = UNBOUNDED,
                      .keep_alive = duration_fixed(KEEP_ALIVE_MS * MILLISECOND),
                      .has_jdk_keep_alive = true,
                      .queue = QUEUE_DELAYED,
                      .capacity = UNBOUNDED,
                      .factory_limit = UNBOUNDED,
                      .keeps_delayed = true};
}

void pool_spec_set_factory(PoolSpec *pool, const char *prefix, bool daemon)
{
    g_strlcpy(pool->name, prefix, sizeof pool->name);
    pool->daemon = daemon;
}

const char *policy_name(PolicyKind kind)
{
    return policy_types[kind].word;
}

const char *policy_class(PolicyKind kind)
{
    return policy_types[kind].java_class;
}

const char *setting_name(Setting setting)
{
    static const char *const names[SETTING_COUNT] = {
        [SETTING_CORE] = "core",
        [SETTING_MAX] = "max",
        [SETTING_KEEP_ALIVE] = "keepalive",
        [SETTING_CORE_TIMEOUT] = "coretimeout",
        [SETTING_POLICY] = "policy",
        [SETTING_FACTORY] = "name",
    };
    return names[setting];
}

char *policy_text(const PolicySpec *policy)
{
    if (!policy_types[policy->kind].takes_period)
        return g_strdup(policy_name(policy->kind));
    g_autofree char *every = duration_text(&policy->period);
    return g_strdup_printf("%s(%s)", policy_name(policy->kind), every);
}

char *queue_text(const PoolSpec *pool)
{
    if (pool->queue == QUEUE_SYNC)
        return g_strdup("sync");
    if (pool->queue == QUEUE_DELAYED)
        return g_strdup("delayed");
    if (pool->queue == QUEUE_ARRAY)
        return g_strdup_printf("array(%d)", pool->capacity);
    const char *name = pool->grows_first ? "eager" : "linked";
    return pool->capacity == UNBOUNDED ? g_strdup(name)
                                       : g_strdup_printf("%s(%d)", name, pool->capacity);
}

// Takes the value over.
static void add_option(GString *line, const char *name, char *value)
{
    g_string_append_printf(line, " %s=%s", name, value);
    g_free(value);
}

static void add_sizes(GString *line, const PoolSpec *pool)
{
    g_string_append_printf(line, " core=%d", pool->core);
    g_string_append_printf(line, pool->max == UNBOUNDED ? " max=unbounded" : " max=%d", pool->max);
    add_option(line, "keepalive", duration_text(&pool->keep_alive));
    add_option(line, "queue", queue_text(pool));
    add_option(line, "policy", policy_text(&pool->policy));
}

// Only what differs from the constructor's defaults.
static void add_scheduled(GString *line, const PoolSpec *pool)
{
    g_string_append_printf(line, " scheduled(%d)", pool->core);
    if (pool->max != UNBOUNDED)
        g_string_append_printf(line, " max=%d", pool->max);
    if (!pool->has_jdk_keep_alive)
        add_option(line, "keepalive", duration_text(&pool->keep_alive));
    if (pool->policy.kind != POLICY_ABORT)
        add_option(line, "policy", policy_text(&pool->policy));
    if (!pool->keeps_delayed)
        g_string_append(line, " keep-delayed=off");
    if (pool->keeps_periodic)
        g_string_append(line, " keep-periodic=on");
    if (pool->removes_on_cancel)
        g_string_append(line, " remove-on-cancel=on");
}

static void add_startup(GString *line, const PoolSpec *pool)
{
    if (pool->startup.mean)
        add_option(line, "startup", duration_text(&pool->startup));
}

static void add_thread_pool(GString *line, const PoolSpec *pool)
{
    (pool_is_scheduled(pool) ? add_scheduled : add_sizes)(line, pool);
    if (pool->core_times_out)
        g_string_append(line, " coretimeout=on");
    if (*pool->name)
        g_string_append_printf(line, " name=%s", pool->name);
    if (pool->daemon)
        g_string_append(line, " daemon=on");
    add_startup(line, pool);
    if (pool->factory_limit != UNBOUNDED)
        g_string_append_printf(line, " factory=fails(%d)", pool->factory_limit);
    if (pool->logs_hooks)
        g_string_append(line, pool->hook_throws ? " hooks=throw" : " hooks=log");
}

char *pool_spec_text(const PoolSpec *pool)
{
    if (pool->is_common)
        return g_strdup(pool->label);
    GString *line = g_string_new("pool");
    if (pool->executor == EXECUTOR_VIRTUAL)
        g_string_append(line, " virtual");
    else if (pool->executor == EXECUTOR_FORK_JOIN)
        g_string_append_printf(line, " forkjoin parallelism=%d%s", pool->core,
                               pool->async ? " async=on" : "");
    else if (pool->executor == EXECUTOR_THREAD_PER_TASK)
        add_startup(g_string_append(line, " thread-per-task"), pool);
    else
        add_thread_pool(line, pool);
    if (*pool->label)
        g_string_append_printf(line, " as %s", pool->label);
    return g_string_free(line, FALSE);
}
