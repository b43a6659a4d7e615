#include "engine/export/writer.h"

#include "engine/export/code.h"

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

char *writer_resource(const Scenario *scenario, int resource)
{
    return java_semaphore(JAVA_IN_FILE, scenario->resources, resource);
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
    return g_strdup_printf("Thread.sleep(%s)", time);
}

char *writer_shutdown(const Writer *writer)
{
    return g_strconcat("pool.shutdown()",
                       writer_needs(writer, "retry") ? "; RetryPolicy.drain()" : "",
                       writer_needs(writer, "autotune") ? "; tuner.interrupt()" : "", NULL);
}

static char *lambda_of(Writer *writer, const Body *body, int depth);

char *writer_call(Writer *writer, const char *helper, char *arguments)
{
    g_autofree char *owned = arguments;
    writer_need(writer, helper);
    return g_strdup_printf("%s(%s)", helper, owned ? owned : "");
}

static char *action_call(Writer *writer, const Action *action, const char *key, int depth)
{
    switch (action->kind) {
    case ACTION_SLEEP:
        return writer_sleep(writer, &action->duration, key);
    case ACTION_CPU:
        return writer_call(writer, writer->scenario->cpus ? "computeOnProcessor" : "compute",
                           writer_drawn_duration(writer, &action->duration, key));
    case ACTION_THROW:
        return writer_call(writer, "fail", NULL);
    case ACTION_USE: {
        g_autofree char *resource = writer_resource(writer->scenario, action->resource);
        g_autofree char *sleep = writer_sleep(writer, &action->duration, key);
        return writer_call(writer, "use", g_strdup_printf("%s, () -> %s", resource, sleep));
    }
    case ACTION_JOIN:
        return writer_call(writer, "join", lambda_of(writer, action->child, depth + 1));
    case ACTION_FORK: {
        g_autofree char *child = lambda_of(writer, action->child, depth + 1);
        return writer_call(writer, "fork", g_strdup_printf("%d, %s", action->copies, child));
    }
    default:
        return writer_shutdown(writer);
    }
}

// Computing keeps a virtual thread's carrier, so the wait that stands for it must too.
static char *pinned_call(Writer *writer, const Action *action, const char *key, int depth)
{
    g_autofree char *call = action_call(writer, action, key, depth);
    if (!writer_needs(writer, "virtual") || !(action->pinned || action->kind == ACTION_CPU))
        return g_steal_pointer(&call);
    return writer_call(writer, "pinned", g_strconcat("() -> ", call, NULL));
}

static char *lambda_of(Writer *writer, const Body *body, int depth)
{
    g_autofree char *task = depth == 0 ? g_strdup("task") : g_strdup_printf("child%d", depth);
    g_autoptr(GString) calls = g_string_new(NULL);
    for (int i = 0; i < body->length; i++) {
        g_autofree char *key = g_strdup_printf("%s, %d", task, i);
        g_autofree char *call = pinned_call(writer, &body->actions[i], key, depth);
        g_string_append_printf(calls, "%s; ", call);
    }
    const char *parameter = writer_needs(writer, "random-body") ? task : "()";
    if (body->length == 1 && body->actions[0].kind != ACTION_SHUTDOWN)
        return g_strdup_printf("%s -> %.*s", parameter, (int)(calls->len - strlen("; ")),
                               calls->str);
    return g_strdup_printf("%s -> { %s}", parameter, calls->str);
}

char *writer_lambda(Writer *writer, const Body *body)
{
    return lambda_of(writer, body, 0);
}

static void write_script(Writer *writer, const Script *script);

void writer_block(Writer *writer, const char *helper, const Script *script)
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
            writer_block(writer, "thread", scenario_script(writer->scenario, statement->thread));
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
            writer_block(writer, "onExit", scripts->pdata[i]);
    }
    write_script(writer, scripts->pdata[0]);
}
