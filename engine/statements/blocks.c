// thread, on-exit and schedule, which each open a block, and the end that closes it.
#include "engine/statements/statement.h"

static bool open_block(Parser *parser, const Statement *opener)
{
    if (parser->block)
        return PROBLEM(parser->scanner.problem, opener->place,
                       N_("blocks cannot be nested; close the one on line %s with \"end\" first"),
                       number_text(parser->block->place.line).text);
    parser->block = opener;
    return true;
}

static bool parse_opener(Parser *parser, Statement *opener)
{
    scan_try_symbol(&parser->scanner, ":");
    return open_block(parser, opener);
}

static bool parse_thread(Parser *parser, Statement *thread)
{
    Word name;
    if (!open_block(parser, thread) || !scan_name(&parser->scanner, &name))
        return false;
    scan_try_symbol(&parser->scanner, ":");
    g_ptr_array_add(parser->script->statements, thread);
    thread->script = parser->script = parser_new_script(parser, name.text);
    return true;
}

static void start_thread(const Invocation *call)
{
    script_launch(call->statement->script, SITE_SCRIPT_THREAD);
}

static void write_thread(Writer *writer, const Statement *thread)
{
    writer_block(writer, "thread", thread->script);
}

const Verb thread_verb = {
    .word = "thread",
    .place = VERB_BLOCK,
    .parse = parse_thread,
    .run = start_thread,
    .first_site = SITE_SCRIPT_THREAD,
    .write_java = write_thread,
};

static bool parse_on_exit(Parser *parser, Statement *opener)
{
    if (!parse_opener(parser, opener))
        return false;
    parser->script = parser_new_script(parser, "hook");
    parser->script->is_exit_hook = parser->scenario->watches_jvm = true;
    return true;
}

const Verb on_exit_verb = {
    .word = "on-exit",
    .place = VERB_BLOCK,
    .traits = VERB_UNLISTED,
    .parse = parse_on_exit,
};

const Verb schedule_verb = {
    .word = "schedule",
    .place = VERB_BLOCK,
    .traits = VERB_UNLISTED | VERB_REWRITTEN,
    .parse = parse_opener,
};

static bool parse_end(Parser *parser, Statement *end)
{
    if (!parser->block)
        return PROBLEM(parser->scanner.problem, end->place,
                       N_("this \"end\" closes nothing; remove it"));
    parser->block = NULL;
    parser->script = parser->scenario->scripts->pdata[0];
    return true;
}

const Verb end_verb = {
    .word = "end",
    .place = VERB_BLOCK,
    .traits = VERB_UNLISTED,
    .parse = parse_end,
};
