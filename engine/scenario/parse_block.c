// thread, on-exit and schedule, which each open a block, and the end that closes it.
#include "engine/scenario/parser.h"

static bool open_block(Parser *parser, const Statement *opener)
{
    if (parser->block)
        return PROBLEM(parser->scanner.problem, opener->place,
                       N_("blocks cannot be nested; close the one on line %s with \"end\" first"),
                       number_text(parser->block->place.line).text);
    parser->block = opener;
    return true;
}

bool parse_opener(Parser *parser, Statement *opener)
{
    scan_try_symbol(&parser->scanner, ":");
    return open_block(parser, opener);
}

bool parse_thread_block(Parser *parser, Statement *thread)
{
    Word name;
    if (!open_block(parser, thread) || !scan_name(&parser->scanner, &name))
        return false;
    scan_try_symbol(&parser->scanner, ":");
    g_ptr_array_add(parser->script->statements, thread);
    parser->script = parser_new_script(parser, name.text);
    thread->thread = parser->script->thread;
    return true;
}

bool parse_on_exit(Parser *parser, Statement *opener)
{
    if (!parse_opener(parser, opener))
        return false;
    parser->script = parser_new_script(parser, "hook");
    parser->script->is_exit_hook = parser->scenario->may_exit = true;
    return true;
}

bool parse_end(Parser *parser, Statement *end)
{
    if (!parser->block)
        return PROBLEM(parser->scanner.problem, end->place,
                       N_("this \"end\" closes nothing; remove it"));
    parser->block = NULL;
    parser->script = parser->scenario->scripts->pdata[0];
    return true;
}
