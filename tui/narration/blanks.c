#include "tui/narration/blanks.h"

#include "engine/trace/fields.h"
#include "tui/narration/names.h"
#include "tui/text/i18n.h"

#include <inttypes.h>

// clang-format off
#define FORMS(X) \
    X(NUMBER, "number") X(TASKS, "tasks") X(WORKERS, "workers") X(LIMIT, "limit") X(TIME, "time") \
    X(TASK, "task") X(THREAD, "thread") X(COUNT, "count") X(STATE, "state") \
    X(RUN_STATE, "run-state") X(POLICY, "policy") X(THROWN, "thrown") X(FUTURE, "future") \
    X(ENDING, "ending") X(INTERRUPT, "interrupt") X(SETTING, "setting") \
    X(SETTING_VALUE, "setting-value") X(RESOURCE, "resource") X(PERMITS, "permits") \
    X(YES_NO, "yes-no") X(SUBJECT, "subject") \
    X(ANSWER, "answer") X(STATEMENT, "statement") X(RESULT, "result") \
    X(POOL, "pool") X(LOCAL, "local") X(TEXT, "text")
// clang-format on

#define FORM_ENUMERATOR(id, name) FORM_##id,
#define FORM_NAME(id, name) name,
typedef enum { FORMS(FORM_ENUMERATOR) } Form;
static const char *const form_names[] = {FORMS(FORM_NAME)};

typedef struct {
    const char *name;
    int64_t value;
    Form form;
} Field;

typedef struct {
    GString *text;
    const TraceHeader *header;
    const Event *event;
    const Blank *more;
    const View *view; // that knows the tasks' names, or NULL
    TaskId named;     // the latest task whose name was put in
} Filling;

static bool is_named(const char *name, const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    return strncmp(name, start, length) == 0 && name[length] == '\0';
}

static bool find_field(const Filling *filling, const char *start, const char *end, Field *found)
{
    const Event *event = filling->event;
    const Field common[] = {
        {"thread", event->thread, FORM_SUBJECT},
        {"task", event->task, FORM_TASK},
        {"count", worker_count_of(event->ctl), FORM_NUMBER},
        {"state", event->ctl, FORM_STATE},
        {"other", event->other, FORM_THREAD},
        {"woke", event->woke, FORM_THREAD},
        {"time", event->time, FORM_TIME},
        {"answer", event->step.result, FORM_ANSWER},
        {"statement", event->statement, FORM_STATEMENT},
        {"result", 0, FORM_RESULT},
        {"pool", event->pool, FORM_POOL},
        {"parallelism", filling->header->pools[event->pool].core, FORM_NUMBER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++) {
        *found = common[i];
        if (is_named(found->name, start, end))
            return true;
    }
    for (const Blank *blank = filling->more; blank && blank->name; blank++) {
        *found = (Field){.value = blank->value};
        if (is_named(blank->name, start, end))
            return true;
    }
    const EventField *own = event_field_named(event, start, (size_t)(end - start));
    *found = (Field){.value = own ? event_field_value(event, own) : 0};
    return own;
}

static bool find_form(const char *start, const char *end, Form *form)
{
    for (*form = 0; *form < G_N_ELEMENTS(form_names); ++*form)
        if (is_named(form_names[*form], start, end))
            return true;
    return false;
}

// A phrase may give any field any form, so a value may have no word.
static bool has_word(Form form, int value, const TraceHeader *header)
{
    const int counts[G_N_ELEMENTS(form_names)] = {
        [FORM_POLICY] = POLICY_OWN + 1,     [FORM_THROWN] = THROWN_COUNT,
        [FORM_FUTURE] = FUTURE_COUNT,       [FORM_ENDING] = ENDING_COUNT,
        [FORM_INTERRUPT] = INTERRUPT_COUNT, [FORM_SETTING] = SETTING_COUNT,
        [FORM_ANSWER] = RESULT_COUNT,
    };
    if (form == FORM_LOCAL)
        return value >= 0 && value < header->local_count;
    return !counts[form] || (value >= 0 && value < counts[form]);
}

// The forms that are one of a fixed set of words, or NULL.
static const char *word_for(Form form, int value, const TraceHeader *header)
{
    if (!has_word(form, value, header))
        return NULL;
    switch (form) {
    case FORM_STATE:
        return run_state_name(run_state_of(value));
    case FORM_RUN_STATE:
        return run_state_name((RunState)value);
    case FORM_POLICY:
        return policy_class((PolicyKind)value);
    case FORM_THROWN:
        return value ? thrown_name((Thrown)value) : "null";
    case FORM_FUTURE:
        return name_of_future_state((FutureState)value);
    case FORM_ENDING:
        return name_of_ending((Ending)value);
    case FORM_INTERRUPT:
        return name_of_interrupt((InterruptSource)value);
    case FORM_SETTING:
        return name_of_setting((Setting)value);
    case FORM_ANSWER:
        return name_of_result((Result)value);
    case FORM_YES_NO:
        return name_of_result(yes_if(value));
    case FORM_RESOURCE:
        return header_resource(header, value).name;
    case FORM_LOCAL:
        return header->locals[value].name;
    case FORM_TEXT:
        return value ? g_quark_to_string((GQuark)value) : "null";
    case FORM_LIMIT:
        return value == UNBOUNDED || value == COUNT_MASK ? "∞" : NULL;
    default:
        return NULL;
    }
}

static bool is_mid_sentence(const GString *text)
{
    return text->len > 0 && !g_str_has_suffix(text->str, ". ");
}

// The learner's threads are called "you", which the verb after it would not agree with.
static void put_thread(const Filling *filling, ThreadId thread, bool is_subject)
{
    if (is_subject && thread_role(thread) == THREAD_LEARNER)
        g_string_append(filling->text,
                        is_mid_sentence(filling->text) ? _("your thread") : _("Your thread"));
    else
        g_string_append(filling->text, header_thread_name(filling->header, thread).text);
}

// The statement that the event's thread is running. Once a learner has added tasks, a script's ID
// may not be the number on screen, which then follows it: "get 2 (#5)".
static char *statement_words(const TraceHeader *header, const Event *event)
{
    const StatementInfo *statement = header_statement(header, event->statement);
    if (statement && statement->task && event->task && event->task != statement->task)
        return g_strdup_printf("%s (#%d)", statement->text, (int)event->task);
    return g_strdup(statement ? statement->text : "");
}

char *logged_words(const TraceHeader *header, const Event *event)
{
    if (event->kind == FACT_LOCAL && event->task)
        return g_strdup_printf("#%u: read %s", event->task, header->locals[event->local.key].name);
    return statement_words(header, event);
}

static void put_statement(const Filling *filling)
{
    g_autofree char *words = statement_words(filling->header, filling->event);
    g_string_append(filling->text, words);
}

const Body *body_in_event(const TraceHeader *header, const Event *event)
{
    const EventField *field = event_field_named(event, "body", strlen("body"));
    return field ? header_body(header, (int)event_field_value(event, field)) : NULL;
}

static const char *task_name(const Filling *filling, TaskId task)
{
    if (filling->view && task <= filling->view->tasks_created)
        return view_task_name(filling->view, task);
    const Body *body = body_in_event(filling->header, filling->event);
    return body && task == filling->event->task ? g_quark_to_string(body->name) : NULL;
}

// The name follows the number, but not again and again.
static void put_task(Filling *filling, TaskId task)
{
    g_string_append_printf(filling->text, task ? "#%u" : "null", task);
    const char *name = task && task != filling->named ? task_name(filling, task) : NULL;
    if (name) {
        g_string_append_printf(filling->text, " “%s”", name);
        filling->named = task;
    }
}

char *blanks_without_names(const char *text)
{
    g_autoptr(GRegex) named = g_regex_new("(#\\d+) “[^”]*”", 0, 0, NULL);
    return g_regex_replace(named, text, -1, 0, "\\1", 0, NULL);
}

static void put_pool(const Filling *filling, PoolId id)
{
    const PoolSpec *pool = &filling->header->pools[id];
    if (pool->is_common)
        g_string_append(filling->text, _("the common pool"));
    else if (filling->header->pool_count == 1)
        g_string_append(filling->text, _("the pool"));
    else if (*pool->label)
        g_string_append_printf(filling->text, _("the pool “%s”"), pool->label);
    else
        g_string_append(filling->text, _("the first pool"));
}

static void put(Filling *filling, Form form, int64_t value);

static void put_setting_value(Filling *filling, int64_t value)
{
    Setting setting = filling->event->setting.which;
    if (setting == SETTING_CORE_TIMEOUT)
        g_string_append(filling->text, value ? "true" : "false");
    else if (setting == SETTING_POLICY)
        put(filling, FORM_POLICY, value);
    else
        put(filling, setting == SETTING_KEEP_ALIVE ? FORM_TIME : FORM_LIMIT, value);
}

static void put(Filling *filling, Form form, int64_t value)
{
    GString *text = filling->text;
    const TraceHeader *header = filling->header;
    const char *word = word_for(form, (int)value, header);
    if (word) {
        g_string_append(text, word);
        return;
    }
    switch (form) {
    case FORM_TASKS:
        g_string_append_printf(text, P_("%d task", "%d tasks", value), (int)value);
        break;
    case FORM_WORKERS:
        g_string_append_printf(text, P_("%d worker", "%d workers", value), (int)value);
        break;
    case FORM_TIME:
        g_string_append(text, name_of_duration(value).text);
        break;
    case FORM_TASK:
        put_task(filling, (TaskId)value);
        break;
    case FORM_POOL:
        put_pool(filling, (PoolId)value);
        break;
    case FORM_THREAD:
    case FORM_SUBJECT:
        put_thread(filling, (ThreadId)value, form == FORM_SUBJECT);
        break;
    case FORM_COUNT:
        put(filling, FORM_NUMBER, worker_count_of((Ctl)value));
        break;
    case FORM_SETTING_VALUE:
        put_setting_value(filling, value);
        break;
    case FORM_PERMITS:
        put(filling, FORM_NUMBER, header_resource(header, (int)value).permits);
        break;
    case FORM_STATEMENT:
        put_statement(filling);
        break;
    case FORM_RESULT:
        g_string_append(text, event_result_text(filling->event).text);
        break;
    default:
        g_string_append_printf(text, "%" PRId64, value);
    }
}

// `start` and `end` enclose what stands between the braces.
static bool put_blank(Filling *filling, const char *start, const char *end)
{
    const char *colon = memchr(start, ':', (size_t)(end - start));
    Field field;
    if (!find_field(filling, start, colon ? colon : end, &field) ||
        (colon && !find_form(colon + 1, end, &field.form)))
        return false;
    put(filling, field.form, field.value);
    return true;
}

static bool is_han(const char *text)
{
    return g_unichar_get_script(g_utf8_get_char(text)) == G_UNICODE_SCRIPT_HAN;
}

// Chinese sets a Latin name off with spaces, which a blank that was filled in Chinese must lose.
static void drop_spaces_within_chinese(GString *text)
{
    for (gssize i = (gssize)text->len - 2; i > 0; i--)
        if (text->str[i] == ' ' && is_han(text->str + i + 1) &&
            is_han(g_utf8_prev_char(text->str + i)))
            g_string_erase(text, i, 1);
}

static char *fill(const char *text, Filling filling)
{
    filling.text = g_string_new(NULL);
    for (const char *open, *close; (open = strchr(text, '{')) && (close = strchr(open, '}'));) {
        g_string_append_len(filling.text, text, open - text);
        text = close + 1;
        if (!put_blank(&filling, open + 1, close))
            g_string_append_len(filling.text, open, text - open);
    }
    drop_spaces_within_chinese(g_string_append(filling.text, text));
    return g_string_free(filling.text, false);
}

char *blanks_fill(const char *text, const TraceHeader *header, const Event *event)
{
    return fill(text, (Filling){.header = header, .event = event});
}

char *blanks_fill_in(const char *text, const View *view, const Event *event, const Blank *more)
{
    return fill(text,
                (Filling){.header = view->header, .event = event, .more = more, .view = view});
}
