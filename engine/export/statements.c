// Each statement as Java.
#include "engine/export/code.h"
#include "engine/export/writer.h"

static void write_calls(Writer *writer, const Statement *statement, const char *helper)
{
    g_autofree char *call = writer_call(writer, helper, writer_lambda(writer, statement->body));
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
    g_autofree char *body = writer_lambda(writer, load->body);
    writer_need(writer, "load");
    writer_line(writer, "load(%s, n -> %s,", lasts, gap);
    writer_line(writer, "    %s);", body);
}

static void write_wait(Writer *writer, const Statement *wait)
{
    Duration length = duration_fixed(statement_duration(writer->scenario, wait));
    writer_then_give_way(writer, writer_sleep(writer, &length, NULL));
}

static void write_stats(Writer *writer, const Statement *stats)
{
    writer_log(writer, stats, writer_call(writer, "stats", NULL));
}

static void write_shutdown(Writer *writer, const Statement *statement)
{
    (void)statement;
    writer_then_give_way(writer, writer_shutdown(writer));
}

static void write_shutdown_now(Writer *writer, const Statement *statement)
{
    writer_log(writer, statement, writer_call(writer, "shutdownNow", NULL));
}

static void write_await(Writer *writer, const Statement *statement)
{
    g_autofree char *time =
        java_time(JAVA_IN_FILE, statement_duration(writer->scenario, statement));
    writer_log(writer, statement, g_strdup_printf("pool.awaitTermination(%s)", time));
}

static char *setter_lambda(const Writer *writer, const Statement *set)
{
    if (set->setting == SETTING_POLICY) {
        g_autofree char *policy = java_policy(JAVA_IN_FILE, &set->policy);
        return g_strdup_printf("() -> pool.setRejectedExecutionHandler(watched(%s))", policy);
    }
    if (set->setting == SETTING_FACTORY) {
        PoolSpec pool = {0};
        pool_spec_set_factory(&pool, set->prefix, set->value);
        g_autofree char *factory = java_factory(JAVA_IN_FILE, JDK_21, &pool);
        return g_strdup_printf("() -> pool.setThreadFactory(watched(%s))", factory);
    }
    PoolSpec pool = {.core = set->value,
                     .max = set->value,
                     .core_times_out = set->value,
                     .keep_alive = duration_fixed(statement_duration(writer->scenario, set))};
    g_autofree char *call = java_setter_argument(JAVA_IN_FILE, JDK_8, set->setting, &pool);
    return g_strdup_printf("() -> pool.%s(%s)", java_setter(set->setting), call);
}

static void write_set(Writer *writer, const Statement *set)
{
    writer_log(writer, set, writer_call(writer, "attempt", setter_lambda(writer, set)));
}

static void write_get(Writer *writer, const Statement *statement)
{
    Nanos timeout = statement_duration(writer->scenario, statement);
    g_autofree char *time = timeout == FOREVER ? g_strdup("") : java_time(JAVA_IN_FILE, timeout);
    char *lambda = g_strdup_printf("() -> future(%u).get(%s)", statement->task, time);
    writer_need(writer, "future");
    writer_log(writer, statement, writer_call(writer, "attempt", lambda));
}

// The exported program has a helper of the statement's own name.
static void write_helper_call(Writer *writer, const Statement *statement)
{
    char *task = g_strdup_printf("%u", statement->task);
    writer_log(writer, statement, writer_call(writer, verb_of(statement)->word, task));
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
    (void)statement;
    writer_then_give_way(writer, g_strdup("pool.purge()"));
}

// Its verb has the name of Java's method, which takes nothing.
static void write_logged_call(Writer *writer, const Statement *statement)
{
    writer_log(writer, statement, g_strdup_printf("pool.%s()", verb_of(statement)->java_name));
}

void writer_statement(Writer *writer, const Statement *statement)
{
    static void (*const writers[STATEMENT_KIND_COUNT])(Writer *, const Statement *) = {
        [STATEMENT_EXECUTE] = write_offers,
        [STATEMENT_SUBMIT] = write_offers,
        [STATEMENT_BURST] = write_burst,
        [STATEMENT_LOAD] = write_load,
        [STATEMENT_WAIT] = write_wait,
        [STATEMENT_STATS] = write_stats,
        [STATEMENT_SHUTDOWN] = write_shutdown,
        [STATEMENT_SHUTDOWN_NOW] = write_shutdown_now,
        [STATEMENT_AWAIT] = write_await,
        [STATEMENT_SET] = write_set,
        [STATEMENT_GET] = write_get,
        [STATEMENT_CANCEL] = write_helper_call,
        [STATEMENT_REMOVE] = write_helper_call,
        [STATEMENT_PURGE] = write_purge,
        [STATEMENT_PRESTART] = write_logged_call,
        [STATEMENT_PRESTART_ALL] = write_logged_call,
        [STATEMENT_EXIT] = write_exit,
    };
    if (verb_is_action(verb_of(statement)))
        writers[statement->kind](writer, statement);
}
