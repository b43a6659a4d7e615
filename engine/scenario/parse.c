// Reads a scenario line by line, and makes the checks that need all of it.
#include "engine/base/order.h"
#include "engine/base/source.h"
#include "engine/base/spelling.h"
#include "engine/forkjoin/forkjoin.h"
#include "engine/scenario/parser.h"
#include "engine/scenario/schedule.h"

#include <string.h>

static bool parse_verb(Parser *parser, Statement *statement)
{
    int kind = 0;
    bool found = scan_keyword(&parser->scanner, verb_words(), &kind);
    statement->kind = (StatementKind)kind;
    if (found && !parser->needs_thread_pool && statement_has(statement, VERB_NEEDS_THREAD_POOL))
        parser->needs_thread_pool = statement;
    return found;
}

static bool parse_arguments(Parser *parser, Statement *statement)
{
    const Verb *verb = verb_of(statement);
    if (verb->traits & VERB_ONCE && parser->has_seen[statement->kind])
        return said_twice(parser->scanner.problem, statement->place, verb->word);
    parser->has_seen[statement->kind] = true;
    return (verb->parse ? verb->parse : parse_no_arguments)(parser, statement);
}

static bool check_executor(const Parser *parser)
{
    const Statement *statement = parser->needs_thread_pool;
    ExecutorKind executor = parser->scenario->pool.executor;
    return executor == EXECUTOR_THREAD_POOL || !statement ||
           refuse_for_executor(parser->scanner.problem, statement->place, verb_of(statement)->word,
                               executor);
}

const Statement *parse_action(Parser *parser)
{
    Statement *statement = parser_new_statement(parser);
    Word word = scan_peek(&parser->scanner);
    if (!parse_verb(parser, statement))
        return NULL;
    if (!verb_is_action(verb_of(statement))) {
        PROBLEM(parser->scanner.problem, statement->place,
                N_("\"%s\" belongs in the scenario itself, and cannot be added to a run"),
                word.text);
        return NULL;
    }
    parser->is_action = true;
    return check_executor(parser) && parse_arguments(parser, statement) ? statement : NULL;
}

// What stands in the script for a statement that runs on a thread of its own.
static Statement *starter_of(Parser *parser, Statement *statement)
{
    Script *script = parser_new_script(parser, verb_of(statement)->word);
    g_ptr_array_add(script->statements, statement);
    Statement *starter = parser_alloc(parser, sizeof *starter);
    *starter = (Statement){.kind = STATEMENT_THREAD,
                           .number = statement->number,
                           .place = statement->place,
                           .text = statement->text,
                           .script = script};
    return starter;
}

static void add_to_script(Parser *parser, Statement *statement)
{
    GPtrArray *statements = parser->script->statements;
    switch (verb_of(statement)->place) {
    case VERB_IN_SCRIPT:
        g_ptr_array_add(statements, statement);
        break;
    case VERB_ON_OWN_THREAD:
        g_ptr_array_add(statements, starter_of(parser, statement));
        break;
    case VERB_DECLARATION:
        // Like any statement it gives way, which matters only once other threads exist.
        if (!statement_has(statement, VERB_REWRITTEN) && (statements->len > 0 || parser->block))
            g_ptr_array_add(statements, statement);
        break;
    case VERB_BLOCK:
        break;
    }
}

static bool read_line(Parser *parser, LineRole *role)
{
    Scanner *scanner = &parser->scanner;
    bool in_schedule = parser->block && parser->block->kind == STATEMENT_SCHEDULE;
    *role = in_schedule ? LINE_REWRITTEN : LINE_KEPT;
    if (scan_at_end(scanner))
        return true;
    if (in_schedule && g_ascii_strcasecmp(scan_peek(scanner).text, end_verb.word) != 0) {
        g_array_append_val(parser->entry_lines, *scanner);
        return true;
    }
    Statement *statement = parser_new_statement(parser);
    if (!parse_verb(parser, statement) || !parse_arguments(parser, statement))
        return false;
    add_to_script(parser, statement);
    if (statement->task)
        g_array_append_val(parser->scenario->named_tasks, statement->task);
    if (statement->kind == STATEMENT_POOL)
        *role = LINE_POOL;
    if (statement_has(statement, VERB_REWRITTEN))
        *role = LINE_REWRITTEN;
    scan_try_symbol(scanner, ";");
    return scan_end(scanner);
}

// Gives the other two executors their size, once `cpus` is known.
static void size_executor(Scenario *scenario)
{
    PoolSpec *pool = &scenario->pool;
    if (pool->executor == EXECUTOR_THREAD_POOL)
        return;
    if (!pool->core)
        pool->core = scenario->cpus ? MIN(scenario->cpus, PARALLELISM_LIMIT) : DEFAULT_PROCESSORS;
    pool->max = pool->core;
    pool->async |= pool->executor == EXECUTOR_VIRTUAL;
}

static bool check_resources(const Parser *parser)
{
    const Scenario *scenario = parser->scenario;
    for (int i = 0; i < scenario->resource_count; i++) {
        if (scenario->resources[i].permits >= 0)
            continue;
        Spelling spelling = {.word = scenario->resources[i].name};
        for (int other = 0; other < scenario->resource_count; other++)
            if (scenario->resources[other].permits >= 0)
                spelling_consider(&spelling, scenario->resources[other].name);
        if (spelling.best)
            return PROBLEM(parser->scanner.problem, parser->first_uses[i],
                           N_("unknown word \"%s\"; did you mean \"%s\"?"), spelling.word,
                           spelling.best);
        return PROBLEM(parser->scanner.problem, parser->first_uses[i],
                       N_("there is no resource \"%s\"; add a line such as: resource %s 10"),
                       spelling.word, spelling.word);
    }
    return true;
}

// A sandbox's script only declares. The learner is the program there, so its JVM stays.
static bool does_something(const Script *script)
{
    for (guint i = 0; i < script->statements->len; i++)
        if (verb_of(script->statements->pdata[i])->place != VERB_DECLARATION)
            return true;
    return false;
}

static bool finish(Parser *parser)
{
    Scenario *scenario = parser->scenario;
    Problem *problem = parser->scanner.problem;
    if (parser->block)
        return PROBLEM(problem, parser->block->place,
                       N_("this block is never closed; add a line \"end\""));
    size_executor(scenario);
    if (!scenario->pool.max)
        return PROBLEM(problem, ((Place){scenario->first_line, 1}),
                       N_("the scenario has no pool; begin with a line such as: pool core=2"));
    for (guint i = 0; i < parser->entry_lines->len; i++) {
        parser->scanner = g_array_index(parser->entry_lines, Scanner, i);
        if (!parse_entries(parser))
            return false;
    }
    scenario->watches_jvm |= scenario->pool.daemon && does_something(parser->script);
    g_array_sort(scenario->named_tasks, compare_uint32);
    return check_executor(parser) && check_resources(parser);
}

// Or the line's end. The screen writes a task as #7, so `get #7` has no comment.
static char *comment_in(char *line)
{
    char *mark = line + strcspn(line, "#");
    if (!*mark || !g_ascii_isdigit(mark[1]))
        return mark;
    g_autofree char *before = g_strndup(line, (gsize)(mark - line));
    const char *last_word = strrchr(g_strchomp(before), ' ');
    const Keyword *word = keyword_find(verb_words(), last_word ? last_word + 1 : before);
    bool names_task = word && verbs[word->value]->traits & VERB_NAMES_TASK;
    return names_task ? mark + 1 + strcspn(mark + 1, "#") : mark;
}

static Scanner scanner_for(char *line, int number, Problem *problem)
{
    *comment_in(line) = '\0';
    return (Scanner){.text = line, .at = line, .line = number, .problem = problem};
}

static bool read_lines(Parser *parser, char *text, Problem *problem)
{
    Scenario *scenario = parser->scenario;
    for (int number = scenario->first_line; text; number++) {
        parser->scanner = scanner_for(strsep(&text, "\n"), number, problem);
        LineRole role;
        if (!read_line(parser, &role))
            return false;
        g_byte_array_append(scenario->line_roles, &(guint8){role}, 1);
    }
    return finish(parser);
}

Scenario *scenario_parse_from(const char *bytes, size_t size, int first_line, Problem *problem)
{
    char *source = source_decode(bytes, size, problem);
    if (!source) {
        problem->line += first_line - 1;
        return NULL;
    }
    g_autoptr(Scenario) scenario = scenario_new(source, first_line);
    g_autofree char *text = source_narrow(source);
    g_autoptr(GArray) entry_lines = g_array_new(FALSE, FALSE, sizeof(Scanner));
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parser parser = {.scenario = scenario, .entry_lines = entry_lines, .copies = copies};
    parser.script = parser_new_script(&parser, "main");
    return read_lines(&parser, text, problem) ? g_steal_pointer(&scenario) : NULL;
}

Scenario *scenario_parse(const char *bytes, size_t size, Problem *problem)
{
    return scenario_parse_from(bytes, size, 1, problem);
}

Scenario *scenario_parse_text(const char *text, Problem *problem)
{
    return scenario_parse(text, strlen(text), problem);
}

// One line that does not come from the file, or NULL.
static char *tidy_line(const char *line, Problem *problem)
{
    g_autofree char *decoded = source_decode(line, strlen(line), problem);
    return decoded ? g_strdelimit(source_narrow(decoded), "\n", ' ') : NULL;
}

const Statement *scenario_parse_action(Scenario *scenario, const char *line, Problem *problem)
{
    g_autofree char *text = tidy_line(line, problem);
    if (!text)
        return NULL;
    Parser parser = {.scenario = scenario, .scanner = scanner_for(text, 0, problem)};
    const Statement *statement = parse_action(&parser);
    scan_try_symbol(&parser.scanner, ";");
    return statement && scan_end(&parser.scanner) ? statement : NULL;
}

bool scenario_set_schedule(Scenario *scenario, const char *text, Problem *problem)
{
    g_autofree char *line = tidy_line(text, problem);
    if (!line)
        return false;
    if (scenario->schedule)
        g_array_set_size(scenario->schedule->entries, 0);
    Parser parser = {.scenario = scenario, .scanner = scanner_for(line, 0, problem)};
    bool parsed = parse_entries(&parser);
    g_array_sort(scenario->named_tasks, compare_uint32);
    return parsed;
}
