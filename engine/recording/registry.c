#include "engine/recording/translator.h"

#include <string.h>

enum {
    CALLERS_LISTED = 500,
    THREADS_KEPT = 1 << 15,
    STATEMENTS_LISTED = 1 << 14,
    NOTICES_KEPT = 16,
    POOLS_TO_COME = 1024,
    LONGEST_FILE_NAME = 60,
    SOURCE_BYTES_KEPT = 32 << 20,
};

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

static void free_pool_to_come(void *data)
{
    JavaPool *pool = data;
    g_free(pool->totals->handler);
    g_free(pool->totals);
    g_free(pool);
}

static void *keep(const Recording *recording, void *block)
{
    g_ptr_array_add(recording->header->storage, block);
    return block;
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
    recording->pools_to_come = g_hash_table_new_full(NULL, NULL, NULL, free_pool_to_come);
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
    g_hash_table_unref(recording->pools_to_come);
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
    Notice notice = {.kind = kind, .name = plain_name(name, 2 * LONGEST_FILE_NAME)};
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

static gboolean is_passing_caller(void *key G_GNUC_UNUSED, void *value, void *context)
{
    const JavaThread *thread = value;
    const Recording *recording = context;
    return (!thread->id || thread->id == recording->other_threads) && !thread->waits &&
           !thread->frames->len && thread->last_step <= recording->steps_told;
}

JavaThread *thread_meet(Recording *recording, uint32_t java_id)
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
void threads_tidy(Recording *recording)
{
    if (++recording->threads_named % THREADS_KEPT != 0)
        return;
    g_hash_table_foreach_remove(recording->threads, is_passing_caller, recording);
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

void source_add(Recording *recording, const char *text)
{
    const char *end = strchr(text, '\n');
    recording->source_bytes += strlen(text);
    if (!end || recording->source_bytes > SOURCE_BYTES_KEPT)
        return;
    g_autofree char *valid = g_utf8_make_valid(end + 1, -1);
    GString *spaced = g_string_new(NULL);
    GPtrArray *lines = g_ptr_array_new();
    for (const char *letter = valid; *letter; letter++)
        g_string_append_len(spaced, *letter == '\t' ? "    " : letter, *letter == '\t' ? 4 : 1);
    for (char *rest = keep(recording, g_string_free(spaced, FALSE)); rest && *rest;)
        g_ptr_array_add(lines, strsep(&rest, "\n"));
    SourceFile *file = keep(recording, g_new(SourceFile, 1));
    file->line_count = (int)lines->len;
    file->lines = keep(recording, g_ptr_array_free(lines, FALSE));
    g_hash_table_insert(recording->files, g_strndup(text, (size_t)(end - text)), file);
}

void line_add(Recording *recording, const Entry *entry)
{
    uint32_t number = entry->record.subject;
    if (!entry->text || number >= RECORDED_LINE_LIMIT || line_numbered(recording, number))
        return;
    const char *slash = strrchr(entry->text, '/');
    SourceLine *line = keep(recording, g_new(SourceLine, 1));
    line->number = (int)CLAMP(entry->record.value, 0, UINT16_MAX);
    line->file = g_hash_table_lookup(recording->files, entry->text);
    line->file_name =
        keep(recording, plain_name(slash ? slash + 1 : entry->text, LONGEST_FILE_NAME));
    line->name = line->number
                     ? keep(recording, g_strdup_printf("%s:%d", line->file_name, line->number))
                     : line->file_name;
    g_ptr_array_set_size(recording->lines, (gint)MAX(recording->lines->len, number + 1));
    recording->lines->pdata[number] = line;
}

const SourceLine *line_numbered(const Recording *recording, uint32_t number)
{
    return number && number < recording->lines->len ? recording->lines->pdata[number] : NULL;
}

const SourceLine *line_of_task(const Recording *recording, const JavaTask *task)
{
    const TraceHeader *header = recording->header;
    return header_statement(header, header_body(header, task->body)->statement)->source;
}

static const char *call_text(Operation operation)
{
    static const char *const calls[] = {
        [OPERATION_NONE] = "new ThreadPoolExecutor(…)",
        [OPERATION_EXECUTE] = "execute(…)",
        [OPERATION_SUBMIT] = "submit(…)",
        [OPERATION_SHUTDOWN] = "shutdown()",
        [OPERATION_SHUTDOWN_NOW] = "shutdownNow()",
        [OPERATION_AWAIT] = "awaitTermination(…)",
        [OPERATION_GET] = "get()",
        [OPERATION_CANCEL] = "cancel(…)",
        [OPERATION_REMOVE] = "remove(…)",
        [OPERATION_PURGE] = "purge()",
        [OPERATION_PRESTART] = "prestartCoreThread()",
        [OPERATION_PRESTART_ALL] = "prestartAllCoreThreads()",
        [OPERATION_SCHEDULE] = "schedule(…)",
        [OPERATION_SCHEDULE_AT_RATE] = "scheduleAtFixedRate(…)",
        [OPERATION_SCHEDULE_WITH_DELAY] = "scheduleWithFixedDelay(…)",
    };
    return calls[operation];
}

static const char *setter_text(Setting setting)
{
    static const char *const calls[] = {[SETTING_CORE] = "setCorePoolSize(…)",
                                        [SETTING_MAX] = "setMaximumPoolSize(…)",
                                        [SETTING_KEEP_ALIVE] = "setKeepAliveTime(…)",
                                        [SETTING_CORE_TIMEOUT] = "allowCoreThreadTimeOut(…)",
                                        [SETTING_POLICY] = "setRejectedExecutionHandler(…)"};
    return calls[setting];
}

static uint32_t add_statement(Recording *recording, StatementInfo call)
{
    TraceHeader *header = recording->header;
    call.text = call.purpose == PURPOSE_SET ? setter_text(call.setting) : call_text(call.operation);
    call.place.line = call.source ? call.source->number : 0;
    if (call.purpose == PURPOSE_OFFER) {
        Body *body = keep(recording, g_new0(Body, 1));
        *body = (Body){.text = "",
                       .name = call.source ? g_quark_from_string(call.source->name) : 0,
                       .number = (int)header->bodies->len + 1,
                       .statement = header->statements->len + 1,
                       .tasks = 1};
        g_ptr_array_add(header->bodies, body);
        call.body = body->number;
        call.copies = 1;
    }
    g_array_append_val(header->statements, call);
    return header->statements->len;
}

// A line that schedules tasks with different periods is one statement for each.
const StatementInfo *begin_statement(const Step *step, uint32_t line, StatementInfo call)
{
    Recording *recording = step->recording;
    bool is_full = recording->header->statements->len >= STATEMENTS_LISTED;
    for (int attempt = 0;; attempt++) {
        call.pool = step->pool->id;
        call.source = line_numbered(recording, line);
        uint64_t kind = (uint64_t)call.pool << 16 | (uint64_t)call.operation << 8 | call.setting;
        uint64_t key = ((uint64_t)call.duration.mean * 0x9E3779B97F4A7C15U) << 40 |
                       (uint64_t)(call.source ? line : 0) << 24 | kind;
        void *number = g_hash_table_lookup(recording->statements, &key);
        if (!number && (!is_full || attempt > 0)) {
            number = GUINT_TO_POINTER(add_statement(recording, call));
            g_hash_table_insert(recording->statements, g_memdup2(&key, sizeof key), number);
        }
        if (number) {
            step->thread->statement = GPOINTER_TO_UINT(number);
            return header_statement(recording->header, step->thread->statement);
        }
        line = 0;
        call.duration.mean = call.duration.mean ? SECOND : 0;
    }
}

JavaPool *pool_find(Recording *recording, uint32_t number)
{
    for (int i = 0; i < recording->header->pool_count; i++)
        if (recording->pools[i].number == number)
            return &recording->pools[i];
    return NULL;
}

static PolicyKind policy_of_class(const char *name)
{
    static const char outer[] = "java.util.concurrent.ThreadPoolExecutor$";
    for (PolicyKind kind = 0; kind < POLICY_CUSTOM && g_str_has_prefix(name, outer); kind++)
        if (strcmp(name + strlen(outer), policy_class(kind)) == 0)
            return kind;
    return (PolicyKind)POLICY_OWN;
}

static void take_queue(Recording *recording, JavaPool *pool, const Entry *entry)
{
    static const QueueKind kinds[RECORDED_QUEUE_COUNT] = {[RECORDED_ARRAY] = QUEUE_ARRAY,
                                                          [RECORDED_SYNC] = QUEUE_SYNC,
                                                          [RECORDED_DELAYED] = QUEUE_DELAYED};
    PoolSpec *spec = &pool->totals->settings;
    RecordedQueue kind = MIN(entry->record.subject, RECORDED_OTHER);
    const char *name = entry->text ? entry->text : "";
    spec->queue = kinds[kind];
    spec->capacity = kind == RECORDED_SYNC    ? 0
                     : kind <= RECORDED_ARRAY ? (int)CLAMP(entry->record.value, 1, UNBOUNDED)
                                              : UNBOUNDED;
    spec->keeps_delayed = kind == RECORDED_DELAYED;
    pool->has_marks = entry->record.extra && kind != RECORDED_SYNC;
    pool->is_plain = pool->has_marks && kind <= RECORDED_ARRAY &&
                     g_str_has_prefix(name, "java.util.concurrent.");
    pool->totals->has_own_queue = kind == RECORDED_OTHER || !g_str_has_prefix(name, "java.");
    if (kind == RECORDED_OTHER)
        add_notice(recording, NOTICE_OTHER_QUEUE, name);
}

void pool_take_setting(Recording *recording, JavaPool *pool, const Entry *entry)
{
    PoolSpec *spec = &pool->totals->settings;
    int64_t value = entry->record.value;
    switch ((RecordKind)entry->record.kind) {
    case RECORD_CORE:
        spec->core = (int)CLAMP(value, 0, UNBOUNDED);
        break;
    case RECORD_MAX:
        spec->max = (int)CLAMP(value, 1, UNBOUNDED);
        break;
    case RECORD_KEEP_ALIVE:
        spec->keep_alive = duration_fixed(bounded_time(value));
        break;
    case RECORD_CORE_TIMEOUT:
        spec->core_times_out = value;
        break;
    case RECORD_HANDLER:
        g_free(pool->totals->handler);
        pool->totals->handler = plain_name(entry->text, 2 * LONGEST_FILE_NAME);
        spec->policy.kind = policy_of_class(pool->totals->handler);
        break;
    case RECORD_KEEP_DELAYED:
        spec->keeps_delayed = value;
        break;
    case RECORD_KEEP_PERIODIC:
        spec->keeps_periodic = value;
        break;
    case RECORD_REMOVE_ON_CANCEL:
        spec->removes_on_cancel = value;
        break;
    default:
        take_queue(recording, pool, entry);
    }
}

// The variable that it is given to, where that can be read from the source.
static char *variable_of(const SourceLine *line)
{
    const char *code = source_line_code(line);
    if (!code)
        return NULL;
    // Of an assignment on two lines, compilers may name either.
    int last = line->number + g_str_has_suffix(code, "=");
    const char *above = source_line_code(&(SourceLine){.number = last - 1, .file = line->file});
    g_autofree char *text =
        g_strconcat(above ? above : "", "\n",
                    source_line_code(&(SourceLine){.number = last, .file = line->file}), NULL);
    g_auto(GStrv) parts = g_regex_split_simple(
        "([A-Za-z_]\\w{0,19})\\s*=\\s*(?:\\([\\w.]+\\)\\s*)?(?:new\\s+[\\w.]*Executor\\b|"
        "[\\w.]*\\bnew\\w+)\\s*\\([^\\n]*$",
        text, 0, 0);
    return g_strv_length(parts) > 2 ? g_strdup(parts[1]) : NULL;
}

static bool has_label(const TraceHeader *header, const char *label)
{
    for (int i = 0; i < header->pool_count; i++)
        if (g_ascii_strcasecmp(header->pools[i].label, label) == 0)
            return true;
    return false;
}

static void name_pool(const TraceHeader *header, PoolSpec *spec, const SourceLine *line)
{
    g_autofree char *variable = variable_of(line);
    g_strlcpy(spec->label, variable ? variable : "pool", sizeof spec->label);
    for (int number = header->pool_count + 1; has_label(header, spec->label); number++)
        g_snprintf(spec->label, sizeof spec->label, "%s%d", variable ? variable : "pool", number);
}

// The views of a session grow with the next event, so the pool's own is let go at once.
static void add_pool(Recording *recording, JavaPool *made, const Entry *entry)
{
    TraceHeader *header = recording->header;
    PoolId id = (PoolId)header->pool_count;
    release_events(recording, recording->state.steps);
    if (id == 0)
        recording->state.origin = entry->record.time;
    const SourceLine *line = line_numbered(recording, entry->record.subject);
    recording->program->pools[id].made = line;
    PoolTotals *totals = &recording->state.pools[id];
    *totals = *made->totals;
    made->totals->handler = NULL;
    totals->ctl = ctl_of(STATE_RUNNING, 0);
    name_pool(header, &totals->settings, line);
    recording->pools[id] = (JavaPool){.id = id,
                                      .number = entry->record.owner,
                                      .totals = totals,
                                      .has_hooks = entry->record.value,
                                      .has_marks = made->has_marks,
                                      .is_plain = made->is_plain,
                                      .by_hash = g_hash_table_new(NULL, NULL)};
    header->pools[header->pool_count++] = totals->settings;
    Entry call = *entry;
    call.record.phase = PHASE_DONE;
    translate(recording, &call);
    release_events(recording, recording->state.steps);
}

void pool_take_part(Recording *recording, const Entry *entry)
{
    uint32_t number = entry->record.owner;
    void *key = GUINT_TO_POINTER(number);
    JavaPool *pool = g_hash_table_lookup(recording->pools_to_come, key);
    if (!pool && g_hash_table_size(recording->pools_to_come) < POOLS_TO_COME) {
        pool = g_new0(JavaPool, 1);
        pool->totals = g_new(PoolTotals, 1);
        *pool->totals = (PoolTotals){.settings = pool_spec_default()};
        pool->totals->settings.max = 1;
        g_hash_table_insert(recording->pools_to_come, key, pool);
    }
    if (!pool)
        return;
    if (entry->record.kind != RECORD_POOL) {
        pool_take_setting(recording, pool, entry);
        return;
    }
    if (recording->header->pool_count == RECORDED_POOL_LIMIT || pool_find(recording, number))
        recording->state.pools_unseen++;
    else
        add_pool(recording, pool, entry);
    g_hash_table_remove(recording->pools_to_come, key);
}
