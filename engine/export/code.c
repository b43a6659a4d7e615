#include "engine/export/code.h"

#include <string.h>

static void append_escaped(GString *literal, gunichar letter)
{
    g_autofree gunichar2 *units = g_ucs4_to_utf16(&letter, 1, NULL, NULL, NULL);
    for (const gunichar2 *unit = units; *unit; unit++)
        g_string_append_printf(literal, "\\u%04x", *unit);
}

char *java_string_in(JavaStyle style, const char *text)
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
            append_escaped(literal, letter);
    }
    return g_string_free(g_string_append_c(literal, '"'), FALSE);
}

char *java_string(const char *text)
{
    return java_string_in(JAVA_IN_FILE, text);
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

ShortText java_number_in(JavaStyle style, int64_t number)
{
    ShortText text = style == JAVA_ON_SCREEN ? grouped(number_text(number)) : number_text(number);
    g_strlcat(text.text, number > INT32_MAX ? "L" : "", sizeof text.text);
    return text;
}

ShortText java_milliseconds_in(JavaStyle style, Nanos length)
{
    if (style == JAVA_ON_SCREEN && length % MILLISECOND == 0)
        return java_number_in(style, length / MILLISECOND);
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

char *java_draw_in(JavaStyle style, const Duration *duration)
{
    const char *method = java_draw_method(duration->kind);
    Nanos first = duration->mean - duration->spread / 2;
    ShortText from = java_milliseconds_in(style, first);
    ShortText second = java_milliseconds_in(style, first + duration->spread);
    if (duration->kind == DURATION_EXP)
        return g_strdup_printf("%s(%s)", method, from.text);
    if (duration->kind == DURATION_LOGNORMAL)
        g_ascii_formatd(second.text, sizeof second.text, "%.9g", duration->sigma);
    return g_strdup_printf("%s(%s, %s)", method, from.text, second.text);
}

// The ending keeps a user's name apart from Java's words and from ours.
char *java_semaphore_in(JavaStyle style, const ResourceSpec *resources, int index)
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

char *java_time_in(JavaStyle style, Nanos duration)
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
    return g_strdup_printf("%s, %s%s", java_number_in(style, duration / units[unit].length).text,
                           style == JAVA_ON_SCREEN ? "" : "TimeUnit.", units[unit].name);
}

char *java_time(Nanos duration)
{
    return java_time_in(JAVA_IN_FILE, duration);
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

char *java_factory_in(JavaStyle style, const PoolSpec *pool)
{
    if (!pool->name[0] && !pool->daemon)
        return g_strdup("Executors.defaultThreadFactory()");
    GString *factory = g_string_new("Thread.ofPlatform()");
    if (pool->name[0]) {
        g_autofree char *prefix = java_string_in(style, pool->name);
        g_string_append_printf(factory, ".name(%s, 1)", prefix);
    }
    g_string_append(factory, pool->daemon ? ".daemon().factory()" : ".daemon(false).factory()");
    return g_string_free(factory, FALSE);
}

char *java_factory(const PoolSpec *pool)
{
    return java_factory_in(JAVA_IN_FILE, pool);
}

char *java_policy_in(JavaStyle style, const PolicySpec *policy)
{
    const PolicyType *type = &policy_types[policy->kind];
    g_autofree char *period = type->takes_period ? java_time_in(style, policy->period.mean) : NULL;
    return g_strdup_printf("new %s%s(%s)",
                           policy->kind >= POLICY_CUSTOM ? "" : "ThreadPoolExecutor.",
                           type->java_class, period ? period : "");
}

char *java_policy(const PolicySpec *policy)
{
    return java_policy_in(JAVA_IN_FILE, policy);
}

static char *setter_argument(JavaStyle style, Setting setting, const PoolSpec *pool)
{
    switch (setting) {
    case SETTING_CORE:
        return java_size(pool->core);
    case SETTING_MAX:
        return java_size(pool->max);
    case SETTING_KEEP_ALIVE:
        return java_time_in(style, pool->keep_alive.mean);
    case SETTING_CORE_TIMEOUT:
        return g_strdup(pool->core_times_out ? "true" : "false");
    case SETTING_FACTORY:
        return java_factory_in(style, pool);
    default:
        return java_policy_in(style, &pool->policy);
    }
}

char *java_setter_call_in(JavaStyle style, Setting setting, const PoolSpec *pool)
{
    static const char *const setters[] = {[SETTING_CORE] = "setCorePoolSize",
                                          [SETTING_MAX] = "setMaximumPoolSize",
                                          [SETTING_KEEP_ALIVE] = "setKeepAliveTime",
                                          [SETTING_CORE_TIMEOUT] = "allowCoreThreadTimeOut",
                                          [SETTING_POLICY] = "setRejectedExecutionHandler",
                                          [SETTING_FACTORY] = "setThreadFactory"};
    g_autofree char *argument = setter_argument(style, setting, pool);
    return g_strdup_printf("pool.%s(%s)", setters[setting], argument);
}

char *java_setter_call(Setting setting, const PoolSpec *pool)
{
    return java_setter_call_in(JAVA_IN_FILE, setting, pool);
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
        g_autofree char *before = setter_argument(JAVA_IN_FILE, safe[i], from);
        g_autofree char *after = setter_argument(JAVA_IN_FILE, safe[i], to);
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
