#include "engine/trace/pool_spec.h"

#include "engine/base/problem.h"

#include <glib.h>

const PolicyType policy_types[POLICY_TYPE_COUNT] = {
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
};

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

char *pool_spec_text(const PoolSpec *pool)
{
    if (pool->executor == EXECUTOR_VIRTUAL)
        return g_strdup("pool virtual");
    if (pool->executor == EXECUTOR_FORK_JOIN)
        return g_strdup_printf("pool forkjoin parallelism=%d%s", pool->core,
                               pool->async ? " async=on" : "");
    GString *line = g_string_new("pool");
    g_string_append_printf(line, " core=%d", pool->core);
    g_string_append_printf(line, pool->max == UNBOUNDED ? " max=unbounded" : " max=%d", pool->max);
    add_option(line, "keepalive", duration_text(&pool->keep_alive));
    add_option(line, "queue", queue_text(pool));
    add_option(line, "policy", policy_text(&pool->policy));
    if (pool->core_times_out)
        g_string_append(line, " coretimeout=on");
    if (*pool->name)
        g_string_append_printf(line, " name=%s", pool->name);
    if (pool->daemon)
        g_string_append(line, " daemon=on");
    if (pool->startup.mean)
        add_option(line, "startup", duration_text(&pool->startup));
    if (pool->factory_limit != UNBOUNDED)
        g_string_append_printf(line, " factory=fails(%d)", pool->factory_limit);
    if (pool->logs_hooks)
        g_string_append(line, " hooks=log");
    return g_string_free(line, FALSE);
}
