#include "engine/recording/translator.h"

#include <string.h>

enum { CALLERS_LISTED = 500, THREADS_KEPT = 1 << 15, NOTICES_KEPT = 16 };

static void free_thread(void *data)
{
    JavaThread *thread = data;
    while (thread->frames->len)
        frame_pop(thread);
    g_array_unref(thread->frames);
    task_assign(&thread->offer, NULL);
    task_assign(&thread->first, NULL);
    task_assign(&thread->taken, NULL);
    g_free(thread->thrown.text);
    g_free(thread->name);
    g_free(thread);
}

static void free_pending_pool(void *data)
{
    JavaPool *pool = data;
    g_free(pool->totals->handler);
    g_free(pool->totals);
    g_free(pool);
}

static ThreadId add_caller(TraceHeader *header, const char *name)
{
    g_ptr_array_add(header->scripts, g_array_new(FALSE, FALSE, sizeof(uint32_t)));
    return thread_names_add(&header->threads, name);
}

void registry_begin(Recording *recording)
{
    recording->header = header_new(thread_names_new(), g_ptr_array_new_with_free_func(g_free));
    recording->header->program = recording->program = java_program_new();
    recording->header->first_site = SITE_SCRIPT_CALL;
    recording->header->has_task_names = true;
    add_caller(recording->header, "main");
    recording->threads = g_hash_table_new_full(NULL, NULL, NULL, free_thread);
    recording->pending_pools = g_hash_table_new_full(NULL, NULL, NULL, free_pending_pool);
    recording->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    recording->lines = g_ptr_array_new();
    recording->statements = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    recording->futures = g_hash_table_new(NULL, NULL);
}

void registry_clear(Recording *recording)
{
    g_hash_table_unref(recording->threads);
    for (JavaPool *pool = recording->pools; pool < recording->pools + recording->header->pool_count;
         pool++) {
        queue_forget_all(pool);
        g_hash_table_unref(pool->by_hash);
        g_queue_clear(&pool->lock_waiters);
        g_queue_clear(&pool->termination_waiters);
        g_free(pool->totals->handler);
    }
    futures_clear_all(recording);
    g_hash_table_unref(recording->pending_pools);
    g_hash_table_unref(recording->files);
    g_ptr_array_unref(recording->lines);
    g_hash_table_unref(recording->statements);
    header_unref(recording->header);
}

char *plain_name(const char *text, int most_characters)
{
    char *name = g_utf8_make_valid(text ? text : "", -1);
    if (g_utf8_strlen(name, -1) > most_characters)
        *g_utf8_offset_to_pointer(name, most_characters) = '\0';
    for (char *letter = name; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = '?';
    return name;
}

void add_notice(Recording *recording, NoticeKind kind, const char *name)
{
    GArray *notices = recording->state.notices;
    Notice notice = {.kind = kind, .name = plain_name(name, LONGEST_CLASS_NAME)};
    g_strdelimit(notice.name, "/", '.');
    bool is_new = notices->len < NOTICES_KEPT;
    for (guint i = 0; i < notices->len; i++)
        is_new &= strcmp(g_array_index(notices, Notice, i).name, notice.name) != 0;
    if (is_new)
        g_array_append_val(notices, notice);
    else
        g_free(notice.name);
}

JavaThread *thread_find(Recording *recording, uint32_t java_id)
{
    JavaThread **cached = &recording->cached_threads[java_id % THREADS_CACHED];
    if (!*cached || (*cached)->java_id != java_id)
        *cached = g_hash_table_lookup(recording->threads, GUINT_TO_POINTER(java_id));
    return *cached;
}

void thread_forget(Recording *recording, JavaThread *thread)
{
    recording->cached_threads[thread->java_id % THREADS_CACHED] = NULL;
    g_hash_table_remove(recording->threads, GUINT_TO_POINTER(thread->java_id));
}

static gboolean is_idle_caller(void *key G_GNUC_UNUSED, void *value, void *context)
{
    const JavaThread *thread = value;
    const Recording *recording = context;
    return (!thread->id || thread->id == recording->other_threads) && !thread->waits &&
           !thread->frames->len && thread->last_step <= recording->steps_released;
}

JavaThread *thread_find_or_add(Recording *recording, uint32_t java_id)
{
    JavaThread *thread = thread_find(recording, java_id);
    if (thread)
        return thread;
    thread = g_new(JavaThread, 1);
    *thread = (JavaThread){.java_id = java_id,
                           .frames = g_array_new(FALSE, FALSE, sizeof(TaskFrame)),
                           .limit = GATE_ADD_MAX};
    g_hash_table_insert(recording->threads, GUINT_TO_POINTER(java_id), thread);
    return thread;
}

// The JVM does not tell when a virtual thread ends, so now and then the idle ones are forgotten.
void threads_forget_idle(Recording *recording)
{
    if (++recording->threads_named % THREADS_KEPT != 0)
        return;
    g_hash_table_foreach_remove(recording->threads, is_idle_caller, recording);
    memset((void *)recording->cached_threads, 0, sizeof recording->cached_threads);
}

ThreadId thread_list(Recording *recording, const JavaThread *thread)
{
    TraceHeader *header = recording->header;
    ThreadId id = thread_id(THREAD_SCRIPT, 0);
    if (header->scripts->len > CALLERS_LISTED && thread->java_id != recording->main_thread) {
        if (!recording->other_threads)
            recording->other_threads = add_caller(header, "(others)");
        id = recording->other_threads;
    } else if (thread->java_id != recording->main_thread) {
        g_autofree char *name = thread->name && *thread->name
                                    ? plain_name(thread->name, NAME_LIMIT)
                                    : g_strdup_printf("thread-%u", thread->java_id);
        id = add_caller(header, name);
    }
    GArray *script = header->scripts->pdata[thread_number(id)];
    if (!script->len && thread->statement)
        g_array_append_val(script, thread->statement);
    return id;
}

ThreadId other_id(const Step *step)
{
    const JavaThread *other = thread_find(step->recording, step->thread->other);
    return other && other->home ? other->id : 0;
}
