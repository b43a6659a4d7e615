#include "engine/export/outline.h"

#include "engine/base/order.h"

typedef struct {
    Outline *outline;
    GArray *wanted; // sorted: the tasks that scripts name
    guint next_wanted;
    TaskId next_task; // 0 from where the numbers depend on the schedule
    int sole_load;    // the part of a load after which nothing has made tasks, or 0
} OutlineBuilder;

// The statements that make tasks of one name.
typedef struct {
    int script;
    int tasks;
    int latest;     // the part with a variable for the latest so far, or 0
    bool is_unsure; // only a run shows which task is the latest
    bool is_wanted;
} Makers;

static Part *part_at(const Outline *outline, int part)
{
    return &g_array_index(outline->parts, Part, part);
}

static Makers *makers_of(const Outline *outline, GQuark name)
{
    Makers *makers = g_hash_table_lookup(outline->makers, GUINT_TO_POINTER(name));
    if (!makers)
        g_hash_table_insert(outline->makers, GUINT_TO_POINTER(name), makers = g_new0(Makers, 1));
    return makers;
}

// The learner's numbers and names are those on screen, which count the learner's own tasks too.
static int owner_of(const Outline *outline, const StatementInfo *user, int script)
{
    if (outline->first_typed_tasks)
        return 0;
    if (!user->task_name)
        return GPOINTER_TO_INT(g_hash_table_lookup(outline->named, GUINT_TO_POINTER(user->task)));
    const Makers *makers = makers_of(outline, user->task_name);
    bool is_typed = outline->scripted > 0;
    bool follows = !is_typed && script == makers->script;
    bool is_only_one = makers->script == 0 && makers->tasks == 1;
    return !makers->is_unsure && (follows || is_only_one) ? makers->latest : 0;
}

static Part part_for(Outline *outline, uint32_t number, int script)
{
    const StatementInfo *statement = header_statement(outline->header, number);
    const Body *body = header_body(outline->header, statement->body);
    Part part = {.kind = PART_STATEMENT,
                 .pool = statement->pool,
                 .owner = owner_of(outline, statement, script),
                 .script = script,
                 .statement = number};
    if (statement->operation == OPERATION_REMOVE || statement->operation == OPERATION_THEN_RUN)
        part.pool = part.owner                         ? part_at(outline, part.owner)->pool
                    : outline->header->pool_count == 1 ? 0
                                                       : UNKNOWN_POOL;
    if (operation_is_periodic(statement->operation) && body->last_special_run)
        part.counter = identifier_for(outline->identifiers, "", "runs");
    if (statement->operation == OPERATION_INVOKE_ALL)
        part.variable = identifier_for(outline->identifiers,
                                       body->name ? g_quark_to_string(body->name) : "", "task");
    return part;
}

static int add_part(Outline *outline, Part part)
{
    int index = (int)outline->parts->len;
    g_array_append_val(outline->parts, part);
    if (part.statement && !part.first_copy)
        g_array_index(outline->statement_part, int, part.statement) = index;
    return index;
}

static TaskId next_wanted(OutlineBuilder *builder, TaskId from)
{
    for (; builder->next_wanted < builder->wanted->len; builder->next_wanted++) {
        TaskId task = g_array_index(builder->wanted, TaskId, builder->next_wanted);
        if (task >= from)
            return task;
    }
    return G_MAXUINT32;
}

// A task's name becomes a variable where that costs no line, or where a statement asks for it.
static bool keeps_last_task(const Outline *outline, const StatementInfo *statement, GQuark name)
{
    return name && ((statement->copies == 1 && statement->operation != OPERATION_EXECUTE) ||
                    (makers_of(outline, name)->is_wanted && !makers_of(outline, name)->is_unsure));
}

static void add_kept_task(Outline *outline, Part part, const StatementInfo *statement)
{
    GQuark name = header_body(outline->header, statement->body)->name;
    part.variable = name
                        ? identifier_for(outline->identifiers, g_quark_to_string(name), "task")
                        : identifier_numbered(outline->identifiers,
                                              statement->operation == OPERATION_EXECUTE ? 'r' : 'f',
                                              part.first_task);
    int index = add_part(outline, part);
    if (part.first_task)
        g_hash_table_insert(outline->named, GUINT_TO_POINTER(part.first_task),
                            GINT_TO_POINTER(index));
    if (name)
        makers_of(outline, name)->latest = index;
}

static void add_offers(OutlineBuilder *builder, Part part, const StatementInfo *statement)
{
    Outline *outline = builder->outline;
    const Body *body = header_body(outline->header, statement->body);
    bool has_children = body->tasks > 1;
    int kept_last = statement->copies > 0 && keeps_last_task(outline, statement, body->name);
    do {
        TaskId next = builder->next_task;
        TaskId before_wanted = next ? next_wanted(builder, next) - next : G_MAXUINT32;
        int left = statement->copies - part.first_copy;
        bool is_kept = left > 0 && (before_wanted == 0 || left == kept_last);
        part.copies = is_kept        ? 1
                      : has_children ? left - kept_last
                                     : (int)MIN((TaskId)(left - kept_last), before_wanted);
        part.first_task = is_kept || !has_children ? next : 0;
        if (is_kept)
            add_kept_task(outline, part, statement);
        else
            add_part(outline, part);
        builder->next_task = next && !has_children ? next + (TaskId)part.copies : 0;
        part.first_copy += part.copies;
    } while (part.first_copy < statement->copies);
}

static void add_tasks(OutlineBuilder *builder, Part part, const StatementInfo *statement)
{
    Outline *outline = builder->outline;
    if (builder->sole_load)
        part_at(outline, builder->sole_load)->first_task = 0;
    if (part.script)
        builder->next_task = 0;
    if (statement->operation != OPERATION_LOAD && statement->operation != OPERATION_INVOKE_ALL) {
        add_offers(builder, part, statement);
        return;
    }
    if (header_body(outline->header, statement->body)->tasks == 1)
        part.first_task = builder->next_task;
    part.copies = statement->copies;
    int index = add_part(outline, part);
    builder->sole_load = statement->operation == OPERATION_LOAD ? index : 0;
    builder->next_task = 0; // after a rejection, invokeAll() makes no more
}

static bool needs_thread_pool(Operation operation)
{
    return operation == OPERATION_SET || operation == OPERATION_REMOVE ||
           operation == OPERATION_PURGE || operation == OPERATION_PRESTART ||
           operation == OPERATION_PRESTART_ALL;
}

static void note_use(Outline *outline, const StatementInfo *statement, int pool)
{
    Operation operation = statement->operation;
    outline->has_block_policy |= operation == OPERATION_SET &&
                                 statement->setting == SETTING_POLICY &&
                                 statement->value == POLICY_BLOCK;
    if (operation == OPERATION_LOCAL)
        outline->declared_locals |= 1U << statement->local.key;
    if (pool == UNKNOWN_POOL)
        return;
    outline->pools[pool].is_called |= operation && !operation_makes_stage(operation);
    outline->pools[pool].is_tuned |= needs_thread_pool(operation);
    outline->pools[pool].is_printed |= operation == OPERATION_TO_STRING;
}

static void note_actions(Outline *outline, const Body *body, int own_pool)
{
    for (int i = 0; body && i < body->length; i++) {
        const Action *action = &body->actions[i];
        int pool = action->pool == OWN_POOL ? own_pool : action->pool;
        if (action->kind == ACTION_LOCAL)
            outline->declared_locals |= 1U << action->local.key;
        if (pool != UNKNOWN_POOL && (action->child || action->kind == ACTION_SHUTDOWN))
            outline->pools[pool].is_called = true;
        note_actions(outline, action->child, pool);
    }
}

static void add_block(OutlineBuilder *builder, int script, uint32_t starter);

static void add_script(OutlineBuilder *builder, int script)
{
    Outline *outline = builder->outline;
    const GArray *numbers = outline->header->scripts->pdata[script];
    for (guint i = 0; i < numbers->len; i++) {
        uint32_t number = g_array_index(numbers, uint32_t, i);
        const StatementInfo *statement = header_statement(outline->header, number);
        Part part = part_for(outline, number, script);
        note_use(outline, statement, part.pool);
        note_actions(outline, header_body(outline->header, statement->body), part.pool);
        if (statement->operation == OPERATION_START_THREAD)
            add_block(builder, (int)thread_number(statement->thread), number);
        else if (statement->body)
            add_tasks(builder, part, statement);
        else if (statement->operation)
            add_part(outline, part);
        outline->blocks[script].needs_try |=
            script &&
            (statement->purpose == PURPOSE_AWAIT || statement->operation == OPERATION_INVOKE_ALL);
    }
}

static void add_block(OutlineBuilder *builder, int script, uint32_t starter)
{
    Outline *outline = builder->outline;
    outline->blocks[script].opener =
        add_part(outline, (Part){.kind = PART_OPENER, .script = script, .statement = starter});
    add_script(builder, script);
    outline->blocks[script].closer =
        add_part(outline, (Part){.kind = PART_CLOSER, .script = script});
}

static void note_makers(const Outline *outline, const StatementInfo *statement, const Body *body,
                        int script)
{
    if (body->name) {
        Makers *makers = makers_of(outline, body->name);
        makers->is_unsure |= body->number != statement->body ||
                             statement->operation == OPERATION_LOAD ||
                             statement->operation == OPERATION_INVOKE_ALL ||
                             (makers->tasks && makers->script != script);
        makers->tasks = MIN(makers->tasks + statement->copies, TASK_LIMIT);
        makers->script = script;
    }
    for (int i = 0; i < body->length; i++)
        if (body->actions[i].child)
            note_makers(outline, statement, body->actions[i].child, script);
}

// Notes what must be known before the first line is written, and which scripts are started.
static void look_ahead(OutlineBuilder *builder, bool *is_started)
{
    Outline *outline = builder->outline;
    for (guint script = 0; script < outline->header->scripts->len; script++) {
        const GArray *numbers = outline->header->scripts->pdata[script];
        for (guint i = 0; i < numbers->len; i++) {
            const StatementInfo *statement =
                header_statement(outline->header, g_array_index(numbers, uint32_t, i));
            if (statement->task)
                g_array_append_val(builder->wanted, statement->task);
            is_started[thread_number(statement->thread)] = true;
            if (statement->task_name)
                makers_of(outline, statement->task_name)->is_wanted = true;
            if (statement->body)
                note_makers(outline, statement, header_body(outline->header, statement->body),
                            (int)script);
        }
    }
    g_array_sort(builder->wanted, compare_uint32);
}

// A hook holds for the whole run, wherever it stands, so the hooks come first.
static void add_scripts(Outline *outline)
{
    int scripts = (int)outline->header->scripts->len;
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(TaskId));
    g_autofree bool *is_started = g_new0(bool, scripts);
    OutlineBuilder builder = {.outline = outline, .wanted = wanted, .next_task = 1};
    look_ahead(&builder, is_started);
    for (int script = 1, hooks = 0; script < scripts; script++) {
        if (is_started[script])
            continue;
        outline->blocks[script].hook = ++hooks;
        add_block(&builder, script, 0);
    }
    add_script(&builder, 0);
}

// What no script holds, the learner typed.
static void add_typed(Outline *outline, uint32_t from)
{
    for (uint32_t number = from; number <= outline->header->statements->len; number++) {
        const StatementInfo *statement = header_statement(outline->header, number);
        if (!statement->operation || g_array_index(outline->statement_part, int, number) ||
            statement->operation == OPERATION_START_THREAD)
            continue;
        Part typed = part_for(outline, number, 0);
        typed.copies = statement->copies;
        int part = add_part(outline, typed);
        if (statement->body && !outline->first_typed_tasks)
            outline->first_typed_tasks = part;
    }
}

static void name_locals(Outline *outline)
{
    for (int key = 0; key < outline->header->local_count; key++)
        if (!outline->locals[key])
            outline->locals[key] =
                identifier_for(outline->identifiers, outline->header->locals[key].name, "local");
}

static void name_pools(Outline *outline)
{
    for (int i = 0; i < outline->header->pool_count; i++) {
        const PoolSpec *pool = &outline->header->pools[i];
        outline->pools[i].variable = identifier_for(outline->identifiers, pool->label, "pool");
        outline->has_block_policy |= (int)pool->policy.kind == POLICY_BLOCK;
    }
}

Outline *outline_new(const TraceHeader *header)
{
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){.header = header,
                         .parts = g_array_new(FALSE, FALSE, sizeof(Part)),
                         .blocks = g_new0(ThreadBlock, header->scripts->len + 1),
                         .statement_part = g_array_new(FALSE, TRUE, sizeof(int)),
                         .named = g_hash_table_new(NULL, NULL),
                         .makers = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         .identifiers = identifiers_new(JAVA_ON_SCREEN),
                         .pools[0].is_tuned = header->autotune.most};
    name_pools(outline);
    name_locals(outline);
    g_array_set_size(outline->statement_part, header->statements->len + 1);
    add_part(outline, (Part){.kind = PART_POOLS});
    add_part(outline, (Part){.kind = PART_SETUP});
    if (header->scripts->len)
        add_scripts(outline);
    outline->scripted = (int)outline->parts->len;
    add_typed(outline, 1);
    return outline;
}

void outline_free(Outline *outline)
{
    if (!outline)
        return;
    g_array_unref(outline->parts);
    g_free(outline->blocks);
    g_array_unref(outline->statement_part);
    g_hash_table_unref(outline->named);
    g_hash_table_unref(outline->makers);
    identifiers_free(outline->identifiers);
    g_free(outline);
}

void outline_update(Outline *outline)
{
    uint32_t first_new = outline->statement_part->len;
    g_array_set_size(outline->statement_part, outline->header->statements->len + 1);
    name_locals(outline);
    add_typed(outline, first_new);
}

int outline_part_of(const Outline *outline, uint32_t statement, int copy)
{
    const GArray *parts = outline->statement_part;
    int part = statement < parts->len ? g_array_index(parts, int, statement) : 0;
    if (!part)
        return -1;
    for (int end = copy ? outline->scripted : part; end - part > 1;) {
        int middle = (part + end) / 2;
        if (part_at(outline, middle)->statement == statement &&
            part_at(outline, middle)->first_copy <= copy)
            part = middle;
        else
            end = middle;
    }
    return part;
}
