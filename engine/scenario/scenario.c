// A scenario's life, and the names within it.
#include "engine/scenario/parser.h"
#include "engine/scenario/schedule.h"

#include <string.h>

static const char *const service_names[] = {
    [SERVICE_RETRY] = "retry",
    [SERVICE_AUTOTUNE] = "autotune",
    [SERVICE_UNPARKER] = "unparker",
};

static char *opening_comment(const char *source)
{
    source += strspn(source, " \t\n");
    if (*source != '#')
        return g_strdup("");
    source += strspn(source, "#");
    return g_strstrip(g_strndup(source, strcspn(source, "\n")));
}

Scenario *scenario_new(char *source, int first_line)
{
    Scenario *scenario = g_new(Scenario, 1);
    *scenario = (Scenario){
        .source = source,
        .summary = opening_comment(source),
        .first_line = first_line,
        .seed = 1,
        .scripts = g_ptr_array_new(),
        .script_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .statements = g_ptr_array_new(),
        .bodies = g_ptr_array_new(),
        .named_tasks = g_array_new(FALSE, FALSE, sizeof(TaskId)),
        .line_roles = g_byte_array_new(),
        .owned = g_ptr_array_new_with_free_func(g_free),
    };
    return scenario;
}

void scenario_free(Scenario *scenario)
{
    if (!scenario)
        return;
    for (guint i = 0; i < scenario->scripts->len; i++)
        g_ptr_array_unref(((Script *)scenario->scripts->pdata[i])->statements);
    if (scenario->schedule)
        g_array_unref(scenario->schedule->entries);
    g_free(scenario->schedule);
    g_ptr_array_unref(scenario->scripts);
    g_hash_table_unref(scenario->script_names);
    g_ptr_array_unref(scenario->statements);
    g_ptr_array_unref(scenario->bodies);
    g_array_unref(scenario->named_tasks);
    g_byte_array_unref(scenario->line_roles);
    g_ptr_array_unref(scenario->owned);
    g_free(scenario->summary);
    g_free(scenario->source);
    g_free(scenario);
}

const Statement *scenario_statement(const Scenario *scenario, uint32_t number)
{
    return number ? scenario->statements->pdata[number - 1] : NULL;
}

const Body *scenario_body(const Scenario *scenario, int number)
{
    return number ? scenario->bodies->pdata[number - 1] : NULL;
}

ThreadName scenario_thread_name(const Scenario *scenario, ThreadId thread)
{
    ThreadName name = {{0}};
    uint32_t number = thread_number(thread);
    ThreadRole role = thread_role(thread);
    if (role == THREAD_SCRIPT)
        g_strlcpy(name.text, ((Script *)scenario->scripts->pdata[number])->name, sizeof name.text);
    else if (role == THREAD_SERVICE)
        g_strlcpy(name.text, service_names[number], sizeof name.text);
    else if (role == THREAD_LEARNER)
        g_snprintf(name.text, sizeof name.text, number == 1 ? "you" : "you%u", number);
    else if (role == THREAD_WORKER)
        g_snprintf(name.text, sizeof name.text, "w%u", number);
    return name;
}

static ThreadId numbered(const char *name, const char *prefix, ThreadRole role)
{
    guint64 number;
    if (g_str_has_prefix(name, prefix) &&
        g_ascii_string_to_unsigned(name + strlen(prefix), 10, 1, (1U << THREAD_NUMBER_BITS) - 1,
                                   &number, NULL))
        return thread_id(role, (uint32_t)number);
    return 0;
}

ThreadId scenario_thread_named(const Scenario *scenario, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    const Script *script = g_hash_table_lookup(scenario->script_names, lower);
    if (script)
        return script->thread;
    for (uint32_t service = 0; service < G_N_ELEMENTS(service_names); service++)
        if (strcmp(lower, service_names[service]) == 0)
            return thread_id(THREAD_SERVICE, service);
    if (strcmp(lower, "you") == 0)
        return thread_id(THREAD_LEARNER, 1);
    return numbered(lower, "w", THREAD_WORKER) | numbered(lower, "you", THREAD_LEARNER);
}

bool thread_name_is_free(const Scenario *scenario, const char *name)
{
    static const Keyword entry_words[] = {
        {.name = "do"},    {.name = "at"},   {.name = "timer"}, {.name = "random"},
        {.name = "place"}, {.name = "auto"}, {.name = "end"},   {0},
    };
    return !scenario_thread_named(scenario, name) &&
           (strchr(name, '.') || !keyword_find(entry_words, name));
}

const char **scenario_words(WordList list)
{
    const Keyword *const lists[] = {
        [WORDS_STATEMENTS] = verb_words(),
        [WORDS_ACTIONS] = action_words,
        [WORDS_SETTINGS] = setting_words,
        [WORDS_POLICIES] = policy_words(),
    };
    GPtrArray *words = g_ptr_array_new();
    for (const Keyword *word = lists[list]; word->name; word++)
        if (!word->is_alias && (list != WORDS_STATEMENTS || verb_is_action(verbs[word->value])))
            g_ptr_array_add(words, (char *)word->name);
    g_ptr_array_add(words, NULL);
    return (const char **)g_ptr_array_free(words, FALSE);
}

const Statement *script_final_exit(const Script *script)
{
    const GPtrArray *statements = script->statements;
    const Statement *last = statements->len ? statements->pdata[statements->len - 1] : NULL;
    return last && last->kind == STATEMENT_EXIT ? last : NULL;
}

void pool_spec_set_factory(PoolSpec *pool, const Statement *set)
{
    g_strlcpy(pool->name, set->prefix, sizeof pool->name);
    pool->daemon = set->value;
}

bool scenario_has_exit_hook(const Scenario *scenario)
{
    for (guint i = 0; i < scenario->scripts->len; i++)
        if (((const Script *)g_ptr_array_index(scenario->scripts, i))->is_exit_hook)
            return true;
    return false;
}

Nanos scenario_keep_alive(const Scenario *scenario)
{
    return duration_draw(&scenario->pool.keep_alive, scenario->seed, 0);
}
