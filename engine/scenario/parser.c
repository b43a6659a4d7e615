#include "engine/scenario/parser.h"

#include <string.h>

void *parser_alloc(Parser *parser, size_t size)
{
    void *block = g_malloc0(size);
    g_ptr_array_add(parser->scenario->storage, block);
    return block;
}

const char *parser_copy(Parser *parser, const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return memcpy(parser_alloc(parser, length + 1), text, length);
}

Statement *parser_new_statement(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    Statement *statement = g_new0(Statement, 1);
    g_ptr_array_add(parser->scenario->statements, statement);
    statement->number = parser->scenario->statements->len;
    statement->is_action = parser->is_action;
    statement->place = scan_place(scanner);
    statement->text = parser_copy(parser, scanner->at, span_outside_quotes(scanner->at, ';'));
    return statement;
}

static bool thread_name_is_free(const Scenario *scenario, const char *name)
{
    static const Keyword entry_words[] = {
        {.name = "do"},    {.name = "at"},   {.name = "timer"}, {.name = "random"},
        {.name = "place"}, {.name = "auto"}, {.name = "end"},   {0},
    };
    return !thread_named(&scenario->threads, name) &&
           (strchr(name, '.') || !keyword_find(entry_words, name));
}

Script *parser_new_script(Parser *parser, const char *wanted)
{
    Scenario *scenario = parser->scenario;
    char *key = g_ascii_strdown(wanted, -1);
    guint copy = GPOINTER_TO_UINT(g_hash_table_lookup(parser->copies, key));
    g_autofree char *name = NULL;
    do {
        g_free(name);
        name = ++copy == 1 ? g_strdup(wanted) : g_strdup_printf("%s-%u", wanted, copy);
    } while (!thread_name_is_free(scenario, name));
    g_hash_table_replace(parser->copies, key, GUINT_TO_POINTER(copy));

    Script *script = g_new(Script, 1);
    *script = (Script){.thread = thread_names_add(&scenario->threads, name),
                       .statements = g_ptr_array_new()};
    g_ptr_array_add(scenario->scripts, script);
    return script;
}

bool parser_count_tasks(Parser *parser, const Statement *statement, double copies)
{
    double tasks = (double)parser->tasks + copies * (double)statement->body->tasks;
    if (tasks > TASK_LIMIT)
        return PROBLEM(parser->scanner.problem, statement->place,
                       N_("the scenario makes more than 20,000,000 tasks"));
    parser->tasks = (int64_t)tasks;
    return true;
}

bool parse_no_arguments(Parser *parser, Statement *statement)
{
    (void)statement;
    return !scan_try_symbol(&parser->scanner, "(") || scan_symbol(&parser->scanner, ")");
}

bool parse_duration_argument(Parser *parser, Statement *statement)
{
    return scan_duration(&parser->scanner, &statement->duration);
}

bool parse_resource_name(Parser *parser, int *resource)
{
    Scenario *scenario = parser->scenario;
    Scanner *scanner = &parser->scanner;
    Scanner before = *scanner;
    Word name;
    if (!scan_name(scanner, &name))
        return false;
    for (*resource = 0; *resource < scenario->resource_count; ++*resource)
        if (g_ascii_strcasecmp(scenario->resources[*resource].name, name.text) == 0)
            return true;
    Place place = scan_place(&before);
    if (parser->is_action)
        return PROBLEM(scanner->problem, place, N_("the scenario has no resource \"%s\""),
                       name.text);
    if (*resource == RESOURCE_LIMIT)
        return PROBLEM(scanner->problem, place, N_("there can be at most 64 resources"));
    parser->first_uses[*resource] = place;
    scenario->resources[scenario->resource_count++] =
        (ResourceSpec){.name = parser_copy(parser, name.text, strlen(name.text)), .permits = -1};
    return true;
}

bool said_twice(Problem *problem, Place place, const char *word)
{
    return PROBLEM(problem, place, N_("\"%s\" is given twice; keep one"), word);
}
