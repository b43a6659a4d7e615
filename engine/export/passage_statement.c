// Each statement as it is shown.
#include "engine/export/passage_writer.h"

#include <math.h>
#include <string.h>

enum { LABEL_BYTES = 36 };

static const StatementInfo *statement_at(const Outline *outline, int part)
{
    return header_statement(outline->header, outline_part(outline, part)->statement);
}

static bool has_future(const Outline *outline, const Part *part)
{
    return header_statement(outline->header, part->statement)->operation == OPERATION_SUBMIT;
}

static char *future_named(const Outline *outline, int part)
{
    const Part *owner = outline_variable(outline, part);
    return g_strdup_printf(owner && has_future(outline, owner) ? "f%u" : "future(%u)",
                           statement_at(outline, part)->task);
}

static char *remove_call(const Outline *outline, int part)
{
    const Part *owner = outline_variable(outline, part);
    const char *format = !owner                       ? "pool.remove(task(%u))"
                         : has_future(outline, owner) ? "pool.remove((Runnable) f%u)"
                                                      : "pool.remove(r%u)";
    return g_strdup_printf(format, statement_at(outline, part)->task);
}

// In a thread's lambda, the helper saves a try block.
static char *sleep_call(const Outline *outline, int part)
{
    const Duration *duration = &statement_at(outline, part)->duration;
    int script = outline_part(outline, part)->script;
    bool may_throw = script == 0 || outline->blocks[script].needs_try;
    bool is_whole = duration->kind != DURATION_FIXED || duration->mean % MILLISECOND == 0;
    g_autofree char *length = java_length(duration);
    return g_strdup_printf("%ssleep(%s)", may_throw && is_whole ? "Thread." : "", length);
}

static char *setter_call(const StatementInfo *set)
{
    PoolSpec pool = {.core = set->value,
                     .max = set->value,
                     .core_times_out = set->value,
                     .keep_alive = set->duration,
                     .policy = {.kind = (PolicyKind)set->value, .period = set->duration}};
    pool_spec_set_factory(&pool, set->prefix ? set->prefix : "", set->daemon);
    return java_setter_call_in(JAVA_ON_SCREEN, set->setting, &pool);
}

// System.exit() never returns, but a script goes on for as long as the hooks run.
static char *exit_call(const Outline *outline, int part)
{
    const Part *next = part + 1 < outline->scripted ? outline_part(outline, part + 1) : NULL;
    bool goes_on = outline->header->has_exit_hook && next && next->kind != PART_CLOSER;
    return g_strdup(goes_on ? "new Thread(() -> System.exit(0)).start()" : "System.exit(0)");
}

static char *timed_call(const char *receiver, const char *method, Nanos timeout)
{
    g_autofree char *time = timeout == FOREVER ? NULL : java_time_in(JAVA_ON_SCREEN, timeout);
    return g_strdup_printf("%s.%s(%s)", receiver, method, time ? time : "");
}

// For a statement that makes no tasks.
static char *call_of(const Outline *outline, int part)
{
    const StatementInfo *statement = statement_at(outline, part);
    g_autofree char *future = statement->task ? future_named(outline, part) : NULL;
    switch (statement->operation) {
    case OPERATION_SLEEP:
        return sleep_call(outline, part);
    case OPERATION_TO_STRING:
        return g_strdup("pool.toString()");
    case OPERATION_SHUTDOWN:
        return g_strdup("pool.shutdown()");
    case OPERATION_SHUTDOWN_NOW:
        return g_strdup("pool.shutdownNow()");
    case OPERATION_AWAIT:
        return timed_call("pool", "awaitTermination", statement->duration.mean);
    case OPERATION_SET:
        return setter_call(statement);
    case OPERATION_GET:
        return future ? timed_call(future, "get", statement->duration.mean) : g_strdup("");
    case OPERATION_CANCEL:
        return g_strconcat(future ? future : "", ".cancel(true)", NULL);
    case OPERATION_REMOVE:
        return remove_call(outline, part);
    case OPERATION_PURGE:
        return g_strdup("pool.purge()");
    case OPERATION_PRESTART:
        return g_strdup("pool.prestartCoreThread()");
    case OPERATION_PRESTART_ALL:
        return g_strdup("pool.prestartAllCoreThreads()");
    case OPERATION_EXIT:
        return exit_call(outline, part);
    case OPERATION_NONE:
    case OPERATION_EXECUTE:
    case OPERATION_SUBMIT:
    case OPERATION_LOAD:
    case OPERATION_START_THREAD:
        break;
    }
    return g_strdup("");
}

// How the call stands in its line.
static const char *line_format(Operation operation)
{
    switch (operation) {
    case OPERATION_TO_STRING:
        return "System.out.println(pool);";
    case OPERATION_SHUTDOWN_NOW:
        return "System.out.println(%s.size());";
    case OPERATION_AWAIT:
    case OPERATION_CANCEL:
    case OPERATION_REMOVE:
    case OPERATION_PRESTART:
    case OPERATION_PRESTART_ALL:
        return "System.out.println(%s);";
    default:
        return "%s;";
    }
}

static const char *offer_method(const StatementInfo *statement)
{
    return statement->operation == OPERATION_SUBMIT ? "pool.submit(" : "pool.execute(";
}

static Lambda *write_named_offer(PassageWriter *writer, const Part *part, const Body *body)
{
    bool submits = has_future(writer->outline, part);
    g_autofree char *declaration = g_strdup_printf(
        submits ? "Future<?> f%u = pool.submit(" : "Runnable r%u = ", part->first_task);
    if (submits)
        return passage_write_task(writer, ROOM_FOR_TASKS, declaration, body, ");");
    Lambda *lambda = passage_write_task(writer, ROOM_NONE, declaration, body, ";");
    lambda->first = lambda->call =
        passage_write(writer, ROOM_FOR_TASKS, "pool.execute(r%u);", part->first_task);
    return lambda;
}

static Lambda *write_offers(PassageWriter *writer, const Part *part, const StatementInfo *offer)
{
    const Body *body = header_body(writer->header, offer->body);
    if (part->is_named)
        return write_named_offer(writer, part, body);
    if (part->copies == 1)
        return passage_write_task(writer, ROOM_FOR_TASKS, offer_method(offer), body, ");");
    int loop = passage_write(writer, ROOM_NONE, "for (int i = 0; i < %s; i++)",
                             java_number_in(JAVA_ON_SCREEN, part->copies).text);
    writer->depth++;
    Lambda *lambda = passage_write_task(writer, ROOM_IN_LOOP, offer_method(offer), body, ");");
    lambda->first = loop;
    return lambda;
}

// A rate such as 300 a second has no short gap in milliseconds.
static char *gap_of(const Duration *gap)
{
    int64_t rate = gap->mean ? llround((double)SECOND / (double)gap->mean) : 0;
    bool is_rate = gap->kind == DURATION_EXP && gap->mean % MICROSECOND != 0 && rate > 0 &&
                   llround((double)SECOND / (double)rate) == gap->mean;
    return is_rate ? g_strdup_printf("exp(1_000.0 / %s)", java_number_in(JAVA_ON_SCREEN, rate).text)
                   : java_length(gap);
}

// One that the learner typed has a thread already.
static void write_load(PassageWriter *writer, const StatementInfo *load)
{
    g_autofree char *gap = gap_of(&load->duration);
    Nanos lasts = (load->lasts + MILLISECOND - 1) / MILLISECOND;
    if (load->thread) {
        passage_write(writer, ROOM_NONE, "new Thread(() -> {");
        writer->depth++;
    }
    passage_write(writer, ROOM_NONE, "for (long end = now() + %s; now() < end; ) {",
                  java_number_in(JAVA_ON_SCREEN, lasts).text);
    writer->depth++;
    writer->passage->pause = passage_write(writer, ROOM_NONE, "sleep(%s);", gap);
    Lambda *lambda = passage_write_task(writer, ROOM_FOR_TASKS, offer_method(load),
                                        header_body(writer->header, load->body), ");");
    lambda->first = writer->passage->pause;
    writer->depth--;
    passage_write(writer, ROOM_NONE, "}");
    if (load->thread) {
        g_autofree char *name =
            java_string_in(JAVA_ON_SCREEN, header_thread_name(writer->header, load->thread).text);
        writer->depth--;
        writer->passage->lambda_count++;
        passage_write(writer, ROOM_NONE, "}, %s).start();", name);
    }
}

void passage_write_statement(PassageWriter *writer, int part)
{
    const StatementInfo *statement = statement_at(writer->outline, part);
    Passage *passage = writer->passage;
    if (statement->body && statement->operation == OPERATION_LOAD) {
        write_load(writer, statement);
    } else if (statement->body) {
        passage->call = write_offers(writer, outline_part(writer->outline, part), statement)->call;
    } else {
        g_autofree char *call = call_of(writer->outline, part);
        passage->lambda_count += strstr(call, "->") != NULL;
        passage->call =
            passage_write(writer, ROOM_FOR_NAME, line_format(statement->operation), call);
    }
}

char *passage_label(const Outline *outline, int part)
{
    const StatementInfo *statement = statement_at(outline, part);
    if (!statement)
        return g_strdup("");
    if (statement->operation == OPERATION_START_THREAD)
        return g_strdup("new Thread(…).start()");
    g_autofree char *lambda =
        statement->body
            ? java_short_lambda(outline->header, header_body(outline->header, statement->body))
            : NULL;
    g_autofree char *label =
        statement->body ? g_strconcat(offer_method(statement), lambda ? lambda : "…", ")", NULL)
                        : call_of(outline, part);
    bool has_long_argument = statement->body || statement->operation == OPERATION_SET;
    return has_long_argument && strlen(label) > LABEL_BYTES
               ? g_strdup_printf("%.*s(…)", (int)strcspn(label, "("), label)
               : g_steal_pointer(&label);
}
