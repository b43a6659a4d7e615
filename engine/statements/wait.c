#include "engine/statements/statement.h"

static void run(const Invocation *call)
{
    if (!pause_for(SITE_SCRIPT_WAIT, WAIT_SLEEP, call_duration(call)))
        script_log_thrown(THROWN_INTERRUPTED);
}

static void write_java(Writer *writer, const Statement *wait)
{
    Duration length = duration_fixed(statement_duration(writer->scenario, wait));
    writer_then_give_way(writer, writer_sleep(writer, &length, NULL));
}

const Verb wait_verb = {
    .word = "wait",
    .parse = parse_duration_argument,
    .run = run,
    .first_site = SITE_SCRIPT_WAIT,
    .write_java = write_java,
};
