// A task's body as a lambda.
#include "engine/export/passage_writer.h"

static bool halves(const Action *action)
{
    return action->kind == ACTION_FORK && action->copies == 2;
}

static bool is_level_of_split(const Body *body)
{
    return body->length == 1 && halves(&body->actions[0]) && !body->actions[0].pinned;
}

const Body *body_as_written(const Body *child)
{
    while (is_level_of_split(child))
        child = child->actions[0].child;
    return child;
}

bool body_throws(const Body *body)
{
    for (int i = 0; i < body->length; i++)
        if (body->actions[i].kind == ACTION_THROW)
            return true;
    return false;
}

char *java_length(const Duration *duration)
{
    return duration->kind == DURATION_FIXED
               ? g_strdup(java_milliseconds_in(JAVA_ON_SCREEN, duration->mean).text)
               : java_draw_in(JAVA_ON_SCREEN, duration);
}

// NULL unless the action is one call.
static char *plain_call(const TraceHeader *header, const Action *action)
{
    g_autofree char *length = java_length(&action->duration);
    switch (action->kind) {
    case ACTION_SLEEP:
        return g_strdup_printf("work(%s)", length);
    case ACTION_CPU:
        return g_strdup_printf("compute(%s)", length);
    case ACTION_USE: {
        g_autofree char *permits =
            java_semaphore_in(JAVA_ON_SCREEN, header->resources, action->resource);
        return g_strdup_printf("use(%s, %s)", permits, length);
    }
    case ACTION_SHUTDOWN:
        return g_strdup("pool.shutdown()");
    default:
        return NULL;
    }
}

char *java_short_lambda(const TraceHeader *header, const Body *body)
{
    if (body->length == 0)
        return g_strdup("() -> { }");
    g_autofree char *call =
        body->length == 1 && !body->actions[0].pinned ? plain_call(header, body->actions) : NULL;
    return call ? g_strconcat("() -> ", call, NULL) : NULL;
}

static Lambda *write_children(PassageWriter *writer, const Action *action)
{
    const Body *child = action->child;
    if (action->kind == ACTION_JOIN && writer->header->pools[0].executor == EXECUTOR_FORK_JOIN)
        return passage_write_task(writer, ROOM_FOR_TASKS, "ForkJoinTask.adapt(", child,
                                  ").fork().join();");
    if (action->kind == ACTION_JOIN)
        return passage_write_task(writer, ROOM_FOR_TASKS, "waitFor(pool.submit(", child, "));");
    int levels = 1;
    for (; halves(action) && is_level_of_split(child); levels++)
        child = child->actions[0].child;
    g_autofree char *call = levels > 1 ? g_strdup_printf("split(%d, ", levels)
                                       : g_strdup_printf("forkAndJoin(%d, ", action->copies);
    return passage_write_task(writer, ROOM_FOR_TASKS, call, child, ");");
}

// Returns the line that throws, or -1. Java allows no statement after that one.
static int write_actions(PassageWriter *writer, const Body *body)
{
    int throws = -1;
    for (int i = 0; i < body->length && throws < 0; i++) {
        const Action *action = &body->actions[i];
        if (action->pinned && (i == 0 || !action[-1].pinned)) {
            passage_write(writer, ROOM_NONE, "synchronized (new Object()) {");
            writer->depth++;
        }
        g_autofree char *call = plain_call(writer->header, action);
        if (call)
            passage_write(writer, ROOM_NONE, "%s;", call);
        else if (action->child)
            write_children(writer, action)->outer = body->number;
        else
            throws = passage_write(writer, ROOM_NONE, "throw new %s(\"" TASK_FAILURE "\");",
                                   thrown_name(THROWN_BY_TASK));
        if (action->pinned && (i + 1 == body->length || !action[1].pinned || throws >= 0)) {
            writer->depth--;
            passage_write(writer, ROOM_NONE, "}");
        }
    }
    return throws;
}

Lambda *passage_write_task(PassageWriter *writer, Room room, const char *before, const Body *body,
                           const char *after)
{
    Passage *passage = writer->passage;
    g_autofree char *whole = java_short_lambda(writer->header, body);
    Lambda lambda = {.body = body->number, .first = passage_length(passage), .throws = -1};
    lambda.call = passage_write(writer, room, "%s%s%s", before, whole ? whole : "() -> {",
                                whole ? after : "");
    if (!whole) {
        writer->depth++;
        lambda.throws = write_actions(writer, body);
        writer->depth--;
        passage_write(writer, ROOM_NONE, "}%s", after);
    }
    lambda.number = passage->lambda_count++;
    g_array_append_val(passage->lambdas, lambda);
    return &g_array_index(passage->lambdas, Lambda, passage->lambdas->len - 1);
}
