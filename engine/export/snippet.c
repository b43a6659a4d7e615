#include "engine/export/snippet.h"

#include "engine/export/identifier.h"

char *java_pool_variable(const PoolSpec *pool)
{
    g_autoptr(Identifiers) identifiers = identifiers_new(JAVA_ON_SCREEN);
    return g_strdup(identifier_for(identifiers, pool->label, "pool"));
}

static char *factory_lambda(GString *code, const PoolSpec *pool)
{
    g_autofree char *prefix = java_string(JAVA_IN_FILE, pool->name);
    g_autofree char *thread =
        *pool->name ? g_strdup_printf("new Thread(r, %s + n.incrementAndGet())", prefix)
                    : g_strdup("new Thread(r)");
    if (*pool->name)
        g_string_append(code, "AtomicInteger n = new AtomicInteger();\n");
    return g_strdup_printf(pool->daemon ? "r -> { Thread t =\n      %s;\n"
                                          "      t.setDaemon(true); return t; }"
                                        : "r -> %s",
                           thread);
}

// What the argument needs is declared first, in `code`.
static char *argument_of(GString *code, Setting setting, const PoolSpec *pool, Jdk jdk)
{
    if (setting == SETTING_FACTORY && jdk < JDK_21 && (*pool->name || pool->daemon))
        return factory_lambda(code, pool);
    if (setting == SETTING_POLICY && (int)pool->policy.kind == POLICY_BLOCK) {
        for (const char *const *line = java_block_handler; *line; line++)
            g_string_append_printf(code, "%s\n", *line);
        return g_strdup("block");
    }
    return java_setter_argument(JAVA_IN_FILE, jdk, setting, pool);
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
        g_autofree char *before = java_setter_argument(JAVA_IN_FILE, DEFAULT_JDK, safe[i], from);
        g_autofree char *after = java_setter_argument(JAVA_IN_FILE, DEFAULT_JDK, safe[i], to);
        if (!g_str_equal(before, after))
            order[count++] = safe[i];
    }
    return count;
}

char *java_setters(const PoolSpec *from, const PoolSpec *to, Jdk jdk)
{
    Setting order[SETTING_COUNT];
    int count = java_setter_order(from, to, order);
    g_autofree char *variable = java_pool_variable(to);
    GString *code = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *argument = argument_of(code, order[i], to, jdk);
        g_string_append_printf(code, "%s.%s(%s);\n", variable, java_setter(order[i]), argument);
    }
    return g_string_free(code, FALSE);
}

char *java_constructor(const PoolSpec *pool, Jdk jdk)
{
    GString *code = g_string_new(NULL);
    const char *class = java_pool_class(pool);
    g_autofree char *variable = java_pool_variable(pool);
    g_autofree char *sizes = java_sizes_and_queue(JAVA_IN_FILE, pool, "\n    ");
    g_autofree char *factory = argument_of(code, SETTING_FACTORY, pool, jdk);
    g_autofree char *policy = argument_of(code, SETTING_POLICY, pool, jdk);
    bool has_var = jdk > JDK_8;
    g_string_append_printf(
        code, "%s %s =%snew %s(\n    %s,\n    %s,\n    %s);\n", has_var ? "var" : class, variable,
        !has_var && pool_is_scheduled(pool) ? "\n  " : " ", class, sizes, factory, policy);
    g_auto(GStrv) calls = java_further_settings(JAVA_IN_FILE, pool);
    for (char **call = calls; *call; call++)
        g_string_append_printf(code, "%s.%s;\n", variable, *call);
    return g_string_free(code, FALSE);
}
