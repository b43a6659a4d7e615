// shutdown, shutdownNow and await.
#include "engine/statements/statement.h"

static void shut_down(const Invocation *call)
{
    (void)call;
    shut_pool_down();
}

static void write_shutdown(Writer *writer, const Statement *statement)
{
    (void)statement;
    writer_then_give_way(writer, writer_shutdown(writer));
}

const Verb shutdown_verb = {.word = "shutdown", .run = shut_down, .write_java = write_shutdown};

static void shut_down_now(const Invocation *call)
{
    (void)call;
    script_log_number(shut_pool_down_now());
}

static void write_shutdown_now(Writer *writer, const Statement *statement)
{
    writer_log(writer, statement, writer_call(writer, "shutdownNow", NULL));
}

const Verb shutdown_now_verb = {
    .word = "shutdownNow",
    .traits = VERB_STOPS_POOL,
    .run = shut_down_now,
    .result = result_as_number,
    .write_java = write_shutdown_now,
};

static void await(const Invocation *call)
{
    Thrown thrown = call->interpreter->executor->await(call->interpreter, call_duration(call));
    if (thrown == THROWN_INTERRUPTED)
        script_log_thrown(thrown);
    else
        script_log_number(!thrown);
}

static void write_await(Writer *writer, const Statement *statement)
{
    g_autofree char *time = java_time(statement_duration(writer->scenario, statement));
    writer_log(writer, statement, g_strdup_printf("pool.awaitTermination(%s)", time));
}

const Verb await_verb = {
    .word = "await",
    .java_name = "awaitTermination",
    .parse = parse_duration_argument,
    .run = await,
    .result = result_as_truth,
    .write_java = write_await,
};
