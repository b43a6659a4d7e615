#include "tui/screens/inspect/log_filter.h"

#include "engine/base/random.h"
#include "engine/trace/fields.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/narration/phrase.h"
#include "tui/text/text.h"

enum { KINDS_REMEMBERED = 4096 };

typedef struct {
    uint64_t kind; // 0 while the slot is empty
    bool passes;
} Remembered;

struct LogFilter {
    const TraceHeader *header;
    GArray *tasks;   // of TaskId
    GArray *threads; // of ThreadId
    GString *text;
    Remembered kinds[KINDS_REMEMBERED];
};

LogFilter *log_filter_new(const TraceHeader *header, const char *words)
{
    LogFilter *filter = g_new0(LogFilter, 1);
    filter->header = header;
    filter->tasks = g_array_new(false, false, sizeof(TaskId));
    filter->threads = g_array_new(false, false, sizeof(ThreadId));
    filter->text = g_string_new(NULL);
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    for (char **word = split; *word; word++) {
        TaskId task = task_named(*word);
        ThreadId thread = thread_named(&header->threads, *word);
        if (task)
            g_array_append_val(filter->tasks, task);
        else if (thread && thread_role(thread) != THREAD_SERVICE)
            g_array_append_val(filter->threads, thread);
        else if (**word)
            g_string_append_printf(filter->text, "%s ", *word);
    }
    return filter;
}

void log_filter_free(LogFilter *filter)
{
    if (!filter)
        return;
    g_array_unref(filter->tasks);
    g_array_unref(filter->threads);
    g_string_free(filter->text, true);
    g_free(filter);
}

// Equal for steps whose words differ only in their numbers.
static uint64_t kind_of(const LogFilter *filter, const Event *event)
{
    const uint8_t traits[sizeof(uint64_t)] = {event->step.site, event->step.result, event->fate,
                                              event->pool, (uint8_t)run_state_of(event->ctl)};
    uint64_t kind;
    memcpy(&kind, traits, sizeof kind);
    // Mixed first, or the traits could cancel out against the bits of the address.
    kind = hash_mix(hash_mix(0, kind), (uintptr_t)phrase_for(filter->header, event, NULL));
    for (const EventField *field = event_fields(event->kind); field->name; field++) {
        if (field->type == FIELD_CHOICE || field->type == FIELD_RESOURCE ||
            field->type == FIELD_LOCAL || field->type == FIELD_TEXT ||
            (field->type == FIELD_BODY && filter->header->has_task_names))
            kind = hash_mix(kind, (uint64_t)event_field_value(event, field));
        else if (field->type == FIELD_CTL)
            kind = hash_mix(kind, (uint64_t)run_state_of((Ctl)event_field_value(event, field)));
    }
    if (event->kind == FACT_RESULT)
        kind = hash_mix(kind, (uint64_t)event->logged.number);
    if (site_method(event->step.site) == METHOD_SCRIPT || event->kind == FACT_SETTING)
        kind = hash_mix(kind, event->statement);
    return kind | 1;
}

static bool words_match(const LogFilter *filter, const Event *event)
{
    g_autofree char *brief = narrate_event(filter->header, event);
    g_autofree char *text =
        g_strjoin(" ", g_strdelimit(brief, "0123456789", ' '), site_name(event->step.site),
                  method_name(site_method(event->step.site)), result_name(event->step.result),
                  name_of_result(event->step.result), event->fate ? fate_name(event->fate) : "",
                  event->fate ? name_of_fate(event->fate) : "", NULL);
    return text_matches(text, filter->text->str);
}

bool log_filter_passes(LogFilter *filter, const Event *event)
{
    for (guint i = 0; i < filter->tasks->len; i++)
        if (event->task != g_array_index(filter->tasks, TaskId, i))
            return false;
    for (guint i = 0; i < filter->threads->len; i++) {
        ThreadId thread = g_array_index(filter->threads, ThreadId, i);
        if (event->thread != thread && event->other != thread && event->woke != thread)
            return false;
    }
    if (filter->text->len == 0)
        return true;
    uint64_t kind = kind_of(filter, event);
    Remembered *slot = &filter->kinds[(kind >> 1) % KINDS_REMEMBERED];
    if (slot->kind != kind)
        *slot = (Remembered){.kind = kind, .passes = words_match(filter, event)};
    return slot->passes;
}
