// ThreadLocals: their keys, and what statements and actions do to them.
#include "engine/scenario/parser.h"

#include <string.h>

// A key needs no declaration.
static bool parse_key(Parser *parser, uint8_t *key)
{
    Scenario *scenario = parser->scenario;
    Place place = scan_place(&parser->scanner);
    Word name;
    if (!scan_name(&parser->scanner, &name))
        return false;
    for (*key = 0; *key < scenario->local_count; ++*key)
        if (g_ascii_strcasecmp(scenario->locals[*key].name, name.text) == 0)
            return true;
    if (*key == LOCAL_LIMIT)
        return PROBLEM(parser->scanner.problem, place,
                       N_("there can be at most 16 ThreadLocal keys"));
    scenario->locals[scenario->local_count++] =
        (LocalSpec){.name = parser_copy(parser, name.text, strlen(name.text))};
    return true;
}

bool parse_local_access(Parser *parser, LocalUse use, LocalAccess *access)
{
    Scanner *scanner = &parser->scanner;
    access->use = use;
    return parse_key(parser, &access->key) &&
           (use != LOCAL_STORE ||
            (scan_symbol(scanner, "=") && scan_text(scanner, &access->value)));
}

bool parse_local_statement(Parser *parser, Statement *statement)
{
    LocalUse use = statement->kind == STATEMENT_READ ? LOCAL_READ : LOCAL_CLEAR;
    return parse_local_access(parser, statement->kind == STATEMENT_STORE ? LOCAL_STORE : use,
                              &statement->local);
}

bool parse_inheritable(Parser *parser, Statement *statement)
{
    if (!parse_key(parser, &statement->local.key))
        return false;
    parser->scenario->locals[statement->local.key].is_inheritable = true;
    return true;
}
