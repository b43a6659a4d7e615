#include "engine/interpreter/header.h"

#include "engine/interpreter/script.h"

static const Operation operations[STATEMENT_KIND_COUNT] = {
    [STATEMENT_EXECUTE] = OPERATION_EXECUTE,
    [STATEMENT_SUBMIT] = OPERATION_SUBMIT,
    [STATEMENT_BURST] = OPERATION_EXECUTE,
    [STATEMENT_LOAD] = OPERATION_LOAD,
    [STATEMENT_WAIT] = OPERATION_SLEEP,
    [STATEMENT_STATS] = OPERATION_TO_STRING,
    [STATEMENT_SHUTDOWN] = OPERATION_SHUTDOWN,
    [STATEMENT_SHUTDOWN_NOW] = OPERATION_SHUTDOWN_NOW,
    [STATEMENT_AWAIT] = OPERATION_AWAIT,
    [STATEMENT_SET] = OPERATION_SET,
    [STATEMENT_GET] = OPERATION_GET,
    [STATEMENT_CANCEL] = OPERATION_CANCEL,
    [STATEMENT_REMOVE] = OPERATION_REMOVE,
    [STATEMENT_PURGE] = OPERATION_PURGE,
    [STATEMENT_PRESTART] = OPERATION_PRESTART,
    [STATEMENT_PRESTART_ALL] = OPERATION_PRESTART_ALL,
    [STATEMENT_THREAD] = OPERATION_START_THREAD,
    [STATEMENT_EXIT] = OPERATION_EXIT,
    [STATEMENT_DELAY] = OPERATION_SCHEDULE,
    [STATEMENT_AT_FIXED_RATE] = OPERATION_SCHEDULE_AT_RATE,
    [STATEMENT_WITH_FIXED_DELAY] = OPERATION_SCHEDULE_WITH_DELAY,
    [STATEMENT_ASYNC] = OPERATION_RUN_ASYNC,
    [STATEMENT_THEN] = OPERATION_THEN_RUN,
    [STATEMENT_THEN_ASYNC] = OPERATION_THEN_RUN_ASYNC,
    [STATEMENT_INVOKE_ALL] = OPERATION_INVOKE_ALL,
    [STATEMENT_CLOSE] = OPERATION_CLOSE,
    [STATEMENT_STORE] = OPERATION_LOCAL,
    [STATEMENT_READ] = OPERATION_LOCAL,
    [STATEMENT_CLEAR] = OPERATION_LOCAL,
};

static StatementInfo describe(const Scenario *scenario, const Statement *statement)
{
    Purpose purpose = verb_of(statement)->purpose;
    StatementInfo info = {.text = statement->text,
                          .place = statement->place,
                          .purpose = purpose,
                          .copies = purpose == PURPOSE_OFFER ? statement->count : 0,
                          .setting = statement->setting,
                          .value = statement->value,
                          .prefix = statement->prefix,
                          .daemon = statement->prefix && statement->value,
                          .operation = operations[statement->kind],
                          .body = statement->body ? statement->body->number : 0,
                          .pool = statement->pool,
                          .task = statement->task,
                          .task_name = statement->task_name,
                          .local = statement->local,
                          .delay = statement_delay(scenario, statement),
                          .thread = statement->thread,
                          .duration = statement->duration};
    if (purpose == PURPOSE_LOAD) {
        info.lasts = duration_draw(&statement->lasts, scenario->seed,
                                   draw_key(DRAW_GAP, (uint32_t)statement->count, 0));
    } else if (purpose == PURPOSE_SET && statement->setting == SETTING_POLICY) {
        info.value = (int)statement->policy.kind;
        info.duration = statement->policy.period;
    } else if (purpose != PURPOSE_OTHER) {
        info.duration = duration_fixed(statement_duration(scenario, statement));
    }
    return info;
}

void scenario_update_header(const Scenario *scenario, TraceHeader *header)
{
    guint known = header->statements->len;
    g_array_set_size(header->statements, scenario->statements->len);
    for (guint i = known; i < scenario->statements->len; i++)
        g_array_index(header->statements, StatementInfo, i) =
            describe(scenario, scenario->statements->pdata[i]);
    for (guint i = header->bodies->len; i < scenario->bodies->len; i++)
        g_ptr_array_add(header->bodies, scenario->bodies->pdata[i]);
    for (; header->local_count < scenario->local_count; header->local_count++)
        header->locals[header->local_count] = scenario->locals[header->local_count];
    header->has_periodic = scenario->has_periodic;
    header->has_stages = scenario->has_stages;
    header->has_task_names = scenario->has_task_names;
}

static void add_script(TraceHeader *header, const Script *script)
{
    GArray *numbers = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), script->statements->len);
    for (guint i = 0; i < script->statements->len; i++)
        g_array_append_val(numbers, ((const Statement *)script->statements->pdata[i])->number);
    g_ptr_array_add(header->scripts, numbers);
    header->has_exit_hook |= script->is_exit_hook;
}

static Nanos planned_length(const Scenario *scenario, ThreadId thread)
{
    const GPtrArray *statements = scenario_script(scenario, thread)->statements;
    Nanos now = 0, end = 0;
    for (guint i = 0; i < statements->len; i++) {
        const Statement *statement = statements->pdata[i];
        if (statement->kind == STATEMENT_WAIT)
            now = nanos_add(now, statement->duration.mean);
        Nanos lasts = statement_starts_thread(statement, thread)
                          ? planned_length(scenario, statement->thread)
                          : statement->lasts.mean;
        end = MAX(end, nanos_add(now, lasts));
    }
    return end;
}

TraceHeader *scenario_header(const Scenario *scenario)
{
    TraceHeader *header =
        header_new(thread_names_share(&scenario->threads), g_ptr_array_ref(scenario->storage));
    header->source = scenario->source.text;
    header->summary = scenario->source.summary;
    header->seed = scenario->seed;
    header->jdk = scenario->jdk;
    for (; header->pool_count < scenario->pool_count; header->pool_count++)
        header->pools[header->pool_count] = scenario->pools[header->pool_count];
    for (; header->resource_count < scenario->resource_count; header->resource_count++)
        header->resources[header->resource_count] = scenario->resources[header->resource_count];
    header->guards_off = scenario->guards_off;
    header->autotune = scenario->autotune;
    header->cpus = scenario->cpus;
    header->memory = scenario->memory;
    header->planned_length = planned_length(scenario, thread_id(THREAD_SCRIPT, 0));
    header->has_load = scenario->load_count;
    header->is_open_ended = scenario->is_open_ended;
    header->watches_jvm = scenario_watches_jvm(scenario);
    header->first_site = script_first_site(scenario, scenario->scripts->pdata[0]);
    for (guint i = 0; i < scenario->scripts->len; i++)
        add_script(header, scenario->scripts->pdata[i]);
    scenario_update_header(scenario, header);
    return header;
}
