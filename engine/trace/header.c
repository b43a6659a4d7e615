#include "engine/trace/header.h"

TraceHeader *header_new(ThreadNames threads, GPtrArray *storage)
{
    TraceHeader *header = g_atomic_rc_box_new(TraceHeader);
    *header = (TraceHeader){
        .source = "",
        .summary = "",
        .jdk = DEFAULT_JDK,
        .threads = threads,
        .scripts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .statements = g_array_new(FALSE, FALSE, sizeof(StatementInfo)),
        .bodies = g_ptr_array_new(),
        .storage = storage,
    };
    return header;
}

const TraceHeader *header_ref(const TraceHeader *header)
{
    return g_atomic_rc_box_acquire((TraceHeader *)header);
}

static void clear_header(void *box)
{
    TraceHeader *header = box;
    g_clear_pointer(&header->program, java_program_free);
    thread_names_clear(&header->threads);
    g_ptr_array_unref(header->scripts);
    g_array_unref(header->statements);
    g_ptr_array_unref(header->bodies);
    g_ptr_array_unref(header->storage);
}

void header_unref(const TraceHeader *header)
{
    g_atomic_rc_box_release_full((TraceHeader *)header, clear_header);
}

void header_apply_setting(const TraceHeader *header, const Event *event, PoolSpec *pool)
{
    const StatementInfo *statement = header_statement(header, event->statement);
    int64_t value = event->setting.value;
    pool->preset = PRESET_NONE;
    switch (event->setting.which) {
    case SETTING_CORE:
        pool->core = (int)value;
        break;
    case SETTING_MAX:
        pool->max = (int)value;
        break;
    case SETTING_KEEP_ALIVE:
        pool->keep_alive = duration_fixed(value);
        pool->has_jdk_keep_alive = false;
        break;
    case SETTING_CORE_TIMEOUT:
        pool->core_times_out = value;
        break;
    case SETTING_POLICY:
        pool->policy.kind = (PolicyKind)value;
        break;
    default:
        if (statement && statement->prefix)
            pool_spec_set_factory(pool, statement->prefix, statement->daemon);
    }
}
