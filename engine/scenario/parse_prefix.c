// The NAME. that says which pool a statement or an action is for.
#include "engine/base/spelling.h"
#include "engine/scenario/parser.h"

#include <string.h>

static const char COMMON[] = "common";

// Stands for the common pool until the others have all been declared.
enum { COMMON_PLACEHOLDER = POOL_LIMIT };

Prefix scan_prefix(Scanner *scanner)
{
    Prefix prefix = {.name = scan_peek(scanner), .place = scan_place(scanner)};
    char *dot = strrchr(prefix.name.text, '.');
    if (dot)
        scanner->at += dot + 1 - prefix.name.text;
    *(dot ? dot : prefix.name.text) = '\0';
    return prefix;
}

static bool has_labels(const Scenario *scenario)
{
    return scenario->pool_count > 1 || *scenario->pools[0].label;
}

static bool refuse_name(const Scenario *scenario, const char *name, Place place, Problem *problem)
{
    Spelling spelling = {.word = name};
    for (int i = 0; i < scenario->pool_count; i++) {
        const char *label = pool_label(&scenario->pools[i]);
        if (g_ascii_strcasecmp(label, name) == 0)
            return PROBLEM(problem, place,
                           N_("pool \"%s\" is declared further down; move its line above this one"),
                           name);
        spelling_consider(&spelling, label);
    }
    if (spelling.best)
        return PROBLEM(problem, place, N_("unknown word \"%s\"; did you mean \"%s\"?"), name,
                       spelling.best);
    return PROBLEM(problem, place,
                   N_("there is no pool \"%s\"; add a line such as: pool fixed(2) as %s"), name,
                   name);
}

static bool is_declared(const Scenario *scenario, const char *name, int *pool)
{
    for (int i = 0; i < scenario->pool_count; i++) {
        if (g_ascii_strcasecmp(pool_label(&scenario->pools[i]), name) == 0) {
            *pool = i;
            return true;
        }
    }
    return false;
}

bool find_named_pool(const Scenario *scenario, const Prefix *prefix, int *pool, Problem *problem)
{
    const char *name = prefix->name.text;
    if (!*name || is_declared(scenario, name, pool))
        return true;
    if (g_ascii_strcasecmp(name, COMMON) == 0)
        return PROBLEM(problem, prefix->place,
                       N_("the common pool can be used only if the scenario itself uses it"));
    return !has_labels(scenario) || refuse_name(scenario, name, prefix->place, problem);
}

bool resolve_prefix(Parser *parser, const Prefix *prefix, int *pool)
{
    const char *name = prefix->name.text;
    if (parser->is_action)
        return find_named_pool(parser->scenario, prefix, pool, parser->scanner.problem);
    if (!*name || is_declared(parser->scenario, name, pool))
        return true;
    if (g_ascii_strcasecmp(name, COMMON) == 0) {
        *pool = COMMON_PLACEHOLDER;
        if (!parser->common_use.line)
            parser->common_use = prefix->place;
    } else if (!parser->stray_prefix.line) {
        // Where no pool has a name, "executor.execute" can mean only one thing.
        parser->stray_prefix = prefix->place;
        parser->stray_name = prefix->name;
    }
    return true;
}

static void add_common_pool(Scenario *scenario, int line)
{
    int id = scenario->pool_count++;
    PoolSpec *pool = &scenario->pools[id];
    *pool = pool_spec_default();
    pool->is_common = true;
    pool->executor = EXECUTOR_FORK_JOIN;
    g_strlcpy(pool->label, COMMON, sizeof pool->label);
    scenario->source.pool_lines[id] = line;

    for (guint i = 0; i < scenario->statements->len; i++) {
        Statement *statement = scenario->statements->pdata[i];
        if (statement->pool == COMMON_PLACEHOLDER)
            statement->pool = (PoolId)id;
    }
    for (guint i = 0; i < scenario->bodies->len; i++) {
        Body *body = scenario->bodies->pdata[i];
        for (Action *action = body->actions; action < body->actions + body->length; action++)
            if (action->pool == COMMON_PLACEHOLDER)
                action->pool = id;
    }
}

bool finish_pools(Parser *parser)
{
    Scenario *scenario = parser->scenario;
    if (parser->common_use.line)
        add_common_pool(scenario, parser->common_use.line);
    if (!scenario->pool_count)
        return PROBLEM(parser->scanner.problem, ((Place){scenario->source.first_line, 1}),
                       N_("the scenario has no pool; begin with a line such as: pool core=2"));
    return !parser->stray_prefix.line || !has_labels(scenario) ||
           refuse_name(scenario, parser->stray_name.text, parser->stray_prefix,
                       parser->scanner.problem);
}
