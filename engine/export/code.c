#include "engine/export/code.h"

#include <string.h>

void java_append_escaped(GString *literal, gunichar letter)
{
    g_autofree gunichar2 *units = g_ucs4_to_utf16(&letter, 1, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; *unit; unit++)
        g_string_append_printf(literal, "\\u%04x", *unit);
}

char *java_string(JavaStyle style, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *literal = g_string_new("\"");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        // javac reads \u escapes before it finds a literal's end, so ASCII never gets one.
        if (letter == '"' || letter == '\\')
            g_string_append_printf(literal, "\\%c", letter);
        else if (letter < ' ')
            g_string_append_printf(literal, "\\%03o", letter);
        else if (letter <= '~' || (style == JAVA_ON_SCREEN && g_unichar_isalnum(letter)))
            g_string_append_unichar(literal, letter);
        else
            java_append_escaped(literal, letter);
    }
    return g_string_free(g_string_append_c(literal, '"'), FALSE);
}

const char *java_failure_message(const Action *action)
{
    return action && action->message ? g_quark_to_string(action->message) : "boom";
}

// Puts an underscore between the thousands of the whole part.
static ShortText grouped(ShortText number)
{
    enum { GROUP = 3 };
    char *digits = number.text + (number.text[0] == '-');
    for (char *at = digits + strcspn(digits, "."); at - digits > GROUP;) {
        at -= GROUP;
        memmove(at + 1, at, strlen(at) + 1);
        *at = '_';
    }
    return number;
}

ShortText java_number(JavaStyle style, int64_t number)
{
    ShortText text = style == JAVA_ON_SCREEN ? grouped(number_text(number)) : number_text(number);
    g_strlcat(text.text, number > INT32_MAX ? "L" : "", sizeof text.text);
    return text;
}

ShortText java_milliseconds(JavaStyle style, Nanos length)
{
    if (style == JAVA_ON_SCREEN && length % MILLISECOND == 0)
        return java_number(style, length / MILLISECOND);
    ShortText text = nanos_in_unit(length, MILLISECOND);
    g_strlcat(text.text, length / MILLISECOND > INT32_MAX ? "d" : "", sizeof text.text);
    return text;
}

const char *java_draw_method(DurationKind kind)
{
    static const char *const names[] = {
        [DURATION_EXP] = "exp", [DURATION_UNIFORM] = "uniform", [DURATION_LOGNORMAL] = "lognormal"};
    return names[kind];
}

char *java_draw(JavaStyle style, const Duration *duration)
{
    const char *method = java_draw_method(duration->kind);
    Nanos first = duration->mean - duration->spread / 2;
    ShortText from = java_milliseconds(style, first);
    ShortText second = java_milliseconds(style, first + duration->spread);
    if (duration->kind == DURATION_EXP)
        return g_strdup_printf("%s(%s)", method, from.text);
    if (duration->kind == DURATION_LOGNORMAL)
        g_ascii_formatd(second.text, sizeof second.text, "%.9g", duration->sigma);
    return g_strdup_printf("%s(%s, %s)", method, from.text, second.text);
}

// The ending keeps a user's name apart from Java's words and from ours.
char *java_semaphore(JavaStyle style, const ResourceSpec *resources, int index)
{
    const char *name = resources[index].name;
    bool is_identifier = *name && !g_ascii_isdigit(*name);
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        is_identifier &= g_ascii_isalnum(*at) || *at == '_' ||
                         (style == JAVA_ON_SCREEN && g_unichar_isalpha(g_utf8_get_char(at)));
    return is_identifier ? g_strdup_printf("%sPermits", name)
                         : g_strdup_printf("permits%d", index + 1);
}

char *java_size(int size)
{
    return size == UNBOUNDED ? g_strdup("Integer.MAX_VALUE") : g_strdup_printf("%d", size);
}

typedef struct {
    Nanos length;
    const char *name;
} Unit;

// The largest that measures both.
static const Unit *unit_of(Nanos one, Nanos other)
{
    static const Unit units[] = {{SECOND, "SECONDS"},
                                 {MILLISECOND, "MILLISECONDS"},
                                 {MICROSECOND, "MICROSECONDS"},
                                 {1, "NANOSECONDS"}};
    const Unit *unit = units;
    while (one % unit->length != 0 || other % unit->length != 0)
        unit++;
    return unit;
}

static char *time_in_unit(JavaStyle style, Nanos duration, const Unit *unit)
{
    return g_strdup_printf("%s, %s%s", java_number(style, duration / unit->length).text,
                           style == JAVA_ON_SCREEN ? "" : "TimeUnit.", unit->name);
}

char *java_time(JavaStyle style, Nanos duration)
{
    return time_in_unit(style, duration, unit_of(duration, duration));
}

const char *java_pool_class(const PoolSpec *pool)
{
    return pool_is_scheduled(pool) ? "ScheduledThreadPoolExecutor" : "ThreadPoolExecutor";
}

static char *java_queue(const PoolSpec *pool)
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

char *java_sizes_and_queue(JavaStyle style, const PoolSpec *pool, const char *gap)
{
    if (pool_is_scheduled(pool))
        return java_size(pool->core);
    g_autofree char *core = java_size(pool->core);
    g_autofree char *max = java_size(pool->max);
    g_autofree char *keep_alive = java_time(style, pool->keep_alive.mean);
    g_autofree char *queue = java_queue(pool);
    return g_strdup_printf("%s, %s, %s,%s%s", core, max, keep_alive, gap, queue);
}

char *java_factory(JavaStyle style, Jdk jdk, const PoolSpec *pool)
{
    if (!*pool->name && !pool->daemon)
        return g_strdup("Executors.defaultThreadFactory()");
    if (!*pool->name)
        return g_strdup(jdk >= JDK_21 ? "Thread.ofPlatform().daemon().factory()"
                                      : "daemon(Thread::new)");
    g_autofree char *prefix = java_string(style, pool->name);
    if (jdk < JDK_21)
        return g_strdup_printf(pool->daemon ? "daemon(named(%s))" : "named(%s)", prefix);
    return g_strdup_printf("Thread.ofPlatform().name(%s, 1).daemon(%s).factory()", prefix,
                           pool->daemon ? "true" : "false");
}

char *java_policy(JavaStyle style, const PolicySpec *policy)
{
    const PolicyType *type = &policy_types[policy->kind];
    g_autofree char *period = type->takes_period ? java_time(style, policy->period.mean) : NULL;
    return g_strdup_printf("new %s%s(%s)",
                           policy->kind >= POLICY_CUSTOM ? "" : "ThreadPoolExecutor.",
                           type->java_class, period ? period : "");
}

char *java_setter_argument(JavaStyle style, Jdk jdk, Setting setting, const PoolSpec *pool)
{
    switch (setting) {
    case SETTING_CORE:
        return java_size(pool->core);
    case SETTING_MAX:
        return java_size(pool->max);
    case SETTING_KEEP_ALIVE:
        return java_time(style, pool->keep_alive.mean);
    case SETTING_CORE_TIMEOUT:
        return g_strdup(pool->core_times_out ? "true" : "false");
    case SETTING_FACTORY:
        return java_factory(style, jdk, pool);
    default:
        return java_policy(style, &pool->policy);
    }
}

const char *java_setter(Setting setting)
{
    static const char *const setters[] = {[SETTING_CORE] = "setCorePoolSize",
                                          [SETTING_MAX] = "setMaximumPoolSize",
                                          [SETTING_KEEP_ALIVE] = "setKeepAliveTime",
                                          [SETTING_CORE_TIMEOUT] = "allowCoreThreadTimeOut",
                                          [SETTING_POLICY] = "setRejectedExecutionHandler",
                                          [SETTING_FACTORY] = "setThreadFactory"};
    return setters[setting];
}

const char *const java_block_handler[] = {"RejectedExecutionHandler block = (r, p) -> {",
                                          "    try { p.getQueue().put(r); }",
                                          "    catch (InterruptedException e) {",
                                          "        throw new RejectedExecutionException();",
                                          "    }",
                                          "};",
                                          NULL};

static void add_setter(GStrvBuilder *calls, JavaStyle style, Setting setting, const PoolSpec *pool)
{
    g_autofree char *argument = java_setter_argument(style, DEFAULT_JDK, setting, pool);
    g_autofree char *call = g_strdup_printf("%s(%s)", java_setter(setting), argument);
    g_strv_builder_add(calls, call);
}

GStrv java_further_settings(JavaStyle style, const PoolSpec *pool)
{
    g_autoptr(GStrvBuilder) calls = g_strv_builder_new();
    if (pool_is_scheduled(pool)) {
        if (pool->max != UNBOUNDED)
            add_setter(calls, style, SETTING_MAX, pool);
        if (!pool->has_jdk_keep_alive)
            add_setter(calls, style, SETTING_KEEP_ALIVE, pool);
        if (!pool->keeps_delayed)
            g_strv_builder_add(calls, "setExecuteExistingDelayedTasksAfterShutdownPolicy(false)");
        if (pool->keeps_periodic)
            g_strv_builder_add(calls, "setContinueExistingPeriodicTasksAfterShutdownPolicy(true)");
        if (pool->removes_on_cancel)
            g_strv_builder_add(calls, "setRemoveOnCancelPolicy(true)");
    }
    if (pool->core_times_out)
        add_setter(calls, style, SETTING_CORE_TIMEOUT, pool);
    return g_strv_builder_end(calls);
}

const char *java_schedule_method(Repeat repeat)
{
    static const char *const methods[] = {[REPEAT_NEVER] = "schedule",
                                          [REPEAT_AT_RATE] = "scheduleAtFixedRate",
                                          [REPEAT_WITH_DELAY] = "scheduleWithFixedDelay"};
    return methods[repeat];
}

char *java_schedule_times(JavaStyle style, Repeat repeat, Nanos delay, Nanos period)
{
    if (repeat == REPEAT_NEVER)
        return java_time(style, delay);
    period = MAX(period, 1);
    const Unit *unit = unit_of(delay, period);
    g_autofree char *every = time_in_unit(style, period, unit);
    return g_strdup_printf("%s, %s", java_number(style, delay / unit->length).text, every);
}

char *java_local_call(JavaStyle style, const char *variable, const LocalAccess *access)
{
    if (access->use != LOCAL_STORE)
        return g_strconcat(variable, access->use == LOCAL_READ ? ".get()" : ".remove()", NULL);
    g_autofree char *value = java_string(style, g_quark_to_string(access->value));
    return g_strdup_printf("%s.set(%s)", variable, value);
}
