// Making, copying and querying a scenario.
#include "engine/base/order.h"
#include "engine/scenario/options.h"
#include "engine/scenario/parser.h"
#include "engine/scenario/schedule.h"

#include <string.h>

static void script_free(void *script)
{
    g_ptr_array_unref(((Script *)script)->statements);
    g_free(script);
}

Scenario *scenario_new(void)
{
    Scenario *scenario = g_new(Scenario, 1);
    *scenario = (Scenario){
        .source.line_roles = g_byte_array_new(),
        .seed = 1,
        .jdk = DEFAULT_JDK,
        .horizon = FOREVER,
        .threads = thread_names_new(),
        .scripts = g_ptr_array_new_with_free_func(script_free),
        .statements = g_ptr_array_new_with_free_func(g_free),
        .bodies = g_ptr_array_new(),
        .task_keys = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .storage = g_ptr_array_new_with_free_func(g_free),
    };
    return scenario;
}

static void *copy_statement(const void *statement, void *unused G_GNUC_UNUSED)
{
    return g_memdup2(statement, sizeof(Statement));
}

static void *twin_in(const void *statement, void *copy)
{
    return (void *)scenario_statement(copy, ((const Statement *)statement)->number);
}

static void *copy_script(const void *original, void *copy)
{
    Script *script = g_memdup2(original, sizeof *script);
    script->statements = g_ptr_array_copy(script->statements, twin_in, copy);
    return script;
}

Scenario *scenario_copy(const Scenario *scenario)
{
    Scenario *copy = g_memdup2(scenario, sizeof *scenario);
    g_byte_array_ref(copy->source.line_roles);
    g_ptr_array_ref(copy->storage);
    copy->threads = thread_names_share(&scenario->threads);
    copy->statements = g_ptr_array_copy(scenario->statements, copy_statement, NULL);
    copy->scripts = g_ptr_array_copy(scenario->scripts, copy_script, copy);
    copy->bodies = g_ptr_array_copy(scenario->bodies, NULL, NULL);
    copy->task_keys = g_array_copy(scenario->task_keys);
    copy->schedule = scenario->schedule ? g_array_copy(scenario->schedule) : NULL;
    for (guint i = 0; copy->schedule && i < copy->schedule->len; i++) {
        ScheduleEntry *entry = schedule_entry(copy->schedule, i);
        if (entry->statement)
            entry->statement = twin_in(entry->statement, copy);
    }
    return copy;
}

void scenario_drop_schedule(Scenario *scenario)
{
    g_clear_pointer(&scenario->schedule, g_array_unref);
}

Scenario *scenario_with(const Scenario *scenario, const PoolSpec *pool, GuardSet guards_off,
                        Problem *problem)
{
    g_autoptr(Scenario) copy = scenario_copy(scenario);
    int index = scenario->pool_count - 1;
    while (index > 0 && g_ascii_strcasecmp(scenario->pools[index].label, pool->label) != 0)
        index--;
    copy->pools[index] = *pool;
    g_strlcpy(copy->pools[index].label, scenario->pools[index].label, sizeof pool->label);
    copy->guards_off = guards_off;
    scenario_drop_schedule(copy);
    for (guint i = 0; i < copy->statements->len; i++) {
        const Statement *statement = copy->statements->pdata[i];
        bool is_gone = statement->is_action || (statement->kind == STATEMENT_GUARD && !guards_off);
        if (!is_gone && !check_executor(copy, statement, problem))
            return NULL;
    }
    return scenario_set_jdk(copy, copy->jdk, problem) ? g_steal_pointer(&copy) : NULL;
}

void scenario_free(Scenario *scenario)
{
    if (!scenario)
        return;
    scenario_drop_schedule(scenario);
    thread_names_clear(&scenario->threads);
    g_byte_array_unref(scenario->source.line_roles);
    g_ptr_array_unref(scenario->scripts);
    g_ptr_array_unref(scenario->statements);
    g_ptr_array_unref(scenario->bodies);
    g_array_unref(scenario->task_keys);
    g_ptr_array_unref(scenario->storage);
    g_free(scenario);
}

const Statement *scenario_statement(const Scenario *scenario, uint32_t number)
{
    return number ? scenario->statements->pdata[number - 1] : NULL;
}

Nanos statement_duration(const Scenario *scenario, const Statement *statement)
{
    return duration_draw(&statement->duration, scenario->seed,
                         draw_key(DRAW_STATEMENT, (uint32_t)statement->place.line, 0));
}

Nanos statement_delay(const Scenario *scenario, const Statement *statement)
{
    return duration_draw(&statement->delay, scenario->seed,
                         draw_key(DRAW_STATEMENT, (uint32_t)statement->place.line, 1));
}

const Statement *script_final_exit(const Script *script)
{
    const GPtrArray *statements = script->statements;
    const Statement *last = statements->len ? statements->pdata[statements->len - 1] : NULL;
    return last && last->kind == STATEMENT_EXIT ? last : NULL;
}

// A sandbox's script only declares. The learner is the program there, so its JVM stays.
static bool does_something(const Script *script)
{
    for (guint i = 0; i < script->statements->len; i++)
        if (verb_of(script->statements->pdata[i])->place != VERB_DECLARATION)
            return true;
    return false;
}

bool scenario_watches_jvm(const Scenario *scenario)
{
    bool has_daemons = false;
    for (int i = 0; i < scenario->pool_count; i++)
        has_daemons |= scenario->pools[i].daemon;
    has_daemons =
        scenario->sets_daemon || (has_daemons && does_something(scenario->scripts->pdata[0]));
    return scenario->may_exit || (has_daemons && !scenario->is_open_ended);
}

void scenario_list_task_keys(Scenario *scenario)
{
    g_array_set_size(scenario->task_keys, 0);
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *statement = scenario->statements->pdata[i];
        if (statement_names_task(statement))
            g_array_append_vals(scenario->task_keys, &(uint32_t){statement_task_key(statement)}, 1);
    }
    g_array_sort(scenario->task_keys, compare_uint32);
}

bool scenario_script_names_tasks(const Scenario *scenario)
{
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *statement = scenario->statements->pdata[i];
        if (statement_names_task(statement) && !statement->is_action)
            return true;
    }
    return false;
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
        if (!word->is_alias && (list != WORDS_STATEMENTS || verb_is_action(&verbs[word->value])))
            g_ptr_array_add(words, (char *)word->name);
    g_ptr_array_add(words, NULL);
    return (const char **)g_ptr_array_free(words, FALSE);
}
