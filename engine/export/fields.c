#include "engine/export/fields.h"

const char *pool_kind_need(const PoolSpec *pool)
{
    static const char *const names[] = {[EXECUTOR_THREAD_POOL] = "thread-pool",
                                        [EXECUTOR_FORK_JOIN] = "forkjoin",
                                        [EXECUTOR_VIRTUAL] = "virtual",
                                        [EXECUTOR_THREAD_PER_TASK] = "per-task"};
    return names[pool->executor];
}

char *writer_factory(Writer *writer, PoolId pool, const PoolSpec *settings)
{
    g_autofree char *name = java_string(JAVA_IN_FILE, pool_label(&writer->scenario->pools[pool]));
    g_autofree char *factory = java_factory(JAVA_IN_FILE, JDK_8, settings);
    if (*settings->name)
        writer_need(writer, "named");
    if (settings->daemon)
        writer_need(writer, "daemon");
    return g_strdup_printf("watched(%s, %s)", name, factory);
}

char *writer_policy(Writer *writer, const PolicySpec *policy)
{
    g_autofree char *handler = java_policy(JAVA_IN_FILE, policy);
    writer_need(writer, policy_name(policy->kind));
    return g_strdup_printf("watched(%s)", handler);
}

// The real common pool's size depends on the machine, and its workers could not be watched.
static void write_fork_join_pool(Writer *writer, const PoolSpec *pool, const char *variable)
{
    writer_line(writer, "static final ForkJoinPool %s = new ForkJoinPool(", variable);
    writer_line(writer, "        %d, Scenario::watchedWorker, null, %s)%s", pool->core,
                pool->async ? "true" : "false", pool->is_common ? " {" : ";");
    if (!pool->is_common)
        return;
    writer_line(writer, "    // It stands for the common pool, which nothing shuts down.");
    writer_line(writer, "    public void shutdown() { }");
    writer_line(writer, "    public List<Runnable> shutdownNow() { return new ArrayList<>(); }");
    writer_line(writer, "};");
}

static void write_virtual_executor(Writer *writer, const PoolSpec *pool, const char *variable)
{
    writer_line(
        writer,
        "static { System.setProperty(\"jdk.virtualThreadScheduler.parallelism\", \"%d\"); }",
        pool->core);
    writer_line(writer,
                "static final ExecutorService %s = Executors.newVirtualThreadPerTaskExecutor();",
                variable);
}

static void write_hooks(Writer *writer, const PoolSpec *pool)
{
    writer_need(writer, "hooks");
    if (pool->hook_throws)
        writer_need(writer, "throwing-hook");
    writer_line(writer, "protected void beforeExecute(Thread t, Runnable r) "
                        "{ hook(\"beforeExecute\", r, null); }");
    writer_line(writer,
                "protected void afterExecute(Runnable r, Throwable t) "
                "{ hook(\"afterExecute\", r, t);%s }",
                pool->hook_throws ? " fail(\"hook\");" : "");
    writer_line(writer, "protected void terminated() { hook(\"terminated\", null, null); }");
}

static void write_thread_pool(Writer *writer, PoolId id)
{
    const PoolSpec *pool = &writer->scenario->pools[id];
    const char *class = java_pool_class(pool);
    PoolSpec drawn = pool_spec_as_drawn(pool, writer->scenario->seed);
    g_autofree char *sizes = java_sizes_and_queue(JAVA_IN_FILE, &drawn, " ");
    g_autofree char *factory = writer_factory(writer, id, pool);
    g_autofree char *policy = writer_policy(writer, &pool->policy);
    bool has_body = pool->logs_hooks || pool_is_scheduled(pool);
    writer_line(writer, "static final %s %s = new %s(", class, writer->pools[id], class);
    writer_line(writer, "        %s,", sizes);
    writer_line(writer, "        %s,", factory);
    writer_line(writer, "        %s)%s", policy, has_body ? " {" : ";");
    if (pool->grows_first)
        writer_need(writer, "eager");
    writer->depth++;
    if (pool_is_scheduled(pool)) {
        writer_need(writer, "scheduled");
        writer_line(writer, "protected <V> RunnableScheduledFuture<V> decorateTask(Runnable r, "
                            "RunnableScheduledFuture<V> f) { return wrapped(r, f); }");
    }
    if (pool->logs_hooks)
        write_hooks(writer, pool);
    writer->depth--;
    if (has_body)
        writer_line(writer, "};");
}

static void write_pool(Writer *writer, PoolId id)
{
    const PoolSpec *pool = &writer->scenario->pools[id];
    if (pool->executor == EXECUTOR_THREAD_POOL)
        write_thread_pool(writer, id);
    else if (pool->executor == EXECUTOR_FORK_JOIN)
        write_fork_join_pool(writer, pool, writer->pools[id]);
    else if (pool->executor == EXECUTOR_VIRTUAL)
        write_virtual_executor(writer, pool, writer->pools[id]);
    else
        writer_line(writer, "static final ExecutorService %s = new ThreadPerTask();",
                    writer->pools[id]);
}

void writer_fields(Writer *writer)
{
    const Scenario *scenario = writer->scenario;
    for (int i = 0; i < scenario->pool_count; i++)
        write_pool(writer, (PoolId)i);
    for (int i = 0; i < scenario->resource_count; i++) {
        g_autofree char *name = java_semaphore(JAVA_IN_FILE, scenario->resources, i);
        writer_line(writer, "static final Semaphore %s = new Semaphore(%d, true);", name,
                    scenario->resources[i].permits);
    }
    for (int key = 0; key < scenario->local_count; key++)
        writer_line(writer, "static final ThreadLocal<String> %s = new %sThreadLocal<>();",
                    writer->locals[key], scenario->locals[key].is_inheritable ? "Inheritable" : "");
    if (writer_needs(writer, "computeOnProcessor"))
        writer_line(writer, "static final Semaphore processors = new Semaphore(%d, true);",
                    scenario->cpus);
    if (writer_needs(writer, "random"))
        writer_line(writer, "static final long SEED = %" G_GINT64_FORMAT "L;",
                    (gint64)scenario->seed);
    if (writer_needs(writer, "horizon"))
        writer_line(writer, "static final long HORIZON_MS = %s, LATENESS_MS = %s;",
                    java_number(JAVA_IN_FILE, writer->horizon / MILLISECOND).text,
                    java_number(JAVA_IN_FILE, writer->lateness / MILLISECOND).text);
}

static void set_pool_up(Writer *writer, PoolId id)
{
    PoolSpec pool = pool_spec_as_drawn(&writer->scenario->pools[id], writer->scenario->seed);
    const char *variable = writer->pools[id];
    g_autofree char *name = java_string(JAVA_IN_FILE, pool_label(&pool));
    writer_line(writer, "watch(%s, %s);", name, variable);
    if (pool.factory_limit != UNBOUNDED) {
        writer_need(writer, "factory-limit");
        writer_line(writer, "watching(%s).factoryLimit = %d;", variable, pool.factory_limit);
    }
    if (pool.startup.mean > 0) {
        g_autofree char *startup = writer_duration(writer, pool.startup.mean);
        writer_need(writer, "startup");
        writer_line(writer, "watching(%s).startup = %s;", variable, startup);
    }
    g_auto(GStrv) calls = java_further_settings(JAVA_IN_FILE, &pool);
    for (char **call = calls; *call; call++)
        writer_line(writer, "%s.%s;", variable, *call);
}

void writer_setup(Writer *writer)
{
    const AutotuneSpec *autotune = &writer->scenario->autotune;
    for (int i = 0; i < writer->scenario->pool_count; i++)
        set_pool_up(writer, (PoolId)i);
    writer_line(writer, "begin(args);");
    if (autotune->most) {
        g_autofree char *every = java_time(JAVA_IN_FILE, autotune->every.mean);
        writer_line(writer, "autotune(%s, %d, %d, %s);", writer->pools[0], autotune->least,
                    autotune->most, every);
    }
}
