// A task's body as a lambda.
#include "engine/export/passage_writer.h"

static bool halves(const Action *action)
{
    return action->kind == ACTION_FORK && action->copies == 2;
}

static bool is_level_of_split(const Body *body)
{
    return body->length == 1 && halves(&body->actions[0]) && !body->actions[0].pinned &&
           !body->actions[0].only_run && !body->name;
}

const Body *body_as_written(const Body *child)
{
    while (is_level_of_split(child))
        child = child->actions[0].child;
    return child;
}

// A task that runs once has only a first run.
static bool happens(const Action *action, bool is_periodic)
{
    return action->only_run != NO_RUN && (is_periodic || action->only_run <= 1);
}

const Action *body_throw(const Body *body, bool is_periodic)
{
    if (body->handler == HANDLER_CATCH)
        return NULL;
    const Action *first = NULL;
    for (const Action *action = body->actions; action < body->actions + body->length; action++)
        if (action->kind == ACTION_THROW && happens(action, is_periodic) &&
            (!first || MAX(action->only_run, 1) < MAX(first->only_run, 1)))
            first = action;
    return first;
}

bool body_names_methods(const Body *body)
{
    for (int i = 0; i < body->length; i++)
        if (body->actions[i].method)
            return true;
    return false;
}

// javac takes a lambda that ends in a throw statement for a Callable. A checked exception needs a
// Callable too.
bool body_is_callable(const Body *body)
{
    if (body->handler == HANDLER_CATCH)
        return false;
    for (const Action *action = body->actions; action < body->actions + body->length; action++)
        if (action->kind == ACTION_THROW && happens(action, false) &&
            (!action->method || action->is_checked))
            return true;
    return false;
}

static bool is_periodic(const TaskText *task)
{
    return task->handed == HANDED_AT_RATE || task->handed == HANDED_WITH_DELAY;
}

static bool is_callable(const TaskText *task)
{
    return task->handed == HANDED_AS_CALLABLE || task->handed == HANDED_AS_DELAYED_CALLABLE ||
           task->handed == HANDED_TO_INVOKE_ALL || task->handed == HANDED_TO_TIMED_INVOKE_ALL;
}

// The run that the action is for, or 0 for any.
static int run_of(const TaskText *task, const Action *action)
{
    return is_periodic(task) ? action->only_run : 0;
}

static int pool_of(const TaskText *task, const Action *action)
{
    return action->pool == OWN_POOL ? task->pool : action->pool;
}

char *java_length(const Duration *duration)
{
    return duration->kind == DURATION_FIXED
               ? g_strdup(java_milliseconds(JAVA_ON_SCREEN, duration->mean).text)
               : java_draw(JAVA_ON_SCREEN, duration);
}

char *java_local_use(const Outline *outline, const LocalAccess *access)
{
    g_autofree char *call = java_local_call(JAVA_ON_SCREEN, outline->locals[access->key], access);
    return g_strdup_printf(access->use == LOCAL_READ ? "System.out.println(%s)" : "%s", call);
}

// NULL unless the action is one call.
static char *plain_call(const PassageWriter *writer, const TaskText *task, const Action *action)
{
    if (action->method)
        return g_strconcat(g_quark_to_string(action->method), "()", NULL);
    g_autofree char *length = java_length(&action->duration);
    switch (action->kind) {
    case ACTION_SLEEP:
        return g_strdup_printf("work(%s)", length);
    case ACTION_CPU:
        return g_strdup_printf("compute(%s)", length);
    case ACTION_IO:
        return g_strdup_printf("readSocket(%s)", length);
    case ACTION_USE: {
        g_autofree char *permits =
            java_semaphore(JAVA_ON_SCREEN, writer->header->resources, action->resource);
        return g_strdup_printf("use(%s, %s)", permits, length);
    }
    case ACTION_SHUTDOWN: {
        g_autofree char *pool = java_pool(writer, pool_of(task, action));
        return g_strconcat(pool, ".shutdown()", NULL);
    }
    case ACTION_LOCAL:
        return java_local_use(writer->outline, &action->local);
    default:
        return NULL;
    }
}

// A random length is given by its mean.
static char *method_comment(const PassageWriter *writer, const Action *action)
{
    if (action->kind == ACTION_THROW)
        return g_strdup("// throws");
    const char *what = action->kind == ACTION_CPU  ? "CPU"
                       : action->kind == ACTION_IO ? "I/O"
                       : action->kind == ACTION_USE
                           ? writer->header->resources[action->resource].name
                           : "";
    ShortText length = nanos_text(action->duration.mean);
    int digits = (int)strspn(length.text, G_CSET_DIGITS ".");
    return g_strdup_printf("// %s%s%s%.*s %s", what, *what ? " " : "",
                           action->duration.kind == DURATION_FIXED ? "" : "~", digits, length.text,
                           length.text + digits);
}

// The line that has just been written is this action's.
static void mark_line(PassageWriter *writer, const Action *action)
{
    GArray *lines = writer->passage->lines;
    JavaLine *line = &g_array_index(lines, JavaLine, lines->len - 1);
    line->action = action;
    line->comment = action->method ? method_comment(writer, action) : NULL;
}

char *java_short_lambda(const PassageWriter *writer, const TaskText *task)
{
    const Action *action = task->body->actions;
    if (task->body->handler)
        return NULL;
    if (task->body->length == 0)
        return g_strdup(is_callable(task) ? "() -> null" : "() -> { }");
    if (task->body->length > 1 || is_callable(task) || action->pinned || action->only_run)
        return NULL;
    g_autofree char *call = plain_call(writer, task, action);
    return call ? g_strconcat("() -> ", call, NULL) : NULL;
}

// Fills in all but the text before the lambda, which it returns.
static char *fork_call(const PassageWriter *writer, const Action *action, const char *pool,
                       TaskText *child)
{
    int levels = 1;
    for (; halves(action) && is_level_of_split(child->body); levels++)
        child->body = child->body->actions[0].child;
    child->handed = HANDED_AS_RUNNABLE;
    bool names_pool = writer->header->pool_count > 1;
    return g_strdup_printf("%s(%s%s%d, ", levels > 1 ? "split" : "forkAndJoin",
                           names_pool ? pool : "", names_pool ? ", " : "",
                           levels > 1 ? levels : action->copies);
}

static void write_children(PassageWriter *writer, const TaskText *parent, const Action *action)
{
    TaskText child = {.body = action->child, .pool = pool_of(parent, action), .after = ");"};
    g_autofree char *pool = java_pool(writer, child.pool);
    g_autofree char *before = NULL;
    g_autofree char *after = NULL;
    if (action->kind == ACTION_EXECUTE) {
        before = java_execute_opening(writer, child.pool);
        after = g_strconcat(java_execute_closing(writer, child.pool), ";", NULL);
        child.after = after;
    } else if (action->kind == ACTION_FORK) {
        before = fork_call(writer, action, pool, &child);
    } else {
        bool forks = child.pool == parent->pool && child.pool != UNKNOWN_POOL &&
                     writer->header->pools[child.pool].executor == EXECUTOR_FORK_JOIN;
        before = forks ? g_strdup("ForkJoinTask.adapt(")
                       : g_strconcat("waitFor(", pool, ".submit(", NULL);
        child.after = forks ? ").fork().join();" : "));";
        child.handed = body_is_callable(child.body) ? HANDED_AS_CALLABLE : HANDED_AS_RUNNABLE;
    }
    child.before = before;
    writer->callee = action->kind == ACTION_EXECUTE ? ".execute(" : ".submit(";
    passage_write_task(writer, ROOM_FOR_TASKS, child)->outer = parent->body->number;
}

// Only a Callable may throw a checked exception openly.
static int write_throw(PassageWriter *writer, const TaskText *task, const Action *action)
{
    g_autofree char *message = java_string(JAVA_ON_SCREEN, java_failure_message(action));
    return passage_write(
        writer, ROOM_NONE,
        action->is_checked && !is_callable(task) ? "sneakyThrow(new %s(%s));" : "throw new %s(%s);",
        thrown_name(action->is_checked ? THROWN_CHECKED : THROWN_BY_TASK), message);
}

static int count_run_tests(const TaskText *task)
{
    int count = 0, latest = 0;
    for (const Action *action = task->body->actions;
         action < task->body->actions + task->body->length; action++) {
        count += run_of(task, action) > 0 && run_of(task, action) != latest;
        latest = run_of(task, action);
    }
    return count;
}

// The blocks that an action stands in: one for its run, and within that one that pins.
typedef struct {
    int run;
    bool pins;
} Blocks;

static void move_to(PassageWriter *writer, Blocks *open, Blocks wanted, const char *run_number)
{
    bool is_other_run = open->run != wanted.run;
    bool keeps_pin = open->pins && wanted.pins && !is_other_run;
    for (int i = (open->pins && !keeps_pin) + (open->run && is_other_run); i > 0; i--) {
        writer->depth--;
        passage_write(writer, ROOM_NONE, "}");
    }
    if (wanted.run && is_other_run) {
        passage_write(writer, ROOM_NONE, "if (%s == %d) {", run_number, wanted.run);
        writer->depth++;
    }
    if (wanted.pins && !keeps_pin) {
        passage_write(writer, ROOM_NONE, "synchronized (new Object()) {");
        writer->depth++;
    }
    *open = wanted;
}

// Ends the try block around a body's actions.
static void write_handler(PassageWriter *writer, const TaskText *task)
{
    const Body *body = task->body;
    writer->depth--;
    if (body->handler == HANDLER_CATCH) {
        passage_write(writer, ROOM_NONE, "} catch (Exception e) { log(e); }");
        return;
    }
    g_autofree char *call = plain_call(writer, task, &body->actions[body->length - 1]);
    passage_write(writer, ROOM_NONE, "} finally { %s; }", call);
}

// Returns the line that ends the task by throwing, or -1. Java allows no statement after a throw.
static int write_actions(PassageWriter *writer, const TaskText *task)
{
    const Body *body = task->body;
    const Action *fatal = body_throw(body, is_periodic(task));
    int tests = count_run_tests(task), throws = -1;
    g_autofree char *count =
        tests ? g_strconcat(writer->part->counter, ".incrementAndGet()", NULL) : NULL;
    if (tests > 1)
        passage_write(writer, ROOM_NONE, "int run = %s;", count);
    if (body->handler) {
        passage_write(writer, ROOM_NONE, "try {");
        writer->depth++;
    }
    Blocks open = {0};
    bool has_thrown = false;
    for (const Action *action = body->actions; action < body->actions + body->length; action++) {
        int run = run_of(task, action);
        if (body_is_finally(body, action))
            break;
        if (!happens(action, is_periodic(task)) || (has_thrown && (!open.run || run == open.run)))
            continue;
        move_to(writer, &open, (Blocks){.run = run, .pins = action->pinned},
                tests > 1 ? "run" : count);
        g_autofree char *call = plain_call(writer, task, action);
        has_thrown = action->kind == ACTION_THROW && !call;
        if (action->child) {
            write_children(writer, task, action);
            continue;
        }
        int line = call ? passage_write(writer, ROOM_NONE, "%s;", call)
                        : write_throw(writer, task, action);
        mark_line(writer, action);
        throws = action == fatal ? line : throws;
    }
    move_to(writer, &open, (Blocks){0}, NULL);
    if (body->handler)
        write_handler(writer, task);
    if (is_callable(task) && (!has_thrown || body->handler == HANDLER_CATCH))
        passage_write(writer, ROOM_NONE, "return null;");
    return throws;
}

// The literal's escapes keep a name from ending the comment.
static void write_name(PassageWriter *writer, GQuark name)
{
    g_autofree char *literal = java_string(JAVA_ON_SCREEN, g_quark_to_string(name));
    passage_write(writer, ROOM_NONE, "// %s", literal);
}

Lambda *passage_write_task(PassageWriter *writer, Room room, TaskText task)
{
    Passage *passage = writer->passage;
    g_autofree char *whole = java_short_lambda(writer, &task);
    Lambda lambda = {.body = task.body->number,
                     .first = passage_length(passage),
                     .throws = -1,
                     .pool = task.pool,
                     .handed = task.handed};
    bool names_methods = body_names_methods(task.body);
    if (task.body->name && !task.is_named && !names_methods)
        write_name(writer, task.body->name);
    // A call that reads well in one piece is worth more than the word beside its chip.
    if (names_methods && room != ROOM_NONE)
        room = ROOM_FOR_CHIP;
    int opening = passage_length(passage);
    lambda.call = passage_write(writer, room, "%s%s%s", task.before, whole ? whole : "() -> {",
                                whole ? task.after : "");
    writer->callee = NULL;
    bool counts_first = javac_numbers_outer_lambdas_first(writer->header->jdk);
    if (counts_first)
        lambda.number = passage->lambda_count++;
    if (whole && task.body->length) {
        mark_line(writer, task.body->actions);
        lambda.throws = body_throw(task.body, false) ? passage_length(passage) - 1 : -1;
    } else if (!whole) {
        // The block is indented from the line that opens it.
        int hanging = passage_length(passage) - opening > 1;
        writer->depth += hanging + 1;
        lambda.throws = write_actions(writer, &task);
        writer->depth--;
        passage_write(writer, ROOM_NONE, "}%s", task.after);
        writer->depth -= hanging;
    }
    if (!counts_first)
        lambda.number = passage->lambda_count++;
    g_array_append_val(passage->lambdas, lambda);
    return &g_array_index(passage->lambdas, Lambda, passage->lambdas->len - 1);
}
