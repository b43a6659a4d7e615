// Each statement as Java.
#include "engine/export/fields.h"

static const char *pool_of(const Writer *writer, const Statement *statement)
{
    return writer->pools[statement->pool];
}

static char *named_task(Writer *writer, const Statement *statement)
{
    return writer_call(writer, "task",
                       statement->task_name
                           ? java_string(JAVA_IN_FILE, g_quark_to_string(statement->task_name))
                           : g_strdup_printf("%u", statement->task));
}

static void write_calls(Writer *writer, const Statement *statement, const char *helper)
{
    g_autofree char *body = writer_lambda(writer, statement);
    g_autofree char *call =
        writer_call(writer, helper, g_strdup_printf("%s, %s", pool_of(writer, statement), body));
    if (statement->count == 1)
        writer_line(writer, "%s;", call);
    else
        writer_line(writer, "for (int i = 0; i < %d; i++) %s;", statement->count, call);
}

static void write_offers(Writer *writer, const Statement *statement)
{
    write_calls(writer, statement, verb_of(statement)->word);
}

static void write_burst(Writer *writer, const Statement *burst)
{
    write_calls(writer, burst, "executeAtOnce");
    writer_line(writer, "giveWay();");
}

// With the same keys for its draws, so that Java meets the same arrivals.
static void write_load(Writer *writer, const Statement *load)
{
    uint64_t key = draw_key(DRAW_GAP, (uint32_t)load->count, 0);
    g_autofree char *gap_key = g_strdup_printf("0x%" G_GINT64_MODIFIER "xL + n", key);
    g_autofree char *lasts =
        writer_duration(writer, duration_draw(&load->lasts, writer->scenario->seed, key));
    g_autofree char *gap = writer_drawn_duration(writer, &load->duration, gap_key);
    g_autofree char *body = writer_lambda(writer, load);
    writer_need(writer, "load");
    writer_line(writer, "load(%s, %s, n -> %s,", pool_of(writer, load), lasts, gap);
    writer_line(writer, "    %s);", body);
}

static void write_schedule(Writer *writer, const Statement *statement)
{
    Repeat repeat = statement_repeat(statement);
    g_autofree char *body = writer_lambda(writer, statement);
    g_autofree char *times =
        java_schedule_times(JAVA_IN_FILE, repeat, statement_delay(writer->scenario, statement),
                            statement_duration(writer->scenario, statement));
    writer_need(writer, "schedule");
    writer_line(writer, "schedule(%s, %s,", pool_of(writer, statement), body);
    writer_line(writer, "    r -> %s.%s(r, %s));", pool_of(writer, statement),
                java_schedule_method(repeat), times);
}

static void write_then(Writer *writer, const Statement *statement)
{
    g_autofree char *source = named_task(writer, statement);
    g_autofree char *body = writer_lambda(writer, statement);
    writer_need(writer, verb_of(statement)->word);
    if (statement->kind == STATEMENT_THEN)
        writer_line(writer, "then(%s, %s);", source, body);
    else
        writer_line(writer, "thenAsync(%s, %s, %s);", source, pool_of(writer, statement), body);
}

// A time-out, as the last arguments of a call. Empty if it has none.
static char *time_out_of(const Writer *writer, const Statement *statement)
{
    Nanos timeout = statement_duration(writer->scenario, statement);
    return timeout == FOREVER ? g_strdup("") : java_time(JAVA_IN_FILE, timeout);
}

static void write_invoke_all(Writer *writer, const Statement *statement)
{
    g_autofree char *body = writer_lambda(writer, statement);
    g_autofree char *time = time_out_of(writer, statement);
    char *arguments =
        g_strdup_printf("%s, %d, %s, (p, all) -> p.invokeAll(all%s%s)", pool_of(writer, statement),
                        statement->count, body, *time ? ", " : "", time);
    writer_log(writer, statement, writer_call(writer, "invokeAll", arguments));
}

static void write_local(Writer *writer, const Statement *statement)
{
    char *call =
        java_local_call(JAVA_IN_FILE, writer->locals[statement->local.key], &statement->local);
    if (statement->kind == STATEMENT_READ)
        writer_log(writer, statement, call);
    else
        writer_then_give_way(writer, call);
}

static void write_wait(Writer *writer, const Statement *wait)
{
    Duration length = duration_fixed(statement_duration(writer->scenario, wait));
    g_autofree char *sleep = writer_sleep(writer, &length, NULL);
    g_autofree char *text = java_string(JAVA_IN_FILE, wait->text);
    if (writer_needs(writer, "interrupted-caller"))
        writer_line(writer, "pause(%d, %s, () -> %s);", wait->place.line, text, sleep);
    else
        writer_then_give_way(writer, g_steal_pointer(&sleep));
}

// The exported program has a helper of the statement's own name.
static void write_helper_call(Writer *writer, const Statement *statement)
{
    char *argument = statement_names_task(statement) ? named_task(writer, statement)
                                                     : g_strdup(pool_of(writer, statement));
    writer_log(writer, statement, writer_call(writer, verb_of(statement)->word, argument));
}

static void write_shutdown(Writer *writer, const Statement *statement)
{
    writer_then_give_way(writer, writer_shutdown(writer, pool_of(writer, statement)));
}

// close() does nothing to the common pool, but would wait for ever on the pool that stands for it.
static void write_close(Writer *writer, const Statement *statement)
{
    const char *pool = pool_of(writer, statement);
    if (writer->scenario->pools[statement->pool].is_common)
        return;
    if (writer_needs(writer, "retry") || writer_needs(writer, "autotune"))
        write_shutdown(writer, statement);
    writer_need(writer, "close");
    if (writer_needs(writer, "interrupted-caller"))
        writer_line(writer, "%s.close(); closed(%s);", pool, pool);
    else
        writer_then_give_way(writer, g_strconcat(pool, ".close()", NULL));
}

static void write_await(Writer *writer, const Statement *statement)
{
    g_autofree char *time = time_out_of(writer, statement);
    writer_log(writer, statement,
               g_strdup_printf(writer_needs(writer, "interrupted-caller")
                                   ? "orThrown(() -> %s.awaitTermination(%s))"
                                   : "%s.awaitTermination(%s)",
                               pool_of(writer, statement), time));
}

static char *setter_argument(Writer *writer, const Statement *set)
{
    PoolSpec pool = {.core = set->value,
                     .max = set->value,
                     .core_times_out = set->value,
                     .keep_alive = duration_fixed(statement_duration(writer->scenario, set))};
    if (set->setting == SETTING_POLICY)
        return writer_policy(writer, &set->policy);
    if (set->setting != SETTING_FACTORY)
        return java_setter_argument(JAVA_IN_FILE, JDK_8, set->setting, &pool);
    pool_spec_set_factory(&pool, set->prefix, set->value);
    return writer_factory(writer, set->pool, &pool);
}

static void write_set(Writer *writer, const Statement *set)
{
    g_autofree char *argument = setter_argument(writer, set);
    char *lambda = g_strdup_printf("() -> %s.%s(%s)", pool_of(writer, set),
                                   java_setter(set->setting), argument);
    writer_log(writer, set, writer_call(writer, "attempt", lambda));
}

static void write_get(Writer *writer, const Statement *statement)
{
    g_autofree char *task = named_task(writer, statement);
    g_autofree char *time = time_out_of(writer, statement);
    char *lambda = g_strdup_printf("() -> %s.future.get(%s)", task, time);
    writer_log(writer, statement, writer_call(writer, "attempt", lambda));
}

static void write_exit(Writer *writer, const Statement *statement)
{
    (void)statement;
    bool has_hooks = writer_needs(writer, "onExit");
    writer_need(writer, has_hooks ? "signal" : "exit");
    writer_line(writer, has_hooks ? "signal();" : "System.exit(0);");
}

static void write_purge(Writer *writer, const Statement *statement)
{
    writer_then_give_way(writer, g_strconcat(pool_of(writer, statement), ".purge()", NULL));
}

// Its verb has the name of Java's method, which takes nothing.
static void write_logged_call(Writer *writer, const Statement *statement)
{
    writer_log(
        writer, statement,
        g_strdup_printf("%s.%s()", pool_of(writer, statement), verb_of(statement)->java_name));
}

void writer_statement(Writer *writer, const Statement *statement)
{
    static void (*const writers[STATEMENT_KIND_COUNT])(Writer *, const Statement *) = {
        [STATEMENT_EXECUTE] = write_offers,
        [STATEMENT_SUBMIT] = write_offers,
        [STATEMENT_BURST] = write_burst,
        [STATEMENT_LOAD] = write_load,
        [STATEMENT_WAIT] = write_wait,
        [STATEMENT_STATS] = write_helper_call,
        [STATEMENT_SHUTDOWN] = write_shutdown,
        [STATEMENT_SHUTDOWN_NOW] = write_helper_call,
        [STATEMENT_AWAIT] = write_await,
        [STATEMENT_SET] = write_set,
        [STATEMENT_GET] = write_get,
        [STATEMENT_CANCEL] = write_helper_call,
        [STATEMENT_REMOVE] = write_helper_call,
        [STATEMENT_PURGE] = write_purge,
        [STATEMENT_PRESTART] = write_logged_call,
        [STATEMENT_PRESTART_ALL] = write_logged_call,
        [STATEMENT_DELAY] = write_schedule,
        [STATEMENT_AT_FIXED_RATE] = write_schedule,
        [STATEMENT_WITH_FIXED_DELAY] = write_schedule,
        [STATEMENT_ASYNC] = write_offers,
        [STATEMENT_THEN] = write_then,
        [STATEMENT_THEN_ASYNC] = write_then,
        [STATEMENT_INVOKE_ALL] = write_invoke_all,
        [STATEMENT_CLOSE] = write_close,
        [STATEMENT_STORE] = write_local,
        [STATEMENT_READ] = write_local,
        [STATEMENT_CLEAR] = write_local,
        [STATEMENT_EXIT] = write_exit,
    };
    if (verb_is_action(verb_of(statement)))
        writers[statement->kind](writer, statement);
}
