#include "lessons/conditions/watch.h"

#include "engine/base/random.h"

#include <math.h>
#include <string.h>

// Very many conditions over a long run could otherwise take hours.
enum { WORK_LIMIT = 100000000, WORK_OF_A_STEP = 10, WORK_OF_A_RESULT = 500 };

// The past of one condition.
typedef struct {
    int64_t occasions;
    StepNumber last_held;
    bool holds;
    const Condition *condition;
} Tally;

// How far a condition has read the list of changes, or the log of results.
typedef struct {
    uint64_t at;
    bool holds;
} Bookmark;

struct Watch {
    Session *session;
    unsigned edits;
    RunRecord record;
    GPtrArray *tallies;       // inner conditions first
    GHashTable *by_condition; // the same
    GHashTable *bookmarks;    // by condition
    int64_t work, work_limit;
};

Watch *watch_new(Session *session)
{
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){
        .session = session,
        .tallies = g_ptr_array_new_with_free_func(g_free),
        .by_condition = g_hash_table_new(NULL, NULL),
        .bookmarks = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .work_limit = WORK_LIMIT,
    };
    return watch;
}

void watch_free(Watch *watch)
{
    if (!watch)
        return;
    run_record_clear(&watch->record);
    g_ptr_array_unref(watch->tallies);
    g_hash_table_unref(watch->by_condition);
    g_hash_table_unref(watch->bookmarks);
    g_free(watch);
}

Session *watch_session(const Watch *watch)
{
    return watch->session;
}

static void add_tally(Watch *watch, Tally tally)
{
    Tally *kept = g_memdup2(&tally, sizeof tally);
    g_ptr_array_add(watch->tallies, kept);
    g_hash_table_insert(watch->by_condition, (void *)tally.condition, kept);
}

Watch *watch_fork(const Watch *watch)
{
    Watch *fork = watch_new(NULL);
    fork->record = run_record_copy(&watch->record);
    for (guint i = 0; i < watch->tallies->len; i++)
        add_tally(fork, *(const Tally *)watch->tallies->pdata[i]);
    return fork;
}

// The explorer takes two states for equal although they differ in the time or the largest size, so
// the values that the condition reads are hashed too.
static uint64_t hash_traits(Watch *watch, const Condition *condition)
{
    if (condition->kind == CONDITION_TRAIT)
        return condition->momentary ? 0 : g_double_hash(&(double){watch_value(watch, condition)});
    uint64_t hash = 0;
    for (guint i = 0; i < condition->parts->len; i++)
        hash = hash_mix(hash, hash_traits(watch, condition_part(condition, i)));
    return hash;
}

uint64_t watch_memory(Watch *watch, const Condition *condition)
{
    uint64_t hash = hash_traits(watch, condition);
    for (guint i = 0; i < watch->tallies->len; i++)
        hash = hash_mix(hash, (uint64_t)((const Tally *)watch->tallies->pdata[i])->occasions);
    for (TaskId task = 1; task <= watch->record.view->tasks_created; task++) {
        TaskNotes notes = run_record_notes(&watch->record, task);
        hash =
            hash_mix(hash, (uint64_t)notes.branches << 32 | notes.interrupts << 1 | notes.saw_leak);
    }
    return hash;
}

static const Tally *tally_of(const Watch *watch, const Condition *condition)
{
    return g_hash_table_lookup(watch->by_condition, condition);
}

static Bookmark *bookmark_of(Watch *watch, const Condition *condition)
{
    Bookmark *bookmark = g_hash_table_lookup(watch->bookmarks, condition);
    if (!bookmark) {
        bookmark = g_new0(Bookmark, 1);
        g_hash_table_insert(watch->bookmarks, (void *)condition, bookmark);
    }
    return bookmark;
}

static bool is_among(const View *view, Among among, uint32_t id)
{
    if (among == AMONG_TASKS)
        return id <= view->tasks_created;
    return (among == AMONG_THREADS || thread_role(id) == THREAD_WORKER) && view_thread(view, id);
}

// Looks for one that has the trait or, for "every", one that lacks it.
static double ask_group(Watch *watch, const Condition *condition, Query query)
{
    const RunRecord *record = &watch->record;
    const Changes *changes = condition->among == AMONG_TASKS ? &record->tasks : &record->threads;
    uint64_t *at = &bookmark_of(watch, condition)->at;
    for (; (query.subject = changes_at(changes, at)); ++*at, watch->work++)
        if (is_among(record->view, condition->among, query.subject) &&
            (condition->trait->value(&query) != 0) != condition->every)
            return !condition->every;
    return condition->every;
}

// Empty unless the statement has logged a result, from entry `from` of the log on.
static ResultText latest_result(Watch *watch, const char *wanted, uint64_t from)
{
    const TraceHeader *header = watch->record.view->header;
    const GArray *log = watch->record.ledger->log;
    size_t length = strlen(wanted);
    for (guint i = log->len; i-- > from; watch->work++) {
        const Event *event = &g_array_index(log, Event, i);
        const char *text = header_statement(header, event->statement)->text;
        g_autofree char *read =
            event->kind == FACT_LOCAL
                ? g_strconcat("read ", header->locals[event->local.key].name, NULL)
                : NULL;
        text = read ? read : text;
        if (g_ascii_strncasecmp(text, wanted, length) == 0 && !g_ascii_isalnum(text[length]))
            return event_result_text(event);
    }
    return (ResultText){0};
}

static bool has_words(const char *text, const char *words)
{
    g_autofree char *part = g_regex_escape_string(words, -1);
    g_autofree char *pattern = g_strconcat("(?<!\\w)", part, "(?!\\w)", NULL);
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static bool gives(Watch *watch, const Condition *condition)
{
    Bookmark *bookmark = bookmark_of(watch, condition);
    ResultText result = latest_result(watch, condition->statement, bookmark->at);
    bookmark->at = watch->record.ledger->log->len;
    if (*result.text) {
        watch->work += WORK_OF_A_RESULT;
        bookmark->holds = has_words(result.text, condition->result);
    }
    return bookmark->holds;
}

static double evaluate(Watch *watch, const Condition *condition)
{
    watch->work++;
    switch (condition->kind) {
    case CONDITION_ALL_OF:
    case CONDITION_ANY_OF: {
        bool decisive = condition->kind == CONDITION_ANY_OF;
        for (guint i = 0; i < condition->parts->len; i++)
            if ((evaluate(watch, condition_part(condition, i)) != 0) == decisive)
                return decisive;
        return !decisive;
    }
    case CONDITION_NOT:
        return evaluate(watch, condition_part(condition, 0)) == 0;
    case CONDITION_COMPARE: {
        double left = evaluate(watch, condition_part(condition, 0));
        double right = evaluate(watch, condition_part(condition, 1));
        unsigned order = left < right ? ORDER_LESS : left > right ? ORDER_GREATER : ORDER_EQUAL;
        return !isunordered(left, right) && condition->orders & order;
    }
    case CONDITION_EVER:
        return tally_of(watch, condition_part(condition, 0))->occasions > 0;
    case CONDITION_COUNT:
        return (double)tally_of(watch, condition_part(condition, 0))->occasions;
    case CONDITION_NUMBER:
        return condition->number;
    case CONDITION_GIVES:
        return gives(watch, condition);
    case CONDITION_TRAIT:
        break;
    }
    Query query = condition->query;
    query.record = &watch->record;
    query.task = run_record_resolve(query.record, query.task);
    if (condition->of_task)
        query.subject = run_record_resolve(query.record, query.subject);
    if (condition->trait->object == OBJECT_TASK)
        query.object = run_record_resolve(query.record, query.object);
    return condition->among ? ask_group(watch, condition, query) : condition->trait->value(&query);
}

static void update_tallies(Watch *watch)
{
    for (guint i = 0; i < watch->tallies->len && !watch_is_exhausted(watch); i++) {
        Tally *tally = watch->tallies->pdata[i];
        bool holds = evaluate(watch, tally->condition) != 0;
        tally->occasions += holds && (!tally->holds || tally->condition->momentary);
        tally->holds = holds;
        if (holds)
            tally->last_held = watch->record.view->step;
    }
}

// A new tally has missed the past, so the record is dropped, to be folded again.
static void track(Watch *watch, const Condition *condition, bool needs_tally)
{
    bool looks_back = condition->kind == CONDITION_EVER || condition->kind == CONDITION_COUNT;
    for (guint i = 0; i < condition->parts->len; i++)
        track(watch, condition_part(condition, i), looks_back);
    if (!needs_tally || tally_of(watch, condition))
        return;
    add_tally(watch, (Tally){.condition = condition});
    run_record_clear(&watch->record);
}

static void start_over(Watch *watch)
{
    run_record_clear(&watch->record);
    watch->record = run_record_start(session_header(watch->session));
    watch->edits = session_edits(watch->session);
    g_hash_table_remove_all(watch->bookmarks);
    for (guint i = 0; i < watch->tallies->len; i++) {
        Tally *tally = watch->tallies->pdata[i];
        *tally = (Tally){.condition = tally->condition};
    }
    update_tallies(watch);
}

void watch_follow(Watch *watch, const Event *event)
{
    run_record_apply(&watch->record, event);
    watch->work += WORK_OF_A_STEP;
    update_tallies(watch);
}

static void catch_up(Watch *watch)
{
    if (!watch->session)
        return;
    StepNumber cursor = session_view(watch->session)->step;
    if (!watch->record.view || watch->record.view->step > cursor ||
        watch->edits != session_edits(watch->session))
        start_over(watch);
    const Event *event;
    while (watch->record.view->step < cursor &&
           (event = session_event(watch->session, watch->record.view->step + 1)))
        watch_follow(watch, event);
    watch->record.now = session_now(watch->session);
}

void watch_expect(Watch *watch, const Condition *condition)
{
    track(watch, condition, false);
}

void watch_keep_past(Watch *watch)
{
    watch->edits = session_edits(watch->session);
}

double watch_value(Watch *watch, const Condition *condition)
{
    watch_expect(watch, condition);
    catch_up(watch);
    return evaluate(watch, condition);
}

bool watch_holds(Watch *watch, const Condition *condition)
{
    return watch_value(watch, condition) != 0;
}

const RunRecord *watch_record(Watch *watch)
{
    catch_up(watch);
    return &watch->record;
}

StepNumber watch_last_held(Watch *watch, const Condition *condition)
{
    track(watch, condition, true);
    catch_up(watch);
    return tally_of(watch, condition)->last_held;
}

static void explain_figure(GString *text, const Condition *figure, double value)
{
    g_string_append_printf(text, ", %s = ", figure->text);
    if (isnan(value))
        g_string_append(text, "-");
    else if (figure->unit == UNIT_TIME)
        g_string_append(text, nanos_text((Nanos)value).text);
    else if (figure->unit == UNIT_STATE)
        g_string_append(text, run_state_name((RunState)value));
    else
        g_string_append_printf(text, "%.10g", value);
}

static void explain_task(GString *text, const RunRecord *record, TaskId task)
{
    const TaskRow *row = ledger_row(record->ledger, run_record_resolve(record, task));
    if (is_task_name(task))
        g_string_append_printf(text, ", task \"%s\"", g_quark_to_string(task - task_called(0)));
    else
        g_string_append_printf(text, ", task %u", task);
    g_string_append_printf(text, ": %s", row ? task_row_outcome(row) : "-");
    if (row && row->start != FOREVER)
        g_string_append_printf(text, " (%s)", view_thread_name(record->view, row->thread).text);
}

static void explain(Watch *watch, const Condition *condition, GString *text)
{
    if (condition->unit != UNIT_TRUTH && condition->kind != CONDITION_NUMBER)
        explain_figure(text, condition, evaluate(watch, condition));
    else if (condition->of_task)
        explain_task(text, &watch->record, condition->query.subject);
    else if (condition->kind == CONDITION_GIVES)
        g_string_append_printf(text, ", %s: %s", condition->statement,
                               latest_result(watch, condition->statement, 0).text);
    else if (condition->text && (condition->parts->len == 0 || condition->kind == CONDITION_EVER) &&
             condition->unit == UNIT_TRUTH)
        g_string_append_printf(text, ", %s: %s", condition->text,
                               evaluate(watch, condition) != 0 ? "true" : "false");
    else
        for (guint i = 0; i < condition->parts->len; i++)
            explain(watch, condition_part(condition, i), text);
}

char *watch_explain(Watch *watch, const Condition *condition)
{
    watch_holds(watch, condition);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "time = %s", nanos_text(watch->record.now).text);
    explain(watch, condition, text);
    return g_string_free(text, FALSE);
}

bool watch_is_exhausted(const Watch *watch)
{
    return watch->work >= watch->work_limit;
}

void watch_lift_limit(Watch *watch)
{
    watch->work_limit = INT64_MAX;
}
