#include "tui/narration/explorer_words.h"

#include "engine/base/order.h"
#include "tui/narration/blanks.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/narration/phrase.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { NUMBER_WIDTH = 5, ROOM_FOR_WORDS = 36, NARROWEST_COLUMN = 3, WIDEST_COLUMN = 32 };

const char *verdict_name(SearchVerdict verdict)
{
    if (verdict == VERDICT_SAFE)
        return "safe";
    return verdict == VERDICT_VIOLATION ? "violation" : "incomplete";
}

static const char *property_meaning(Property property)
{
    return phrase_sentence(PHRASE_VIOLATION, property, NULL, NULL);
}

char *search_headline(const ExploreSearch *search)
{
    unsigned long long states = search->deciding.states;
    switch (search->verdict) {
    case VERDICT_SAFE:
        return g_strdup_printf(_("safe: all %llu states were searched"), states);
    case VERDICT_VIOLATION:
        return g_strdup_printf(_("violation: %s, in %u steps"),
                               property_name(search->deciding.property),
                               search->violation->events->len);
    case VERDICT_INCOMPLETE:
        return g_strdup_printf(_("incomplete: nothing wrong in the first %llu states"), states);
    default:
        return g_strdup(_("Trying every order of the threads' steps…"));
    }
}

static char *explain_safety(const ExploreSearch *search)
{
    GString *text = g_string_new("");
    for (int property = 0; property < PROPERTY_COUNT; property++)
        if (search->deciding.seen & property_bit((Property)property))
            g_string_append_printf(text, text->len ? ", %s" : "%s",
                                   property_name((Property)property));
    g_autofree char *allowed = g_string_free(text, FALSE);
    if (*allowed)
        return g_strdup_printf(_("Nothing goes wrong in any order, but for what you allowed: %s."),
                               allowed);
    if (search->header->guards_off)
        return g_strdup(_("Nothing goes wrong in any order, even with a guard off. Either this "
                          "scenario never needs that guard, or another one covers for it."));
    if (search->header->local_count || search->scenario->has_periodic)
        return g_strdup(_("No order of the threads' steps and the timers breaks the executor. A "
                          "leaked ThreadLocal or a periodic task that dies does not count here: "
                          "poolscope run finds those."));
    return g_strdup(_("Nothing goes wrong in any order of the threads' steps and the timers."));
}

static char *explain_giving_up(const ExploreSearch *search)
{
    size_t limit = search->options.memory_limit >> 20;
    if (search->deciding.status == EXPLORE_OUT_OF_MEMORY)
        return g_strdup_printf(_("The search reached its limit of %zu MB. Use fewer threads or "
                                 "tasks, or raise the limit with explore --memory."),
                               limit ? limit : EXPLORE_MEMORY_MB);
    if (search->deciding.status == EXPLORE_TOO_LARGE)
        return g_strdup(_("The explorer takes up to 64 tasks and 32 threads at once. Races need "
                          "very few: two or three tasks, and a max of 1 or 2."));
    return g_strdup(_("The search was stopped before it had seen every order."));
}

static char *explain_verdict(const ExploreSearch *search)
{
    switch (search->verdict) {
    case VERDICT_SAFE:
        return explain_safety(search);
    case VERDICT_VIOLATION:
        return g_strdup(property_meaning(search->deciding.property));
    case VERDICT_INCOMPLETE:
        return explain_giving_up(search);
    default:
        return g_strdup(_("Any thread may go next, and the earliest timer may fire at any step."));
    }
}

char *search_explanation(const ExploreSearch *search)
{
    g_autofree char *verdict = explain_verdict(search);
    if (!search_lacks_guard_race(search))
        return g_steal_pointer(&verdict);
    return g_strdup_printf(_("%s To see a guard's own race, press G on a run's screen, then X."),
                           verdict);
}

char *search_guards_off(const ExploreSearch *search)
{
    g_autoptr(GString) names = g_string_new("");
    for (int guard = 0; guard < GUARD_COUNT; guard++)
        if (search->header->guards_off & guard_bit((Guard)guard))
            g_string_append_printf(names, names->len ? " · %s" : "%s", name_of_guard((Guard)guard));
    return g_strdup_printf(_("Switched off: %s"), names->str);
}

char *search_progress(const ExploreSearch *search)
{
    const ExploreProgress *progress = &search->latest;
    return g_strdup_printf(_("%llu states seen · %llu to go on from · %zu MB"),
                           (unsigned long long)progress->states,
                           (unsigned long long)progress->waiting, progress->bytes >> 20);
}

char *search_outcomes_heading(const ExploreSearch *search)
{
    int count = search->latest.outcome_count;
    if (count > EXPLORE_OUTCOME_LIMIT)
        return g_strdup_printf(_("The first %d of %d ways that it was seen to end"),
                               EXPLORE_OUTCOME_LIMIT, count);
    if (!search->has_all_outcomes)
        return g_strdup_printf(_("Ways to end that were found so far: %d"), count);
    return g_strdup_printf(P_("It can end in %d way", "It can end in %d ways", count), count);
}

static void add_tasks(GString *text, const Ledger *ledger, Fate fate)
{
    bool any = false;
    for (TaskId id = 1; id <= ledger->rows->len; id++) {
        const TaskRow *row = ledger_row(ledger, id);
        if (row->fate != fate)
            continue;
        if (!any)
            g_string_append_printf(text, " · %s", fate ? name_of_fate(fate) : _("unfinished"));
        any = true;
        g_string_append_printf(text, " #%u%s", id,
                               row->ran_on == RAN_ON_CALLER ? _("(caller)") : "");
    }
}

static void add_pool(GString *text, const Witness *witness, const TraceHeader *header, int id)
{
    const PoolStats *pool = &witness->summary.pools[id];
    if (text->len)
        g_string_append(text, " · ");
    if (header->pool_count > 1)
        g_string_append_printf(text, "[%s] ", pool_label(&header->pools[id]));
    g_string_append(text, run_state_name(pool->state));
    if (pool->pool_size) {
        g_string_append(text, " · ");
        g_string_append_printf(text, P_("%d worker", "%d workers", pool->pool_size),
                               pool->pool_size);
    }
}

char *witness_summary(const Witness *witness, const TraceHeader *header)
{
    GString *text = g_string_new(witness->is_cut_off ? _("cut off at the horizon") : "");
    for (int id = 0; id < header->pool_count; id++)
        add_pool(text, witness, header, id);
    for (int fate = FATE_NONE + 1; fate <= FATE_COUNT; fate++)
        add_tasks(text, witness->ledger, (Fate)(fate % FATE_COUNT));
    for (guint i = 0; i < witness->ledger->log->len; i++) {
        const Event *event = &g_array_index(witness->ledger->log, Event, i);
        g_autofree char *words = logged_words(header, event);
        g_string_append_printf(text, " · %s → %s", words, event_result_text(event).text);
    }
    return g_string_free(text, FALSE);
}

char *search_conclusion(const ExploreSearch *search, const Witness *witness)
{
    if (witness != search->violation)
        return witness_summary(witness, search->header);
    return g_strconcat("✗ ", property_meaning(search->deciding.property), NULL);
}

static guint column_of(const GArray *threads, ThreadId thread)
{
    guint column = 0;
    while (column < threads->len && g_array_index(threads, ThreadId, column) != thread)
        column++;
    return column;
}

// In the order of their ids: main, the other callers, and then the workers.
static GArray *threads_of(const Witness *witness)
{
    GArray *threads = g_array_new(FALSE, FALSE, sizeof(ThreadId));
    for (guint i = 0; i < witness->events->len; i++) {
        ThreadId thread = g_array_index(witness->events, Event, i).thread;
        if (column_of(threads, thread) == threads->len)
            g_array_append_val(threads, thread);
    }
    g_array_sort(threads, compare_uint32);
    return threads;
}

static void pad_to(GString *line, int column)
{
    g_string_append_printf(line, "%*s", MAX(column - text_width(line->str), 1), "");
}

GPtrArray *witness_columns(const Witness *witness, const TraceHeader *header, int width)
{
    g_autoptr(GArray) threads = threads_of(witness);
    const Event *events = (const Event *)(const void *)witness->events->data;
    int gap = (width - NUMBER_WIDTH - ROOM_FOR_WORDS) / MAX((int)threads->len - 1, 1);
    gap = CLAMP(gap, NARROWEST_COLUMN, WIDEST_COLUMN);

    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    GString *names = g_string_new("");
    for (guint column = 0; column < threads->len; column++) {
        pad_to(names, NUMBER_WIDTH + (int)column * gap);
        ThreadId thread = g_array_index(threads, ThreadId, column);
        g_string_append(names, header_thread_name(header, thread).text);
    }
    g_ptr_array_add(lines, g_string_free(names, FALSE));

    for (guint i = 0; i < witness->events->len; i++) {
        GString *line = g_string_new("");
        g_string_printf(line, "%*u ", NUMBER_WIDTH - 1, i + 1);
        for (guint column = column_of(threads, events[i].thread); column > 0; column--)
            g_string_append_printf(line, "│%*s", gap - 1, "");
        g_autofree char *words = narrate_event(header, &events[i]);
        if (i == 0 || events[i].thread != events[i - 1].thread)
            g_string_append_printf(line, "%s: ", header_thread_name(header, events[i].thread).text);
        g_ptr_array_add(lines, g_string_free(g_string_append(line, words), FALSE));
    }
    return lines;
}
