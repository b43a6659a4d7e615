#include "engine/trace/thread_names.h"

#include <string.h>

static const char *const service_names[SERVICE_COUNT] = {
    [SERVICE_RETRY] = "retry",
    [SERVICE_AUTOTUNE] = "autotune",
    [SERVICE_UNPARKER] = "unparker",
};

ThreadNames thread_names_new(void)
{
    return (ThreadNames){.names = g_ptr_array_new_with_free_func(g_free),
                         .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

ThreadNames thread_names_share(const ThreadNames *names)
{
    return (ThreadNames){.names = g_ptr_array_ref(names->names),
                         .ids = g_hash_table_ref(names->ids)};
}

void thread_names_clear(ThreadNames *names)
{
    g_ptr_array_unref(names->names);
    g_hash_table_unref(names->ids);
}

ThreadId thread_names_add(ThreadNames *names, const char *name)
{
    ThreadId thread = thread_id(THREAD_SCRIPT, names->names->len);
    g_ptr_array_add(names->names, g_strdup(name));
    g_hash_table_insert(names->ids, g_ascii_strdown(name, -1), GUINT_TO_POINTER(thread));
    return thread;
}

ThreadName thread_name(const ThreadNames *names, ThreadId thread)
{
    ThreadName name = {{0}};
    uint32_t number = thread_number(thread);
    ThreadRole role = thread_role(thread);
    if (role == THREAD_SCRIPT)
        g_strlcpy(name.text, names->names->pdata[number], sizeof name.text);
    else if (role == THREAD_SERVICE)
        g_snprintf(name.text, sizeof name.text, number < SERVICE_COUNT ? "%s" : "%s.%u",
                   service_names[number % SERVICE_COUNT], number / SERVICE_COUNT + 1);
    else if (role == THREAD_LEARNER)
        g_snprintf(name.text, sizeof name.text, number == 1 ? "you" : "you%u", number);
    else if (role == THREAD_WORKER)
        g_snprintf(name.text, sizeof name.text, "w%u", number);
    return name;
}

static ThreadId numbered(const char *name, const char *prefix, ThreadRole role)
{
    guint64 number;
    if (g_str_has_prefix(name, prefix) &&
        g_ascii_string_to_unsigned(name + strlen(prefix), 10, 1, (1U << THREAD_NUMBER_BITS) - 1,
                                   &number, NULL))
        return thread_id(role, (uint32_t)number);
    return 0;
}

ThreadId thread_named(const ThreadNames *names, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    ThreadId listed = GPOINTER_TO_UINT(g_hash_table_lookup(names->ids, lower));
    if (listed)
        return listed;
    for (Service service = 0; service < SERVICE_COUNT; service++)
        for (PoolId pool = 0; pool < POOL_LIMIT && g_str_has_prefix(lower, service_names[service]);
             pool++)
            if (strcmp(lower, thread_name(names, service_thread(service, pool)).text) == 0)
                return service_thread(service, pool);
    if (strcmp(lower, "you") == 0)
        return thread_id(THREAD_LEARNER, 1);
    return numbered(lower, "w", THREAD_WORKER) | numbered(lower, "you", THREAD_LEARNER);
}
