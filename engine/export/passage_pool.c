// The lines that build the pool, and what else is declared.
#include "engine/export/passage_writer.h"

static bool has_own_factory(const PoolSpec *pool)
{
    return pool->name[0] || pool->daemon || pool->factory_limit != UNBOUNDED;
}

static char *factory_argument(const PoolSpec *pool)
{
    g_autofree char *factory = java_factory_in(JAVA_ON_SCREEN, pool);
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
    if (pool->preset == PRESET_CACHED)
        return pool->core == 0 && pool->max == UNBOUNDED && pool->queue == QUEUE_SYNC &&
               pool->keep_alive.mean == MINUTE;
    return pool->preset && pool->core == pool->max && pool->keep_alive.mean == 0 &&
           pool->queue == QUEUE_LINKED && pool->capacity == UNBOUNDED &&
           (pool->preset == PRESET_FIXED || pool->core == 1);
}

// Those methods return a bare ExecutorService, and the single one hides even its toString().
bool outline_uses_preset(const Outline *outline)
{
    const PoolSpec *pool = &outline->header->pools[0];
    return pool->executor == EXECUTOR_THREAD_POOL && is_as_preset(pool) && !outline->tunes_pool &&
           !(pool->preset == PRESET_SINGLE && outline->prints_pool);
}

static void write_preset(PassageWriter *writer, const PoolSpec *pool)
{
    g_autofree char *factory = has_own_factory(pool) ? factory_argument(pool) : g_strdup("");
    if (pool->preset == PRESET_FIXED)
        passage_write(writer, ROOM_NONE, "pool = Executors.newFixedThreadPool(%d%s%s);", pool->core,
                      *factory ? ", " : "", factory);
    else
        passage_write(writer, ROOM_NONE, "pool = Executors.%s(%s);",
                      pool->preset == PRESET_CACHED ? "newCachedThreadPool"
                                                    : "newSingleThreadExecutor",
                      factory);
}

static void write_constructor(PassageWriter *writer, const PoolSpec *pool)
{
    g_autofree char *core = java_size(pool->core);
    g_autofree char *max = java_size(pool->max);
    g_autofree char *keep_alive =
        java_time_in(JAVA_ON_SCREEN, pool_spec_keep_alive(pool, writer->header->seed));
    g_autofree char *queue = java_queue(pool);
    g_autofree char *factory = has_own_factory(pool) ? factory_argument(pool) : NULL;
    g_autofree char *policy =
        pool->policy.kind == POLICY_ABORT ? NULL : java_policy_in(JAVA_ON_SCREEN, &pool->policy);
    g_autofree char *rest =
        g_strjoin(", ", queue, factory ? factory : policy, factory ? policy : NULL, NULL);
    passage_write(writer, ROOM_NONE, "pool = new ThreadPoolExecutor(%s, %s, %s, %s)%s", core, max,
                  keep_alive, rest, pool->logs_hooks ? " {" : ";");
}

static void write_hook(PassageWriter *writer, const char *signature, const char *printed)
{
    writer->depth++;
    passage_write(writer, ROOM_NONE, "public void %s", signature);
    writer->depth++;
    passage_write(writer, ROOM_NONE, "{ System.out.println(%s); }", printed);
    writer->depth -= 2;
}

void passage_write_pool(PassageWriter *writer)
{
    const PoolSpec *pool = &writer->header->pools[0];
    if (pool->executor == EXECUTOR_VIRTUAL)
        passage_write(writer, ROOM_NONE, "pool = Executors.newVirtualThreadPerTaskExecutor();");
    else if (pool->executor == EXECUTOR_FORK_JOIN)
        passage_write(writer, ROOM_NONE, "pool = new ForkJoinPool(%d%s);", pool->core,
                      pool->async ? ", ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true"
                                  : "");
    else if (outline_uses_preset(writer->outline))
        write_preset(writer, pool);
    else
        write_constructor(writer, pool);
    writer->passage->heading = passage_length(writer->passage);
    if (!pool->logs_hooks)
        return;
    write_hook(writer, "beforeExecute(Thread t, Runnable r)", "\"before\"");
    write_hook(writer, "afterExecute(Runnable r, Throwable t)", "\"after: \" + t");
    write_hook(writer, "terminated()", "\"terminated\"");
    passage_write(writer, ROOM_NONE, "};");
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

void passage_write_setup(PassageWriter *writer)
{
    const TraceHeader *header = writer->header;
    if (header->pools[0].core_times_out) {
        g_autofree char *call =
            java_setter_call_in(JAVA_ON_SCREEN, SETTING_CORE_TIMEOUT, &header->pools[0]);
        passage_write(writer, ROOM_NONE, "%s;", call);
    }
    write_jvm_options(writer);
    for (int i = 0; i < header->resource_count; i++) {
        g_autofree char *name = java_semaphore_in(JAVA_ON_SCREEN, header->resources, i);
        passage_write(writer, ROOM_NONE, "Semaphore %s = new Semaphore(%d, true);", name,
                      header->resources[i].permits);
    }
    if (header->autotune.most) {
        g_autofree char *every = java_time_in(JAVA_ON_SCREEN, header->autotune.every.mean);
        writer->passage->call = passage_write(writer, ROOM_NONE, "autotune(pool, %d, %d, %s);",
                                              header->autotune.least, header->autotune.most, every);
    }
}
