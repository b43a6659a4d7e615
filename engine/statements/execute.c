// execute, submit and burst: N tasks, in N separate calls.
#include "engine/statements/statement.h"

static bool parse(Parser *parser, Statement *statement)
{
    return scan_copies(&parser->scanner, &statement->count) &&
           (statement->body = parse_body(parser, statement, 0)) &&
           parser_count_tasks(parser, statement, statement->count);
}

static void run(const Invocation *call)
{
    ENTER_PART();
    const Statement *statement = call->statement;
    for (int left = statement->count; left > 0; left--) {
        REMEMBER_ONLY(left);
        job_offer(statement->body, statement->kind == STATEMENT_SUBMIT, NULL);
        if (left > 1 && statement->kind != STATEMENT_BURST)
            rt_give_way();
    }
}

static void write_calls(Writer *writer, const Statement *statement, const char *helper)
{
    g_autofree char *call = writer_call(writer, helper, writer_lambda(writer, statement->body));
    if (statement->count == 1)
        writer_line(writer, "%s;", call);
    else
        writer_line(writer, "for (int i = 0; i < %d; i++) %s;", statement->count, call);
}

static void write_java(Writer *writer, const Statement *statement)
{
    write_calls(writer, statement, verb_of(statement)->word);
}

static void write_burst(Writer *writer, const Statement *burst)
{
    write_calls(writer, burst, "executeAtOnce");
    writer_line(writer, "giveWay();");
}

const Verb execute_verb = {
    .word = "execute",
    .parse = parse,
    .run = run,
    .first_site = SITE_SCRIPT_TASK,
    .write_java = write_java,
};

const Verb submit_verb = {
    .word = "submit",
    .parse = parse,
    .run = run,
    .first_site = SITE_SCRIPT_TASK,
    .write_java = write_java,
};

const Verb burst_verb = {
    .word = "burst",
    .parse = parse,
    .run = run,
    .first_site = SITE_SCRIPT_TASK,
    .write_java = write_burst,
};
