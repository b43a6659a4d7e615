// Each statement as it is shown.
#include "engine/export/passage_writer.h"

#include <math.h>
#include <string.h>

enum { LABEL_BYTES = 36 };

static const StatementInfo *statement_at(const Outline *outline, int part)
{
    return header_statement(outline->header, outline_part(outline, part)->statement);
}

// The operation that made the task that the statement names, if a variable holds that task.
static Operation owner_operation(const PassageWriter *writer)
{
    int owner = writer->part->owner;
    return owner ? statement_at(writer->outline, owner)->operation : OPERATION_NONE;
}

static char *named_task(const PassageWriter *writer, bool is_in_variable, const char *helper)
{
    return is_in_variable ? g_strdup(outline_part(writer->outline, writer->part->owner)->variable)
                          : java_task_lookup(writer, helper);
}

static char *named_future(const PassageWriter *writer)
{
    Operation made_by = owner_operation(writer);
    return named_task(writer, made_by && made_by != OPERATION_EXECUTE, "future");
}

// A CompletableFuture is no Runnable.
static char *remove_call(const PassageWriter *writer, const char *pool)
{
    Operation made_by = owner_operation(writer);
    bool is_held = made_by && !operation_makes_stage(made_by);
    g_autofree char *task = named_task(writer, is_held, "task");
    return g_strdup_printf("%s.remove(%s%s)", pool,
                           is_held && made_by != OPERATION_EXECUTE ? "(Runnable) " : "", task);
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

static char *setter_call(const char *variable, const StatementInfo *set, const Outline *outline)
{
    PoolSpec pool = {.core = set->value,
                     .max = set->value,
                     .core_times_out = set->value,
                     .keep_alive = set->duration,
                     .policy = {.kind = (PolicyKind)set->value, .period = set->duration}};
    pool_spec_set_factory(&pool, set->prefix ? set->prefix : "", set->daemon);
    g_autofree char *argument =
        set->setting == SETTING_POLICY && set->value == POLICY_BLOCK
            ? g_strdup(outline->abridges_block_handler ? ABRIDGED_BLOCK_HANDLER : "block")
            : java_setter_argument(JAVA_ON_SCREEN, outline->header->jdk, set->setting, &pool);
    return g_strdup_printf("%s.%s(%s)", variable, java_setter(set->setting), argument);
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
    g_autofree char *time = timeout == FOREVER ? NULL : java_time(JAVA_ON_SCREEN, timeout);
    return g_strdup_printf("%s.%s(%s)", receiver, method, time ? time : "");
}

// For those that take no argument.
static const char *plain_method(Operation operation)
{
    static const char *const methods[] = {[OPERATION_TO_STRING] = "toString",
                                          [OPERATION_SHUTDOWN] = "shutdown",
                                          [OPERATION_SHUTDOWN_NOW] = "shutdownNow",
                                          [OPERATION_PURGE] = "purge",
                                          [OPERATION_PRESTART] = "prestartCoreThread",
                                          [OPERATION_PRESTART_ALL] = "prestartAllCoreThreads",
                                          [OPERATION_CLOSE] = "close"};
    return methods[operation];
}

// For a statement that makes no tasks.
static char *call_of(const PassageWriter *writer, int part)
{
    const Outline *outline = writer->outline;
    const StatementInfo *statement = statement_at(outline, part);
    g_autofree char *future = named_future(writer);
    g_autofree char *pool = java_pool(writer, writer->part->pool);
    switch (statement->operation) {
    case OPERATION_SLEEP:
        return sleep_call(outline, part);
    case OPERATION_AWAIT:
        return timed_call(pool, "awaitTermination", statement->duration.mean);
    case OPERATION_SET:
        return setter_call(pool, statement, outline);
    case OPERATION_GET:
        return timed_call(future, "get", statement->duration.mean);
    case OPERATION_CANCEL:
        return g_strconcat(future, ".cancel(true)", NULL);
    case OPERATION_REMOVE:
        return remove_call(writer, pool);
    case OPERATION_EXIT:
        return exit_call(outline, part);
    case OPERATION_LOCAL:
        return java_local_call(JAVA_ON_SCREEN, outline->locals[statement->local.key],
                               &statement->local);
    default:
        return timed_call(pool, plain_method(statement->operation), FOREVER);
    }
}

static char *line_of(const PassageWriter *writer, int part)
{
    const StatementInfo *statement = statement_at(writer->outline, part);
    g_autofree char *call = call_of(writer, part);
    switch (statement->operation) {
    case OPERATION_TO_STRING:
        return g_strdup_printf("System.out.println(%s)",
                               writer->outline->pools[statement->pool].variable);
    case OPERATION_LOCAL:
        return java_local_use(writer->outline, &statement->local);
    case OPERATION_SHUTDOWN_NOW:
        return g_strdup_printf("System.out.println(%s.size())", call);
    case OPERATION_AWAIT:
    case OPERATION_CANCEL:
    case OPERATION_REMOVE:
    case OPERATION_PRESTART:
    case OPERATION_PRESTART_ALL:
        return g_strdup_printf("System.out.println(%s)", call);
    default:
        return g_steal_pointer(&call);
    }
}

static void write_call(PassageWriter *writer, int part)
{
    g_autofree char *line = line_of(writer, part);
    g_autofree char *call = call_of(writer, part);
    writer->passage->lambda_count += g_str_has_prefix(call, "new Thread(");
    call[strcspn(call, "(")] = '\0';
    writer->callee = strrchr(call, '.');
    writer->passage->call = passage_write(writer, ROOM_FOR_NAME, "%s;", line);
    writer->callee = NULL;
}

// The call that hands a statement's task over: receiver.method(task, more).
typedef struct {
    char *receiver;
    const char *method;
    char *more; // with its comma; may be empty
    Handed handed;
} Offer;

static void offer_clear(Offer *offer)
{
    g_free(offer->receiver);
    g_free(offer->more);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Offer, offer_clear)

// Takes the text over, which may be NULL.
static char *after_comma(char *text)
{
    g_autofree char *owned = text;
    return g_strconcat(owned ? ", " : "", owned, NULL);
}

static Offer stage_offer(const PassageWriter *writer, const StatementInfo *statement)
{
    bool names_pool = statement->operation != OPERATION_THEN_RUN &&
                      !writer->header->pools[statement->pool].is_common;
    char *more = after_comma(names_pool ? java_pool(writer, statement->pool) : NULL);
    if (statement->operation == OPERATION_RUN_ASYNC)
        return (Offer){g_strdup("CompletableFuture"), "runAsync", more, HANDED_TO_RUN_ASYNC};
    char *source = named_task(writer, operation_makes_stage(owner_operation(writer)), "stage");
    return statement->operation == OPERATION_THEN_RUN
               ? (Offer){source, "thenRun", more, HANDED_TO_THEN_RUN}
               : (Offer){source, "thenRunAsync", more, HANDED_TO_THEN_RUN_ASYNC};
}

static Offer scheduled_offer(char *pool, const StatementInfo *statement, Handed handed)
{
    Repeat repeat = operation_repeat(statement->operation);
    char *times =
        java_schedule_times(JAVA_ON_SCREEN, repeat, statement->delay, statement->duration.mean);
    return (Offer){pool, java_schedule_method(repeat), after_comma(times), handed};
}

static Offer offer_of(const PassageWriter *writer, const StatementInfo *statement)
{
    if (operation_makes_stage(statement->operation))
        return stage_offer(writer, statement);
    char *pool = java_pool(writer, statement->pool);
    bool is_callable = body_is_callable(header_body(writer->header, statement->body));
    Nanos limit = statement->duration.mean;
    switch (statement->operation) {
    case OPERATION_SUBMIT:
        return (Offer){pool, "submit", g_strdup(""),
                       is_callable ? HANDED_AS_CALLABLE : HANDED_AS_RUNNABLE};
    case OPERATION_SCHEDULE:
        return scheduled_offer(
            pool, statement, is_callable ? HANDED_AS_DELAYED_CALLABLE : HANDED_AS_DELAYED_RUNNABLE);
    case OPERATION_SCHEDULE_AT_RATE:
        return scheduled_offer(pool, statement, HANDED_AT_RATE);
    case OPERATION_SCHEDULE_WITH_DELAY:
        return scheduled_offer(pool, statement, HANDED_WITH_DELAY);
    case OPERATION_INVOKE_ALL:
        return (Offer){pool, "invokeAll",
                       after_comma(limit == FOREVER ? NULL : java_time(JAVA_ON_SCREEN, limit)),
                       limit == FOREVER ? HANDED_TO_INVOKE_ALL : HANDED_TO_TIMED_INVOKE_ALL};
    default:
        return (Offer){pool, "execute", g_strdup(""), HANDED_TO_EXECUTE};
    }
}

// The call's text before its task, and after it.
static char *opening_of(const PassageWriter *writer, const Offer *offer)
{
    return offer->handed == HANDED_TO_EXECUTE
               ? java_execute_opening(writer, writer->part->pool)
               : g_strdup_printf("%s.%s(", offer->receiver, offer->method);
}

static char *closing_of(const PassageWriter *writer, const Offer *offer)
{
    return offer->handed == HANDED_TO_EXECUTE
               ? g_strdup(java_execute_closing(writer, writer->part->pool))
               : g_strconcat(offer->more, ")", NULL);
}

static TaskText task_of(const PassageWriter *writer, const StatementInfo *statement,
                        const Offer *offer)
{
    return (TaskText){.body = header_body(writer->header, statement->body),
                      .pool = writer->part->pool,
                      .handed = offer->handed,
                      .is_named = writer->part->variable};
}

// `var` leaves room for a task's name and for a long call.
static const char *future_type(const PassageWriter *writer, const StatementInfo *statement)
{
    bool is_short = statement->operation == OPERATION_SUBMIT &&
                    !header_body(writer->header, statement->body)->name;
    if (writer->header->jdk > JDK_8 && !is_short)
        return "var";
    return operation_makes_stage(statement->operation) ? "CompletableFuture<Void>" : "Future<?>";
}

static Lambda *write_offer(PassageWriter *writer, Room room, const StatementInfo *statement)
{
    const char *variable = writer->part->variable;
    g_auto(Offer) offer = offer_of(writer, statement);
    g_autofree char *declaration =
        variable ? g_strdup_printf("%s %s = ", future_type(writer, statement), variable)
                 : g_strdup("");
    g_autofree char *callee = g_strdup_printf(".%s(", offer.method);
    g_autofree char *opening = opening_of(writer, &offer);
    g_autofree char *closing = closing_of(writer, &offer);
    g_autofree char *before = g_strconcat(declaration, opening, NULL);
    g_autofree char *after = g_strconcat(closing, ";", NULL);
    TaskText task = task_of(writer, statement, &offer);
    task.before = before;
    task.after = after;
    writer->callee = callee;
    return passage_write_task(writer, room, task);
}

// The variable holds the lambda itself, so the call has a line of its own.
static Lambda *write_declared_task(PassageWriter *writer, const StatementInfo *statement)
{
    const char *variable = writer->part->variable;
    bool invokes = statement->operation == OPERATION_INVOKE_ALL;
    g_auto(Offer) offer = offer_of(writer, statement);
    g_autofree char *before =
        g_strdup_printf("%s %s = ", invokes ? "Callable<Void>" : "Runnable", variable);
    TaskText task = task_of(writer, statement, &offer);
    task.before = before;
    task.after = ";";
    Lambda *lambda = passage_write_task(writer, ROOM_NONE, task);
    lambda->first = passage_length(writer->passage) - invokes; // many tasks need two rows
    writer->callee = ".invokeAll(";
    g_autofree char *opening = opening_of(writer, &offer);
    g_autofree char *closing = closing_of(writer, &offer);
    lambda->call =
        invokes ? passage_write(writer, ROOM_FOR_TASKS,
                                "printCancelled(%s.invokeAll(nCopies(%s, %s)%s));", offer.receiver,
                                java_number(JAVA_ON_SCREEN, statement->copies).text, variable,
                                offer.more)
                : passage_write(writer, ROOM_FOR_TASKS, "%s%s%s;", opening, variable, closing);
    return lambda;
}

static Lambda *write_offers(PassageWriter *writer, const StatementInfo *statement)
{
    const Part *part = writer->part;
    if (part->counter)
        passage_write(writer, ROOM_NONE, "%s %s = new AtomicInteger();",
                      writer->header->jdk == JDK_8 ? "AtomicInteger" : "var", part->counter);
    if (statement->operation == OPERATION_INVOKE_ALL ||
        (statement->operation == OPERATION_EXECUTE && part->variable))
        return write_declared_task(writer, statement);
    if (part->copies == 1)
        return write_offer(writer, ROOM_FOR_TASKS, statement);
    int loop = passage_write(writer, ROOM_NONE, "for (int i = 0; i < %s; i++)",
                             java_number(JAVA_ON_SCREEN, part->copies).text);
    writer->depth++;
    Lambda *lambda = write_offer(writer, ROOM_IN_LOOP, statement);
    lambda->first = loop;
    return lambda;
}

// The gap for a rate such as 300 a second is no round number, so it is written as a quotient.
static char *gap_of(const Duration *gap)
{
    int64_t rate = gap->mean ? llround((double)SECOND / (double)gap->mean) : 0;
    bool is_rate = gap->kind == DURATION_EXP && gap->mean % MICROSECOND != 0 && rate > 0 &&
                   llround((double)SECOND / (double)rate) == gap->mean;
    return is_rate ? g_strdup_printf("exp(1_000.0 / %s)", java_number(JAVA_ON_SCREEN, rate).text)
                   : java_length(gap);
}

// A load that the learner typed has a thread already, and so starts none.
static void write_load(PassageWriter *writer, const StatementInfo *load)
{
    g_autofree char *gap = gap_of(&load->duration);
    Nanos lasts = (load->lasts + MILLISECOND - 1) / MILLISECOND;
    if (load->thread) {
        passage_write(writer, ROOM_NONE, "new Thread(() -> {");
        passage_count_thread(writer, true);
        writer->depth++;
    }
    passage_write(writer, ROOM_NONE, "for (long end = now() + %s; now() < end; ) {",
                  java_number(JAVA_ON_SCREEN, lasts).text);
    writer->depth++;
    writer->passage->pause = passage_write(writer, ROOM_NONE, "sleep(%s);", gap);
    Lambda *lambda = write_offer(writer, ROOM_FOR_TASKS, load);
    lambda->first = writer->passage->pause;
    writer->depth--;
    passage_write(writer, ROOM_NONE, "}");
    if (load->thread) {
        g_autofree char *name =
            java_string(JAVA_ON_SCREEN, header_thread_name(writer->header, load->thread).text);
        writer->depth--;
        passage_count_thread(writer, false);
        passage_write(writer, ROOM_NONE, "}, %s).start();", name);
    }
}

void passage_write_statement(PassageWriter *writer, int part)
{
    const StatementInfo *statement = statement_at(writer->outline, part);
    if (statement->operation == OPERATION_LOAD)
        write_load(writer, statement);
    else if (statement->body)
        writer->passage->call = write_offers(writer, statement)->call;
    else
        write_call(writer, part);
}

static char *offer_label(const PassageWriter *writer, const StatementInfo *statement)
{
    g_auto(Offer) offer = offer_of(writer, statement);
    TaskText task = task_of(writer, statement, &offer);
    g_autofree char *lambda =
        statement->operation == OPERATION_INVOKE_ALL ? NULL : java_short_lambda(writer, &task);
    g_autofree char *opening = opening_of(writer, &offer);
    g_autofree char *closing = closing_of(writer, &offer);
    g_autofree char *label = g_strconcat(opening, lambda ? lambda : "…", closing, NULL);
    bool is_kept = strlen(label) <= LABEL_BYTES || (lambda && body_names_methods(task.body));
    return is_kept ? g_steal_pointer(&label)
                   : g_strconcat(opening, "…", *offer.more ? ")" : closing, NULL);
}

char *passage_label(const Outline *outline, int part)
{
    const StatementInfo *statement = statement_at(outline, part);
    PassageWriter writer = {
        .outline = outline, .header = outline->header, .part = outline_part(outline, part)};
    if (!statement)
        return g_strdup("");
    if (statement->operation == OPERATION_START_THREAD)
        return g_strdup("new Thread(…).start()");
    if (statement->body)
        return offer_label(&writer, statement);
    g_autofree char *label = call_of(&writer, part);
    return statement->operation == OPERATION_SET && strlen(label) > LABEL_BYTES
               ? g_strdup_printf("%.*s(…)", (int)strcspn(label, "("), label)
               : g_steal_pointer(&label);
}
