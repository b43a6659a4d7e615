#include "engine/export/outline.h"

#include "engine/base/order.h"

typedef struct {
    Outline *outline;
    GArray *wanted; // sorted: the tasks that scripts name
    guint next_wanted;
    TaskId next_task; // 0 from where the numbers depend on the schedule
    int sole_load;    // the part of a load after which nothing has made tasks, or 0
} Survey;

static Part *part_at(const Outline *outline, int part)
{
    return &g_array_index(outline->parts, Part, part);
}

static int add_part(Outline *outline, Part part)
{
    int index = (int)outline->parts->len;
    g_array_append_val(outline->parts, part);
    if (part.statement && !part.first_copy)
        g_array_index(outline->statement_part, int, part.statement) = index;
    return index;
}

static TaskId next_wanted(Survey *survey, TaskId from)
{
    for (; survey->next_wanted < survey->wanted->len; survey->next_wanted++) {
        TaskId task = g_array_index(survey->wanted, TaskId, survey->next_wanted);
        if (task >= from)
            return task;
    }
    return G_MAXUINT32;
}

static void add_offers(Survey *survey, Part part, const StatementInfo *statement)
{
    Outline *outline = survey->outline;
    bool has_children = header_body(outline->header, statement->body)->tasks > 1;
    do {
        TaskId next = survey->next_task;
        TaskId before_wanted = next ? next_wanted(survey, next) - next : G_MAXUINT32;
        int left = statement->copies - part.first_copy;
        part.is_named = before_wanted == 0 && left > 0;
        part.copies = part.is_named  ? 1
                      : has_children ? left
                                     : (int)MIN((TaskId)left, before_wanted);
        part.first_task = part.is_named || !has_children ? next : 0;
        int index = add_part(outline, part);
        if (part.is_named)
            g_hash_table_insert(outline->named, GUINT_TO_POINTER(next), GINT_TO_POINTER(index));
        survey->next_task = next && !has_children ? next + (TaskId)part.copies : 0;
        part.first_copy += part.copies;
    } while (part.first_copy < statement->copies);
}

static void add_tasks(Survey *survey, Part part, const StatementInfo *statement)
{
    Outline *outline = survey->outline;
    if (survey->sole_load)
        part_at(outline, survey->sole_load)->first_task = 0;
    if (part.script)
        survey->next_task = 0;
    if (statement->operation != OPERATION_LOAD) {
        add_offers(survey, part, statement);
        return;
    }
    if (header_body(outline->header, statement->body)->tasks == 1)
        part.first_task = survey->next_task;
    survey->sole_load = add_part(outline, part);
    survey->next_task = 0;
}

static void add_block(Survey *survey, int script, uint32_t starter);

static void add_script(Survey *survey, int script)
{
    Outline *outline = survey->outline;
    const GArray *numbers = outline->header->scripts->pdata[script];
    for (guint i = 0; i < numbers->len; i++) {
        uint32_t number = g_array_index(numbers, uint32_t, i);
        const StatementInfo *statement = header_statement(outline->header, number);
        Part part = {.kind = PART_STATEMENT, .script = script, .statement = number};
        if (statement->operation == OPERATION_START_THREAD)
            add_block(survey, (int)thread_number(statement->thread), number);
        else if (statement->body)
            add_tasks(survey, part, statement);
        else if (statement->operation)
            add_part(outline, part);
        outline->blocks[script].needs_try |= script && statement->purpose == PURPOSE_AWAIT;
    }
}

static void add_block(Survey *survey, int script, uint32_t starter)
{
    Outline *outline = survey->outline;
    outline->blocks[script].opener =
        add_part(outline, (Part){.kind = PART_OPENER, .script = script, .statement = starter});
    add_script(survey, script);
    outline->blocks[script].closer =
        add_part(outline, (Part){.kind = PART_CLOSER, .script = script});
}

static bool needs_thread_pool(Operation operation)
{
    return operation == OPERATION_SET || operation == OPERATION_REMOVE ||
           operation == OPERATION_PURGE || operation == OPERATION_PRESTART ||
           operation == OPERATION_PRESTART_ALL;
}

// Notes what must be known before the first line is written, and which scripts are started.
static void look_ahead(Survey *survey, bool *is_started)
{
    Outline *outline = survey->outline;
    for (guint script = 0; script < outline->header->scripts->len; script++) {
        const GArray *numbers = outline->header->scripts->pdata[script];
        for (guint i = 0; i < numbers->len; i++) {
            const StatementInfo *statement =
                header_statement(outline->header, g_array_index(numbers, uint32_t, i));
            if (statement->task)
                g_array_append_val(survey->wanted, statement->task);
            is_started[thread_number(statement->thread)] = true;
            outline->tunes_pool |= needs_thread_pool(statement->operation);
            outline->prints_pool |= statement->operation == OPERATION_TO_STRING;
        }
    }
    g_array_sort(survey->wanted, compare_uint32);
}

// A hook holds for the whole run, wherever it stands, so the hooks come first.
static void add_scripts(Outline *outline)
{
    int scripts = (int)outline->header->scripts->len;
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(TaskId));
    g_autofree bool *is_started = g_new0(bool, scripts);
    Survey survey = {.outline = outline, .wanted = wanted, .next_task = 1};
    look_ahead(&survey, is_started);
    for (int script = 1, hooks = 0; script < scripts; script++) {
        if (is_started[script])
            continue;
        outline->blocks[script].hook = ++hooks;
        add_block(&survey, script, 0);
    }
    add_script(&survey, 0);
}

// What no script holds, the learner typed.
static void add_typed(Outline *outline, uint32_t from)
{
    for (uint32_t number = from; number <= outline->header->statements->len; number++) {
        const StatementInfo *statement = header_statement(outline->header, number);
        if (!statement->operation || g_array_index(outline->statement_part, int, number) ||
            statement->operation == OPERATION_START_THREAD)
            continue;
        int part = add_part(
            outline,
            (Part){.kind = PART_STATEMENT, .statement = number, .copies = statement->copies});
        if (statement->body && !outline->first_typed_tasks)
            outline->first_typed_tasks = part;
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
                         .tunes_pool = header->autotune.most};
    g_array_set_size(outline->statement_part, header->statements->len + 1);
    add_part(outline, (Part){.kind = PART_POOL});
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
    g_free(outline);
}

void outline_update(Outline *outline)
{
    uint32_t first_new = outline->statement_part->len;
    g_array_set_size(outline->statement_part, outline->header->statements->len + 1);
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

const Part *outline_variable(const Outline *outline, int user)
{
    TaskId task = header_statement(outline->header, part_at(outline, user)->statement)->task;
    int owner = GPOINTER_TO_INT(g_hash_table_lookup(outline->named, GUINT_TO_POINTER(task)));
    // The learner's numbers are those on screen, which count the learner's own tasks too.
    bool counts_alike = !outline->first_typed_tasks || user < outline->first_typed_tasks;
    return owner && owner < user && counts_alike ? part_at(outline, owner) : NULL;
}
