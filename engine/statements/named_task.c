// get, cancel and remove, which each name a task.
#include "engine/statements/statement.h"

static bool parse_task_number(Parser *parser, Statement *statement)
{
    int64_t id = 0;
    scan_try_symbol(&parser->scanner, "#");
    if (!scan_int64(&parser->scanner, 1, TASK_LIMIT, &id))
        return false;
    statement->task = (TaskId)id;
    return true;
}

static bool parse_get(Parser *parser, Statement *statement)
{
    statement->duration = duration_fixed(FOREVER);
    return parse_task_number(parser, statement) &&
           (body_ends(&parser->scanner) || parse_duration_argument(parser, statement));
}

static void get(const Invocation *call)
{
    script_log_thrown(future_get(&call->job->task, call_duration(call)));
}

static void write_get(Writer *writer, const Statement *statement)
{
    Nanos timeout = statement_duration(writer->scenario, statement);
    g_autofree char *time = timeout == FOREVER ? g_strdup("") : java_time(timeout);
    char *lambda = g_strdup_printf("() -> future(%u).get(%s)", statement->task, time);
    writer_need(writer, "future");
    writer_log(writer, statement, writer_call(writer, "attempt", lambda));
}

const Verb get_verb = {
    .word = "get",
    .traits = VERB_NAMES_TASK | VERB_NEEDS_FUTURE,
    .parse = parse_get,
    .run = get,
    .write_java = write_get,
};

// The exported program has a helper of the statement's own name.
static void write_helper_call(Writer *writer, const Statement *statement)
{
    char *task = g_strdup_printf("%u", statement->task);
    writer_log(writer, statement, writer_call(writer, verb_of(statement)->word, task));
}

static void cancel(const Invocation *call)
{
    script_log_number(call->interpreter->executor->cancel(call->job));
}

const Verb cancel_verb = {
    .word = "cancel",
    .traits = VERB_NAMES_TASK | VERB_NEEDS_FUTURE,
    .parse = parse_task_number,
    .run = cancel,
    .result = result_as_truth,
    .write_java = write_helper_call,
};

static void remove_from_queue(const Invocation *call)
{
    script_log_number(pool_remove(call->interpreter->pool, &call->job->task));
}

const Verb remove_verb = {
    .word = "remove",
    .traits = VERB_NAMES_TASK | VERB_NEEDS_THREAD_POOL,
    .parse = parse_task_number,
    .run = remove_from_queue,
    .result = result_as_truth,
    .write_java = write_helper_call,
};
