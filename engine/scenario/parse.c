// Reads a scenario line by line, and makes the checks that need all of it.
#include "engine/base/read_file.h"
#include "engine/base/source.h"
#include "engine/base/spelling.h"
#include "engine/forkjoin/forkjoin.h"
#include "engine/scenario/parser.h"
#include "engine/scenario/schedule.h"

#include <string.h>

static bool parse_verb(Parser *parser, Statement *statement)
{
    Prefix prefix = scan_prefix(&parser->scanner);
    int kind = 0, pool = 0;
    if (!scan_keyword(&parser->scanner, verb_words(), &kind))
        return false;
    statement->kind = (StatementKind)kind;
    if (kind == STATEMENT_SCHEDULE && scan_at_digit(&parser->scanner))
        statement->kind = STATEMENT_DELAY; // Java's name for it
    bool found = statement_has(statement, VERB_NO_POOL) || resolve_prefix(parser, &prefix, &pool);
    statement->pool = (PoolId)pool;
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

Statement *parse_action(Parser *parser)
{
    parser->is_action = true;
    Statement *statement = parser_new_statement(parser);
    statement->is_skipped_by_script = true;
    Word word = scan_peek(&parser->scanner);
    if (!parse_verb(parser, statement))
        return NULL;
    if (!verb_is_action(verb_of(statement))) {
        PROBLEM(parser->scanner.problem, statement->place,
                N_("\"%s\" belongs in the scenario itself, and cannot be added to a run"),
                word.text);
        return NULL;
    }
    bool is_good = check_executor(parser->scenario, statement, parser->scanner.problem) &&
                   parse_arguments(parser, statement) &&
                   check_body(parser->scenario, statement, parser->scanner.problem);
    return is_good ? statement : NULL;
}

static void add_to_script(Parser *parser, Statement *statement)
{
    GPtrArray *statements = parser->script->statements;
    switch (verb_of(statement)->place) {
    case VERB_IN_SCRIPT:
        g_ptr_array_add(statements, statement);
        break;
    case VERB_ON_OWN_THREAD: {
        Script *own = parser_new_script(parser, verb_of(statement)->word);
        statement->thread = own->thread;
        g_ptr_array_add(own->statements, statement);
        g_ptr_array_add(statements, statement);
        break;
    }
    case VERB_DECLARATION:
        // Like any statement it gives way, which matters only once other threads exist.
        if (!statement_has(statement, VERB_REWRITTEN) && (statements->len > 0 || parser->block))
            g_ptr_array_add(statements, statement);
        break;
    case VERB_BLOCK:
        break;
    }
}

typedef struct {
    const char *text;
    int number;
} ScheduleLine;

static LineRole role_of(const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_POOL:
        return LINE_POOL;
    case STATEMENT_GUARD:
        return LINE_GUARD;
    case STATEMENT_SEED:
        return LINE_SEED;
    case STATEMENT_JDK:
        return LINE_JDK;
    default:
        return statement_has(statement, VERB_REWRITTEN) ? LINE_SCHEDULE : LINE_KEPT;
    }
}

static bool read_line(Parser *parser, LineRole *role)
{
    Scanner *scanner = &parser->scanner;
    bool in_schedule = parser->block && parser->block->kind == STATEMENT_SCHEDULE;
    *role = in_schedule ? LINE_SCHEDULE : LINE_KEPT;
    if (scan_at_end(scanner))
        return true;
    if (in_schedule &&
        g_ascii_strcasecmp(scan_peek(scanner).text, verbs[STATEMENT_END].word) != 0) {
        g_array_append_vals(parser->schedule_lines,
                            &(ScheduleLine){.text = scanner->text, .number = scanner->line}, 1);
        return true;
    }
    Statement *statement = parser_new_statement(parser);
    if (!parse_verb(parser, statement) || !parse_arguments(parser, statement))
        return false;
    add_to_script(parser, statement);
    if (!in_schedule)
        *role = role_of(statement);
    scan_try_symbol(scanner, ";");
    return scan_end(scanner);
}

// The other executors have one size, and `cpus` decides it where their line does not.
static void size_executors(Scenario *scenario)
{
    for (int i = 0; i < scenario->pool_count; i++) {
        PoolSpec *pool = &scenario->pools[i];
        if (pool->executor == EXECUTOR_THREAD_POOL)
            continue;
        scenario->source.is_sized_by_cpus[i] = !pool->core;
        pool->max = pool->core;
        pool->async |= pool->executor == EXECUTOR_VIRTUAL;
    }
    scenario_set_cpus(scenario, scenario->cpus);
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

// In version 1 a script counted the learner's tasks too.
static void migrate_from_version_1(Scenario *scenario)
{
    if (!scenario_script_names_tasks(scenario))
        return;
    for (guint i = 0; i < scenario->statements->len; i++)
        ((Statement *)scenario->statements->pdata[i])->is_skipped_by_script = false;
}

static void note_as_read(Scenario *scenario)
{
    for (int i = 0; i < scenario->pool_count; i++) {
        char *pool = pool_spec_text(&scenario->pools[i]);
        g_ptr_array_add(scenario->storage, pool);
        scenario->source.pools[i] = pool;
    }
    scenario->source.guards_off = scenario->guards_off;
    scenario->source.seed = scenario->seed;
}

static bool finish(Parser *parser)
{
    Scenario *scenario = parser->scenario;
    Problem *problem = parser->scanner.problem;
    if (parser->block)
        return PROBLEM(problem, parser->block->place,
                       N_("this block is never closed; add a line \"end\""));
    if (!finish_pools(parser))
        return false;
    size_executors(scenario);
    if (!scenario_set_jdk(scenario, scenario->jdk, problem))
        return false;
    for (guint i = 0; i < parser->schedule_lines->len; i++) {
        ScheduleLine line = g_array_index(parser->schedule_lines, ScheduleLine, i);
        parser->scanner =
            (Scanner){.text = line.text, .at = line.text, .line = line.number, .problem = problem};
        if (!parse_entries(parser))
            return false;
    }
    for (guint i = 0; i < scenario->statements->len; i++)
        if (!check_executor(scenario, scenario->statements->pdata[i], problem))
            return false;
    if (parser->version <= 1)
        migrate_from_version_1(scenario);
    scenario_list_task_keys(scenario);

    note_as_read(scenario);
    return check_resources(parser);
}

// The screen writes a task as #7, so `get #7` has no comment.
const char *comment_in(const char *line)
{
    const char *mark = line + span_outside_quotes(line, '#');
    if (!*mark || !g_ascii_isdigit(mark[1]))
        return mark;
    g_autofree char *before = g_strndup(line, (gsize)(mark - line));
    const char *last_word = strrchr(g_strchomp(before), ' ');
    const Keyword *word = keyword_find(verb_words(), last_word ? last_word + 1 : before);
    bool names_task = word && verbs[word->value].traits & VERB_NAMES_TASK;
    return names_task ? mark + 1 + span_outside_quotes(mark + 1, '#') : mark;
}

static Scanner scanner_for(char *line, int number, Problem *problem)
{
    line[comment_in(line) - line] = '\0';
    return (Scanner){.text = line, .at = line, .line = number, .problem = problem};
}

static bool read_lines(Parser *parser, char *text, Problem *problem)
{
    Scenario *scenario = parser->scenario;
    for (int number = scenario->source.first_line; text; number++) {
        parser->scanner = scanner_for(strsep(&text, "\n"), number, problem);
        LineRole role;
        if (!read_line(parser, &role))
            return false;
        g_byte_array_append(scenario->source.line_roles, &(guint8){role}, 1);
    }
    return finish(parser);
}

static char *opening_comment(const char *source)
{
    source += strspn(source, " \t\n");
    if (*source != '#')
        return g_strdup("");
    source += strspn(source, "#");
    return g_strstrip(g_strndup(source, strcspn(source, "\n")));
}

// Where the schedule of a saved run begins, or NULL. Its scenario may have grown a little on
// saving, so the search goes past the usual limit.
static const char *saved_schedule_in(const char *bytes, size_t size)
{
    static const char pattern[] = "^version +\\d+ *\\r?\\n(?=schedule *\\r?\\n)";
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (g_regex_match_full(regex, bytes, (gssize)MIN(size, FILE_PROBE_SIZE), 0, 0, &match, NULL) &&
        g_match_info_fetch_pos(match, 0, &start, NULL))
        return bytes + start;
    return NULL;
}

size_t scenario_size_limit(const char *bytes, size_t size)
{
    return size > SOURCE_SIZE_LIMIT && saved_schedule_in(bytes, size) ? SAVED_RUN_SIZE_LIMIT
                                                                      : SOURCE_SIZE_LIMIT;
}

// Of a large saved run only the scenario is kept as text.
static void keep_source(Scenario *scenario, const char *text, int first_line)
{
    size_t size = strlen(text);
    const char *schedule = size > SOURCE_SIZE_LIMIT ? saved_schedule_in(text, size) : NULL;
    char *kept = g_strndup(text, schedule ? (size_t)(schedule - text) : size);
    char *summary = opening_comment(text);
    g_ptr_array_add(scenario->storage, kept);
    g_ptr_array_add(scenario->storage, summary);
    scenario->source.text = kept;
    scenario->source.summary = summary;
    scenario->source.first_line = first_line;
}

Scenario *scenario_parse_from(const char *bytes, size_t size, int first_line, Problem *problem)
{
    g_autofree char *source =
        source_decode_up_to(bytes, size, scenario_size_limit(bytes, size), problem);
    if (!source) {
        problem->line += first_line - 1;
        return NULL;
    }
    g_autoptr(Scenario) scenario = scenario_new();
    keep_source(scenario, source, first_line);
    g_autofree char *text = source_narrow(source);
    g_clear_pointer(&source, g_free);
    g_autoptr(GArray) schedule_lines = g_array_new(FALSE, FALSE, sizeof(ScheduleLine));
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parser parser = {.scenario = scenario, .schedule_lines = schedule_lines, .copies = copies};
    parser.script = parser_new_script(&parser, "main");
    return read_lines(&parser, text, problem) ? g_steal_pointer(&scenario) : NULL;
}

Scenario *scenario_read(const char *path, Problem *problem)
{
    size_t size;
    g_autofree char *bytes = file_read_up_to(path, scenario_size_limit, &size, problem);
    return bytes ? scenario_parse(bytes, size, problem) : NULL;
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
    scenario_drop_schedule(scenario);
    Parser parser = {.scenario = scenario, .scanner = scanner_for(line, 0, problem)};
    bool parsed = parse_entries(&parser);
    scenario_list_task_keys(scenario);
    return parsed;
}
