#include "engine/scenario/format.h"

#include "engine/scenario/options.h"

#include <string.h>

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
    return keyword_name(setting_words, (int)setting);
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

static void add_declarations(GString *text, const Scenario *scenario, const PoolSpec *pool,
                             GuardSet guards_off)
{
    g_autofree char *pool_line = pool_spec_text(pool);
    g_string_append_printf(text, "%s\n", pool_line);
    for (int guard = 0; guard < GUARD_COUNT; guard++)
        if (guards_off & guard_bit((Guard)guard))
            g_string_append_printf(text, "guard %s off\n", guard_name((Guard)guard));
    if (scenario->seed != 1)
        g_string_append_printf(text, "seed %" G_GUINT64_FORMAT "\n", (guint64)scenario->seed);
}

char *scenario_text_with(const Scenario *scenario, const PoolSpec *pool, GuardSet guards_off)
{
    GString *text = g_string_new("");
    const char *line = scenario->source;
    for (guint i = 0; *line; i++) {
        size_t length = strcspn(line, "\n");
        LineRole role = scenario->line_roles->data[i];
        if (role == LINE_POOL)
            add_declarations(text, scenario, pool, guards_off);
        else if (role == LINE_KEPT)
            g_string_append_c(g_string_append_len(text, line, (gssize)length), '\n');
        line += length + (line[length] == '\n');
    }
    return g_string_free(text, FALSE);
}

char *scenario_text(const Scenario *scenario)
{
    return scenario_text_with(scenario, &scenario->pool, scenario->guards_off);
}

ResultText statement_result(const Scenario *scenario, const Event *event)
{
    if (event->result != RESULT_THREW)
        return verb_of(scenario_statement(scenario, event->statement))->result(event);
    ResultText result;
    g_strlcpy(result.text, thrown_name((Thrown)event->a), sizeof result.text);
    return result;
}
