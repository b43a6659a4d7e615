#include "engine/export/writer.h"

enum { INDENT = 4 };

void writer_need(Writer *writer, const char *name)
{
    g_hash_table_add(writer->needs, (char *)name);
}

bool writer_needs(const Writer *writer, const char *name)
{
    return g_hash_table_contains(writer->needs, name);
}

void writer_line(Writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(writer->code, "%*s", writer->depth * INDENT, "");
    g_string_append_vprintf(writer->code, format, arguments);
    g_string_append_c(writer->code, '\n');
    va_end(arguments);
}

char *writer_duration(Writer *writer, Nanos length)
{
    writer_need(writer, "duration");
    bool whole = length % MILLISECOND == 0;
    return g_strdup_printf("Duration.of%s(%s)", whole ? "Millis" : "Nanos",
                           java_number(JAVA_IN_FILE, whole ? length / MILLISECOND : length).text);
}

char *writer_drawn_duration(Writer *writer, const Duration *duration, const char *key)
{
    if (duration->kind == DURATION_FIXED)
        return writer_duration(writer, duration->mean);
    writer_need(writer, "random");
    writer_need(writer, java_draw_method(duration->kind));
    g_autofree char *draw = java_draw(JAVA_IN_FILE, duration);
    return g_strdup_printf("new Draw(%s).%s", key, draw);
}

char *writer_sleep(Writer *writer, const Duration *duration, const char *key)
{
    Nanos length = duration->mean;
    bool is_plain = duration->kind == DURATION_FIXED && length % MILLISECOND == 0 &&
                    length / MILLISECOND <= INT32_MAX;
    g_autofree char *time = is_plain ? g_strdup(java_milliseconds(JAVA_IN_FILE, length).text)
                                     : writer_drawn_duration(writer, duration, key);
    return is_plain ? g_strdup_printf("Thread.sleep(%s)", time)
                    : writer_call(writer, "sleep", g_steal_pointer(&time));
}

char *writer_shutdown(const Writer *writer, const char *pool)
{
    if (writer_needs(writer, "retry") || writer_needs(writer, "autotune"))
        return g_strdup_printf("%s.shutdown(); endServices(%s)", pool, pool);
    return g_strconcat(pool, ".shutdown()", NULL);
}

char *writer_call(Writer *writer, const char *helper, char *arguments)
{
    g_autofree char *owned = arguments;
    writer_need(writer, helper);
    return g_strdup_printf("%s(%s)", helper, owned ? owned : "");
}

// The lambda of a task's body, as it is being written.
typedef struct {
    const Body *body;
    int depth;
    const char *task; // its parameter
    const char *pool; // its own
} TaskLambda;

static char *lambda_of(Writer *writer, const Body *body, const char *pool, int depth);

static char *child_call(Writer *writer, const Action *action, const char *pool, int depth)
{
    g_autofree char *child = lambda_of(writer, action->child, pool, depth + 1);
    if (action->kind == ACTION_FORK)
        return writer_call(writer, "fork",
                           g_strdup_printf("%s, %d, %s", pool, action->copies, child));
    return writer_call(writer, action->kind == ACTION_JOIN ? "join" : "executeChild",
                       g_strdup_printf("%s, %s", pool, child));
}

// What a task reads is logged under the line of its statement.
static char *local_call(Writer *writer, const TaskLambda *lambda, const LocalAccess *access)
{
    g_autofree char *call = java_local_call(JAVA_IN_FILE, writer->locals[access->key], access);
    if (access->use != LOCAL_READ)
        return g_steal_pointer(&call);
    g_autofree char *text =
        g_strconcat(": read ", writer->scenario->locals[access->key].name, NULL);
    g_autofree char *literal = java_string(JAVA_IN_FILE, text);
    int line = scenario_statement(writer->scenario, lambda->body->statement)->place.line;
    return writer_call(
        writer, "note",
        g_strdup_printf("%d, \"#\" + %s.id + %s, %s", line, lambda->task, literal, call));
}

static char *action_call(Writer *writer, const TaskLambda *lambda, const Action *action)
{
    g_autofree char *key =
        g_strdup_printf("%s, %d", lambda->task, (int)(action - lambda->body->actions));
    const char *pool = action->pool == OWN_POOL ? lambda->pool : writer->pools[action->pool];
    switch (action->kind) {
    case ACTION_SLEEP:
        return writer_sleep(writer, &action->duration, key);
    case ACTION_CPU:
        return writer_call(writer, writer->scenario->cpus ? "computeOnProcessor" : "compute",
                           writer_drawn_duration(writer, &action->duration, key));
    case ACTION_IO:
        return writer_call(writer, "io", writer_drawn_duration(writer, &action->duration, key));
    case ACTION_THROW:
        return writer_call(writer, action->is_checked ? "failChecked" : "fail",
                           java_string(JAVA_IN_FILE, java_failure_message(action)));
    case ACTION_USE: {
        g_autofree char *resource =
            java_semaphore(JAVA_IN_FILE, writer->scenario->resources, action->resource);
        g_autofree char *sleep = writer_sleep(writer, &action->duration, key);
        return writer_call(writer, "use", g_strdup_printf("%s, () -> %s", resource, sleep));
    }
    case ACTION_LOCAL:
        return local_call(writer, lambda, &action->local);
    case ACTION_SHUTDOWN:
        return writer_shutdown(writer, pool);
    default:
        return child_call(writer, action, pool, lambda->depth);
    }
}

// Computing keeps a virtual thread's carrier, so the wait that stands for it must too.
static char *pinned_call(Writer *writer, const TaskLambda *lambda, const Action *action)
{
    g_autofree char *call = action_call(writer, lambda, action);
    if (!writer_needs(writer, "virtual") || !(action->pinned || action->kind == ACTION_CPU))
        return g_steal_pointer(&call);
    return writer_call(
        writer, "pinned",
        g_strdup_printf(action->kind == ACTION_SHUTDOWN ? "() -> { %s; }" : "() -> %s", call));
}

static char *commented_call(Writer *writer, const TaskLambda *lambda, const Action *action)
{
    g_autofree char *call = pinned_call(writer, lambda, action);
    return action->method
               ? g_strdup_printf("/* %s() */ %s", g_quark_to_string(action->method), call)
               : g_steal_pointer(&call);
}

static char *block_of(Writer *writer, const TaskLambda *lambda)
{
    const Body *body = lambda->body;
    if (body->length == 1 && body->actions->kind != ACTION_SHUTDOWN && !body->actions->only_run &&
        !body->handler)
        return commented_call(writer, lambda, body->actions);
    GString *block = g_string_new(body->handler ? "{ try { " : "{ ");
    for (const Action *action = body->actions; action < body->actions + body->length; action++) {
        g_autofree char *call = commented_call(writer, lambda, action);
        if (body_is_finally(body, action))
            g_string_append_printf(block, "} finally { %s; } ", call);
        else if (action->only_run)
            g_string_append_printf(block, "if (%s.starts.size() == %d) { %s; } ", lambda->task,
                                   action->only_run, call);
        else
            g_string_append_printf(block, "%s; ", call);
    }
    if (body->handler == HANDLER_CATCH)
        g_string_append(
            block, "} catch (Throwable e) { if (e instanceof InterruptedException) throw e; } ");
    return g_string_free(g_string_append_c(block, '}'), FALSE);
}

static char *lambda_of(Writer *writer, const Body *body, const char *pool, int depth)
{
    g_autofree char *task = depth == 0 ? g_strdup("task") : g_strdup_printf("child%d", depth);
    g_autofree char *block =
        block_of(writer, &(TaskLambda){.body = body, .depth = depth, .task = task, .pool = pool});
    g_autofree char *lambda =
        g_strdup_printf("%s -> %s", writer_needs(writer, "task-body") ? task : "()", block);
    if (!body->name)
        return g_steal_pointer(&lambda);
    g_autofree char *name = java_string(JAVA_IN_FILE, g_quark_to_string(body->name));
    return writer_call(writer, "called", g_strdup_printf("%s, %s", name, lambda));
}

// Only a run shows which pool a `then` stage belongs to.
char *writer_lambda(Writer *writer, const Statement *statement)
{
    bool is_unknown = statement->kind == STATEMENT_THEN && writer->scenario->pool_count > 1;
    return lambda_of(writer, statement->body,
                     is_unknown ? "task.pool.executor" : writer->pools[statement->pool], 0);
}

static void write_script(Writer *writer, const Script *script);

// A script, as the argument of that helper.
static void write_block(Writer *writer, const char *helper, const Script *script)
{
    g_autofree char *name =
        java_string(JAVA_IN_FILE, thread_name(&writer->scenario->threads, script->thread).text);
    writer_need(writer, helper);
    writer_line(writer, "%s(%s, () -> {", helper, name);
    writer->depth++;
    write_script(writer, script);
    writer->depth--;
    writer_line(writer, "});");
}

void writer_then_give_way(Writer *writer, char *call)
{
    writer_line(writer, "%s; giveWay();", call);
    g_free(call);
}

void writer_log(Writer *writer, const Statement *statement, char *call)
{
    g_autofree char *text = java_string(JAVA_IN_FILE, statement->text);
    writer_need(writer, "log");
    writer_line(writer, "log(%d, %s, %s);", statement->place.line, text, call);
    g_free(call);
}

static void write_script(Writer *writer, const Script *script)
{
    const Statement *final_exit = script_final_exit(script);
    for (guint i = 0; i < script->statements->len - (final_exit != NULL); i++) {
        const Statement *statement = script->statements->pdata[i];
        if (statement_starts_thread(statement, script->thread))
            write_block(writer, "thread", scenario_script(writer->scenario, statement->thread));
        else
            writer_statement(writer, statement);
    }
    writer_line(writer, "end();");
    if (final_exit)
        writer_statement(writer, final_exit);
}

void writer_main(Writer *writer)
{
    const GPtrArray *scripts = writer->scenario->scripts;
    for (guint i = 0; i < scripts->len; i++) {
        if (((const Script *)scripts->pdata[i])->is_exit_hook)
            write_block(writer, "onExit", scripts->pdata[i]);
    }
    write_script(writer, scripts->pdata[0]);
}
