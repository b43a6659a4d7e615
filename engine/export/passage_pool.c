// The lines that build the pools, and what else is declared.
#include "engine/export/passage_writer.h"

#include <string.h>

static bool has_own_factory(const PoolSpec *pool)
{
    return pool->name[0] || pool->daemon || pool->factory_limit != UNBOUNDED;
}

static char *factory_argument(const PassageWriter *writer, const PoolSpec *pool)
{
    g_autofree char *factory = java_factory(JAVA_ON_SCREEN, writer->header->jdk, pool);
    return pool->factory_limit == UNBOUNDED
               ? g_steal_pointer(&factory)
               : g_strdup_printf("failingAfter(%d, %s)", pool->factory_limit, factory);
}

// Further options may have changed what the preset chose.
static bool is_as_preset(const PoolSpec *pool)
{
    if (pool->policy.kind != POLICY_ABORT || pool->core_times_out || pool->logs_hooks ||
        pool->grows_first || pool->keep_alive.kind != DURATION_FIXED)
        return false;
    if (pool_is_scheduled(pool))
        return pool->max == UNBOUNDED && pool->has_jdk_keep_alive && pool->keeps_delayed &&
               !pool->keeps_periodic && !pool->removes_on_cancel;
    if (pool->preset == PRESET_CACHED)
        return pool->core == 0 && pool->max == UNBOUNDED && pool->queue == QUEUE_SYNC &&
               pool->keep_alive.mean == MINUTE;
    return pool->preset && pool->core == pool->max && pool->keep_alive.mean == 0 &&
           pool->queue == QUEUE_LINKED && pool->capacity == UNBOUNDED &&
           (pool->preset == PRESET_FIXED || pool->core == 1);
}

// Those methods return a bare ExecutorService, and the single one hides even its toString().
bool outline_uses_preset(const Outline *outline, int pool)
{
    const PoolSpec *spec = &outline->header->pools[pool];
    const PoolUse *use = &outline->pools[pool];
    return spec->executor == EXECUTOR_THREAD_POOL && is_as_preset(spec) && !use->is_tuned &&
           !(spec->preset == PRESET_SINGLE && use->is_printed);
}

static char *preset_call(const PassageWriter *writer, const PoolSpec *pool)
{
    g_autofree char *factory =
        has_own_factory(pool) ? factory_argument(writer, pool) : g_strdup("");
    if (pool_is_scheduled(pool) || pool->preset == PRESET_FIXED)
        return g_strdup_printf("Executors.new%sThreadPool(%d%s%s)",
                               pool_is_scheduled(pool) ? "Scheduled" : "Fixed", pool->core,
                               *factory ? ", " : "", factory);
    return g_strdup_printf(
        "Executors.%s(%s)",
        pool->preset == PRESET_CACHED ? "newCachedThreadPool" : "newSingleThreadExecutor", factory);
}

// The handler that blocks is set afterwards, once it has been declared.
static char *constructor_call(const PassageWriter *writer, const PoolSpec *pool)
{
    PoolSpec drawn = pool_spec_as_drawn(pool, writer->header->seed);
    g_autofree char *sizes = java_sizes_and_queue(JAVA_ON_SCREEN, &drawn, " ");
    GString *call = g_string_new(NULL);
    g_string_printf(call, "new %s(%s", java_pool_class(pool), sizes);
    g_autofree char *factory = factory_argument(writer, pool);
    g_autofree char *policy = java_policy(JAVA_ON_SCREEN, &pool->policy);
    if (has_own_factory(pool))
        g_string_append_printf(call, ", %s", factory);
    bool blocks = (int)pool->policy.kind == POLICY_BLOCK;
    if (blocks && writer->outline->abridges_block_handler)
        g_string_append(call, ", " ABRIDGED_BLOCK_HANDLER);
    else if (!blocks &&
             (pool->policy.kind != POLICY_ABORT || writer->outline->names_default_policy))
        g_string_append_printf(call, ", %s", policy);
    return g_string_free(g_string_append_c(call, ')'), FALSE);
}

static char *pool_expression(const PassageWriter *writer, int index)
{
    const PoolSpec *pool = &writer->header->pools[index];
    switch (pool->executor) {
    case EXECUTOR_VIRTUAL:
        return g_strdup("Executors.newVirtualThreadPerTaskExecutor()");
    case EXECUTOR_THREAD_PER_TASK:
        return g_strdup("threadPerTask()");
    case EXECUTOR_FORK_JOIN:
        if (pool->is_common)
            return g_strdup("ForkJoinPool.commonPool()");
        return g_strdup_printf(
            "new ForkJoinPool(%d%s)", pool->core,
            pool->async ? ", ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true" : "");
    default:
        return (outline_uses_preset(writer->outline, index) ? preset_call
                                                            : constructor_call)(writer, pool);
    }
}

// Returns the line that throws.
static int write_hook(PassageWriter *writer, const char *signature, const char *printed,
                      bool throws)
{
    writer->depth++;
    passage_write(writer, ROOM_NONE, "public void %s", signature);
    writer->depth++;
    int line = passage_write(writer, ROOM_NONE, "{ System.out.println(%s);%s", printed,
                             throws ? "" : " }");
    if (throws)
        line = passage_write(writer, ROOM_NONE, "  throw new %s(\"" HOOK_FAILURE "\"); }",
                             thrown_name(THROWN_BY_TASK));
    writer->depth -= 2;
    return line;
}

static void write_hooks(PassageWriter *writer, int pool)
{
    write_hook(writer, "beforeExecute(Thread t, Runnable r)", "\"before\"", false);
    writer->passage->hook_throws[pool] =
        write_hook(writer, "afterExecute(Runnable r, Throwable t)", "\"after: \" + t",
                   writer->header->pools[pool].hook_throws);
    write_hook(writer, "terminated()", "\"terminated\"", false);
    passage_write(writer, ROOM_NONE, "};");
}

// Stages go to the common pool without naming it.
void passage_write_pools(PassageWriter *writer)
{
    enum { HEADING_LINES = 4 };
    for (int i = 0; i < writer->header->pool_count; i++) {
        const PoolSpec *pool = &writer->header->pools[i];
        const PoolUse *use = &writer->outline->pools[i];
        if (pool_is_bare_threads(pool) || (pool->is_common && !use->is_called && i > 0))
            continue;
        g_autofree char *expression = pool_expression(writer, i);
        passage_write(writer, ROOM_NONE, "%s = %s%s", use->variable, expression,
                      pool->logs_hooks ? " {" : ";");
        if (!writer->passage->heading || passage_length(writer->passage) <= HEADING_LINES)
            writer->passage->heading = passage_length(writer->passage);
        if (pool->logs_hooks)
            write_hooks(writer, i);
    }
}

static void write_jvm_options(PassageWriter *writer)
{
    enum { KILOBYTE = 1 << 10, MEGABYTE = 1 << 20 };
    int64_t heap = writer->header->memory.heap;
    int64_t unit = heap % MEGABYTE == 0 ? MEGABYTE : heap % KILOBYTE == 0 ? KILOBYTE : 1;
    if (heap)
        passage_write(writer, ROOM_NONE, "// java -Xmx%s%s", number_text(heap / unit).text,
                      unit == MEGABYTE   ? "m"
                      : unit == KILOBYTE ? "k"
                                         : "");
    if (writer->header->cpus)
        passage_write(writer, ROOM_NONE, "// java -XX:ActiveProcessorCount=%d",
                      writer->header->cpus);
}

static void write_block_handler(PassageWriter *writer)
{
    for (const char *const *line = java_block_handler; *line; line++) {
        int written = passage_write(writer, ROOM_NONE, "%s", *line);
        if (strstr(*line, ".put("))
            writer->passage->block_puts = written;
        if (strstr(*line, "throw "))
            writer->passage->block_throws = written;
    }
    writer->passage->lambda_count++;
}

static void write_further_settings(PassageWriter *writer, int index)
{
    const char *variable = writer->outline->pools[index].variable;
    PoolSpec pool = pool_spec_as_drawn(&writer->header->pools[index], writer->header->seed);
    g_auto(GStrv) calls = java_further_settings(JAVA_ON_SCREEN, &pool);
    for (char **call = calls; *call; call++)
        passage_write(writer, ROOM_NONE, "%s.%s;", variable, *call);
    if ((int)pool.policy.kind == POLICY_BLOCK && !writer->outline->abridges_block_handler)
        passage_write(writer, ROOM_NONE, "%s.%s(block);", variable, java_setter(SETTING_POLICY));
}

static void write_locals(PassageWriter *writer)
{
    for (int key = 0; key < writer->header->local_count; key++) {
        bool inherits = writer->header->locals[key].is_inheritable;
        if (inherits || writer->outline->declared_locals >> key & 1)
            passage_write(writer, ROOM_NONE, "ThreadLocal<String> %s = new %sThreadLocal<>();",
                          writer->outline->locals[key], inherits ? "Inheritable" : "");
    }
}

void passage_write_setup(PassageWriter *writer)
{
    const TraceHeader *header = writer->header;
    if (writer->outline->has_block_policy && !writer->outline->abridges_block_handler)
        write_block_handler(writer);
    for (int i = 0; i < header->pool_count; i++)
        write_further_settings(writer, i);
    write_jvm_options(writer);
    if (header->is_open_ended)
        passage_write(writer, ROOM_NONE, "// part of a program that goes on");
    write_locals(writer);
    for (int i = 0; i < header->resource_count; i++) {
        g_autofree char *name = java_semaphore(JAVA_ON_SCREEN, header->resources, i);
        passage_write(writer, ROOM_NONE, "Semaphore %s = new Semaphore(%d, true);", name,
                      header->resources[i].permits);
    }
    if (header->autotune.most) {
        g_autofree char *every = java_time(JAVA_ON_SCREEN, header->autotune.every.mean);
        writer->passage->call = passage_write(writer, ROOM_NONE, "autotune(%s, %d, %d, %s);",
                                              writer->outline->pools[0].variable,
                                              header->autotune.least, header->autotune.most, every);
    }
}
