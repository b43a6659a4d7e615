#include "engine/recording/translator.h"

#include <string.h>

enum { STATEMENTS_LISTED = 1 << 14, LONGEST_FILE_NAME = 60, SOURCE_BYTES_KEPT = 32 << 20 };

static void *keep(const Recording *recording, void *block)
{
    g_ptr_array_add(recording->header->storage, block);
    return block;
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

// A line that schedules tasks with different periods is one statement for each. Once the list is
// full, further calls share a statement that has no line.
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
