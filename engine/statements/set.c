// set: the setters.
#include "engine/statements/statement.h"

#include <string.h>

// Java replaces the factory as a whole, so what is left out is as in the default one.
static bool parse_factory(Parser *parser, Statement *set)
{
    enum { NAME, DAEMON, TRAITS };
    static const Keyword traits[] = {{"name", NAME, false}, {"daemon", DAEMON, false}, {0}};
    Scanner *scanner = &parser->scanner;
    Word name = {{0}};
    bool daemon = false, given[TRAITS] = {false};
    while (!scan_at_end(scanner)) {
        Place place = scan_place(scanner);
        int trait = NAME;
        if (!scan_keyword(scanner, traits, &trait) || !scan_symbol(scanner, "="))
            return false;
        if (given[trait])
            return said_twice(scanner->problem, place, traits[trait].name);
        given[trait] = true;
        if (!(trait == NAME ? scan_name(scanner, &name) : scan_switch(scanner, &daemon)))
            return false;
    }
    set->setting = SETTING_FACTORY;
    set->value = daemon;
    set->prefix = parser_copy(parser, name.text, strlen(name.text));
    parser->scenario->watches_jvm |= daemon && !parser->is_action;
    return true;
}

static bool parse(Parser *parser, Statement *set)
{
    Scanner *scanner = &parser->scanner;
    Word word = scan_peek(scanner);
    const Keyword *known = keyword_find(setting_words, word.text);
    if (known && known->value == SETTING_FACTORY)
        return parse_factory(parser, set);
    if (!known && keyword_find(option_words, word.text))
        return PROBLEM(scanner->problem, scan_place(scanner),
                       N_("\"%s\" cannot change while the pool runs; give it on the pool line"),
                       word.text);
    int setting = 0;
    if (!scan_keyword(scanner, setting_words, &setting) || !scan_symbol(scanner, "="))
        return false;
    set->setting = (Setting)setting;
    if (setting == SETTING_KEEP_ALIVE)
        return scan_duration(scanner, &set->duration);
    if (setting == SETTING_POLICY)
        return parse_policy(scanner, &set->policy);
    // A size that Java refuses is no mistake here: the refusal is the result.
    if (setting != SETTING_CORE_TIMEOUT)
        return scan_int(scanner, -INT_MAX, &set->value);
    bool on = false;
    bool found = scan_switch(scanner, &on);
    set->value = on;
    return found;
}

static Thrown call_setter(const Invocation *call)
{
    Pool *pool = call->interpreter->pool;
    const Statement *set = call->statement;
    switch (set->setting) {
    case SETTING_CORE:
        return pool_set_core_size(pool, set->value);
    case SETTING_MAX:
        return pool_set_max_size(pool, set->value);
    case SETTING_KEEP_ALIVE:
        return pool_set_keep_alive(pool, call_duration(call));
    case SETTING_CORE_TIMEOUT:
        return pool_allow_core_timeout(pool, set->value);
    case SETTING_FACTORY:
        return pool_set_factory(pool, jvm_factory(call->interpreter, set->value));
    default:
        return pool_set_policy(pool, policy_for(&set->policy));
    }
}

static void run(const Invocation *call)
{
    script_log_thrown(call_setter(call));
}

static char *setter_lambda(const Writer *writer, const Statement *set)
{
    if (set->setting == SETTING_POLICY) {
        g_autofree char *policy = java_policy(&set->policy);
        return g_strdup_printf("() -> pool.setRejectedExecutionHandler(watched(%s))", policy);
    }
    if (set->setting == SETTING_FACTORY) {
        PoolSpec pool = {0};
        pool_spec_set_factory(&pool, set);
        g_autofree char *factory = java_factory(&pool);
        return g_strdup_printf("() -> pool.setThreadFactory(watched(%s))", factory);
    }
    PoolSpec pool = {.core = set->value,
                     .max = set->value,
                     .core_times_out = set->value,
                     .keep_alive = duration_fixed(statement_duration(writer->scenario, set))};
    g_autofree char *call = java_setter_call(set->setting, &pool);
    return g_strconcat("() -> ", call, NULL);
}

static void write_java(Writer *writer, const Statement *set)
{
    writer_log(writer, set, writer_call(writer, "attempt", setter_lambda(writer, set)));
}

const Verb set_verb = {
    .word = "set",
    .traits = VERB_NEEDS_THREAD_POOL | VERB_CHANGES_SETTINGS,
    .parse = parse,
    .run = run,
    .write_java = write_java,
};
