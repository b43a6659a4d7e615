#include "engine/statements/statement.h"

static bool parse(Parser *parser, Statement *statement)
{
    parser->scenario->watches_jvm |= !parser->is_action;
    return parse_no_arguments(parser, statement);
}

static void run(const Invocation *call)
{
    (void)call;
    jvm_exit(true);
}

static void write_java(Writer *writer, const Statement *statement)
{
    (void)statement;
    bool has_hooks = writer_needs(writer, "onExit");
    writer_need(writer, has_hooks ? "signal" : "exit");
    writer_line(writer, has_hooks ? "signal();" : "System.exit(0);");
}

const Verb exit_verb = {.word = "exit", .parse = parse, .run = run, .write_java = write_java};
