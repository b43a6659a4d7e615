#include "engine/export/code.h"

char *java_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree gunichar2 *units = g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
    GString *literal = g_string_new("\"");
    for (const gunichar2 *unit = units; *unit; unit++) {
        // javac reads \u escapes before it finds a literal's end, so ASCII never gets one.
        if (*unit == '"' || *unit == '\\')
            g_string_append_printf(literal, "\\%c", *unit);
        else if (*unit < ' ')
            g_string_append_printf(literal, "\\%03o", *unit);
        else if (*unit > '~')
            g_string_append_printf(literal, "\\u%04x", *unit);
        else
            g_string_append_c(literal, (char)*unit);
    }
    return g_string_free(g_string_append_c(literal, '"'), FALSE);
}

char *java_size(int size)
{
    return size == UNBOUNDED ? g_strdup("Integer.MAX_VALUE") : g_strdup_printf("%d", size);
}

char *java_time(Nanos duration)
{
    static const struct {
        Nanos length;
        const char *name;
    } units[] = {{SECOND, "SECONDS"},
                 {MILLISECOND, "MILLISECONDS"},
                 {MICROSECOND, "MICROSECONDS"},
                 {1, "NANOSECONDS"}};
    int unit = 0;
    while (duration % units[unit].length != 0)
        unit++;
    int64_t count = duration / units[unit].length;
    return g_strdup_printf("%" G_GINT64_FORMAT "%s, TimeUnit.%s", count,
                           count > INT32_MAX ? "L" : "", units[unit].name);
}

char *java_queue(const PoolSpec *pool)
{
    g_autofree char *capacity = java_size(pool->capacity);
    if (pool->grows_first)
        return g_strdup_printf("new GrowFirstQueue(%s)", capacity);
    if (pool->queue == QUEUE_SYNC)
        return g_strdup("new SynchronousQueue<>()");
    if (pool->queue == QUEUE_ARRAY)
        return g_strdup_printf("new ArrayBlockingQueue<>(%s)", capacity);
    return g_strdup_printf("new LinkedBlockingQueue<>(%s)",
                           pool->capacity == UNBOUNDED ? "" : capacity);
}

char *java_factory(const PoolSpec *pool)
{
    if (!pool->name[0] && !pool->daemon)
        return g_strdup("Executors.defaultThreadFactory()");
    GString *factory = g_string_new("Thread.ofPlatform()");
    if (pool->name[0]) {
        g_autofree char *prefix = java_string(pool->name);
        g_string_append_printf(factory, ".name(%s, 1)", prefix);
    }
    g_string_append(factory, pool->daemon ? ".daemon().factory()" : ".factory()");
    return g_string_free(factory, FALSE);
}

char *java_policy(const PolicySpec *policy)
{
    const PolicyType *type = &policy_types[policy->kind];
    g_autofree char *period = type->takes_period ? java_time(policy->period.mean) : NULL;
    return g_strdup_printf("new %s%s(%s)",
                           policy->kind >= POLICY_CUSTOM ? "" : "ThreadPoolExecutor.",
                           type->java_class, period ? period : "");
}

static char *setter_argument(Setting setting, const PoolSpec *pool)
{
    switch (setting) {
    case SETTING_CORE:
        return java_size(pool->core);
    case SETTING_MAX:
        return java_size(pool->max);
    case SETTING_KEEP_ALIVE:
        return java_time(pool->keep_alive.mean);
    case SETTING_CORE_TIMEOUT:
        return g_strdup(pool->core_times_out ? "true" : "false");
    case SETTING_FACTORY:
        return java_factory(pool);
    default:
        return java_policy(&pool->policy);
    }
}

char *java_setter_call(Setting setting, const PoolSpec *pool)
{
    static const char *const setters[] = {[SETTING_CORE] = "setCorePoolSize",
                                          [SETTING_MAX] = "setMaximumPoolSize",
                                          [SETTING_KEEP_ALIVE] = "setKeepAliveTime",
                                          [SETTING_CORE_TIMEOUT] = "allowCoreThreadTimeOut",
                                          [SETTING_POLICY] = "setRejectedExecutionHandler",
                                          [SETTING_FACTORY] = "setThreadFactory"};
    g_autofree char *argument = setter_argument(setting, pool);
    return g_strdup_printf("pool.%s(%s)", setters[setting], argument);
}

int java_setter_order(const PoolSpec *from, const PoolSpec *to, Setting order[SETTING_COUNT])
{
    // At every moment core <= max, and core threads time out only with a keep-alive above 0. The
    // factory goes first, since a larger core may start threads.
    bool grows = to->max > from->max;
    const Setting safe[SETTING_COUNT] = {
        SETTING_FACTORY,
        grows ? SETTING_MAX : SETTING_CORE,
        grows ? SETTING_CORE : SETTING_MAX,
        to->core_times_out ? SETTING_KEEP_ALIVE : SETTING_CORE_TIMEOUT,
        to->core_times_out ? SETTING_CORE_TIMEOUT : SETTING_KEEP_ALIVE,
        SETTING_POLICY,
    };
    int count = 0;
    for (int i = 0; i < SETTING_COUNT; i++) {
        g_autofree char *before = setter_argument(safe[i], from);
        g_autofree char *after = setter_argument(safe[i], to);
        if (!g_str_equal(before, after))
            order[count++] = safe[i];
    }
    return count;
}

char *java_setters(const PoolSpec *from, const PoolSpec *to)
{
    Setting order[SETTING_COUNT];
    int count = java_setter_order(from, to, order);
    GString *calls = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *call = java_setter_call(order[i], to);
        g_string_append_printf(calls, "%s;\n", call);
    }
    return g_string_free(calls, FALSE);
}

char *java_constructor(const PoolSpec *pool)
{
    g_autofree char *core = java_size(pool->core);
    g_autofree char *max = java_size(pool->max);
    g_autofree char *keep_alive = java_time(pool->keep_alive.mean);
    g_autofree char *queue = java_queue(pool);
    g_autofree char *factory = java_factory(pool);
    g_autofree char *policy = java_policy(&pool->policy);
    return g_strdup_printf("var pool = new ThreadPoolExecutor(\n"
                           "    %s, %s, %s,\n    %s,\n    %s,\n    %s);\n%s",
                           core, max, keep_alive, queue, factory, policy,
                           pool->core_times_out ? "pool.allowCoreThreadTimeOut(true);\n" : "");
}
