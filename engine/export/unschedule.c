#include "engine/export/unschedule.h"

#include "engine/interpreter/schedule_reader.h"
#include "engine/view/ledger.h"

#include <string.h>

// A `do` line, as it was played.
typedef struct {
    const Statement *statement;
    Nanos start, end; // the end is FOREVER if it never returns
} Act;

typedef struct {
    Ledger *ledger;
    GArray *acts;
    GHashTable *named; // by line, the task that its statement turned out to name
    Nanos main_end;
} Playing;

static void playing_clear(Playing *playing)
{
    g_clear_pointer(&playing->ledger, ledger_free);
    g_clear_pointer(&playing->acts, g_array_unref);
    g_clear_pointer(&playing->named, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playing, playing_clear)

static Act *act_at(const Playing *playing, guint index)
{
    return &g_array_index(playing->acts, Act, index);
}

static bool has_entry(const Scenario *scenario, unsigned kinds)
{
    for (guint i = 0; i < scenario->schedule->len; i++)
        if (kinds & 1U << g_array_index(scenario->schedule, ScheduleEntry, i).kind)
            return true;
    return false;
}

static void note_end(Playing *playing, const Script *main_script, const Event *event)
{
    if (event->thread == main_script->thread)
        playing->main_end = event->time;
    // Each action has a thread of its own, numbered in their order.
    if (thread_role(event->thread) == THREAD_LEARNER)
        act_at(playing, thread_number(event->thread) - 1)->end = event->time;
}

static bool play(const Scenario *scenario, Playing *playing, Problem *problem)
{
    const Script *main_script = scenario->scripts->pdata[0];
    *playing = (Playing){.ledger = ledger_new(true),
                         .acts = g_array_new(FALSE, FALSE, sizeof(Act)),
                         .named = g_hash_table_new(NULL, NULL),
                         .main_end = main_script->statements->len ? FOREVER : 0};
    g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
    ScheduleReader reader = schedule_reader_start(scenario);
    Move move;
    Event event;
    while (schedule_reader_step(&reader, run, &move, &event)) {
        ledger_apply(playing->ledger, &event);
        if (move.kind == MOVE_ACT) {
            Act act = {.statement = move.statement, .start = event.time, .end = FOREVER};
            g_array_append_val(playing->acts, act);
        }
        const Statement *statement = scenario_statement(scenario, event.statement);
        if (statement && statement->task && !statement->is_action && event.task)
            g_hash_table_insert(playing->named, GINT_TO_POINTER(statement->place.line),
                                GUINT_TO_POINTER(event.task));
        if (event.has_ended)
            note_end(playing, main_script, &event);
    }
    const Problem *found = run_problem(run) ? run_problem(run) : &reader.problem;
    if (found->message)
        *problem = *found;
    return !found->message;
}

typedef struct {
    GString *text;
    GArray *origins; // for each of its lines, the number of the line that it stands for
} Draft;

static void add_line(const Draft *draft, int origin, const char *text)
{
    g_string_append_c(g_string_append(draft->text, text), '\n');
    g_array_append_val(draft->origins, origin);
}

static void add_wait(const Draft *draft, const Act *act, Nanos since)
{
    g_autofree char *wait = g_strconcat("wait ", nanos_text(act->start - since).text, NULL);
    if (act->start > since)
        add_line(draft, act->statement->place.line, wait);
}

static void add_thread(const Draft *draft, const Act *act, Nanos since)
{
    int origin = act->statement->place.line;
    add_line(draft, origin, "thread learner");
    add_wait(draft, act, since);
    add_line(draft, origin, act->statement->text);
    add_line(draft, origin, "end");
}

// Main makes the calls, but for those that would still hold it up when the next is due.
static void add_acts_to_main(const Draft *draft, const Playing *playing)
{
    Nanos now = playing->main_end;
    for (guint i = 0; i < playing->acts->len; i++) {
        const Act *act = act_at(playing, i);
        bool overlaps = i + 1 < playing->acts->len && act->end > act_at(playing, i + 1)->start;
        add_wait(draft, act, now);
        if (overlaps)
            add_thread(draft, act, act->start);
        else
            add_line(draft, act->statement->place.line, act->statement->text);
        now = overlaps ? act->start : act->end;
    }
}

static void write_draft(const Draft *draft, const Scenario *scenario, const Playing *playing)
{
    bool is_main_busy = playing->acts->len && playing->main_end > act_at(playing, 0)->start;
    int last_pool_line = 0;
    for (int i = 0; i < scenario->pool_count; i++)
        if (!scenario->pools[i].is_common)
            last_pool_line = scenario->source.pool_lines[i];
    g_auto(GStrv) lines = g_strsplit(scenario->source.text, "\n", 0);
    for (guint i = 0; lines[i] && i < scenario->source.line_roles->len; i++) {
        LineRole role = scenario->source.line_roles->data[i];
        if (role == LINE_KEPT || role == LINE_POOL)
            add_line(draft, scenario->source.first_line + (int)i, lines[i]);
        // The last pool's line is the first place where an action can name any pool.
        bool opens = role == LINE_POOL && scenario->source.first_line + (int)i == last_pool_line;
        for (guint k = 0; opens && is_main_busy && k < playing->acts->len; k++)
            add_thread(draft, act_at(playing, k), 0);
    }
    if (!is_main_busy)
        add_acts_to_main(draft, playing);
}

static Scenario *plain_script(const Scenario *scenario, const Playing *playing)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(int));
    write_draft(&(Draft){.text = text, .origins = origins}, scenario, playing);
    Scenario *plain = scenario_parse_text(text->str, &(Problem){0});
    if (!plain)
        return NULL;
    plain->seed = scenario->seed;
    if (!scenario_set_jdk(plain, scenario->jdk, &(Problem){0})) {
        scenario_free(plain);
        return NULL;
    }
    memcpy(plain->source.pool_lines, scenario->source.pool_lines, sizeof plain->source.pool_lines);
    for (guint i = 0; i < plain->statements->len; i++) {
        Statement *statement = plain->statements->pdata[i];
        int line = statement->place.line = g_array_index(origins, int, statement->place.line - 1);
        // The learner's tasks are now the script's own, so it must count them.
        void *named = g_hash_table_lookup(playing->named, GINT_TO_POINTER(line));
        if (named)
            statement->task = GPOINTER_TO_UINT(named);
    }
    scenario_list_task_keys(plain);
    return plain;
}

static bool ends_alike(const Scenario *plain, const Ledger *wanted)
{
    g_auto(Playing) playing = {0};
    if (!play(plain, &playing, &(Problem){0}) || playing.ledger->rows->len != wanted->rows->len)
        return false;
    for (TaskId task = 1; task <= wanted->rows->len; task++) {
        const TaskRow *one = ledger_row(wanted, task), *other = ledger_row(playing.ledger, task);
        if (one->fate != other->fate || one->ran_on != other->ran_on)
            return false;
    }
    return true;
}

Scenario *unschedule(const Scenario *scenario, Place place, Problem *problem)
{
    if (!has_entry(scenario, ~(1U << ENTRY_AUTO_UNTIL | 1U << ENTRY_DO))) {
        g_auto(Playing) playing = {0};
        if (!play(scenario, &playing, problem))
            return NULL;
        g_autoptr(Scenario) plain = plain_script(scenario, &playing);
        if (plain && ends_alike(plain, playing.ledger))
            return g_steal_pointer(&plain);
    }
    PROBLEM(problem, place,
            has_entry(scenario, 1U << ENTRY_DO)
                ? N_("this run depends on an order of threads that a JVM cannot be given; to "
                     "export its calls, which may then end otherwise, replace the schedule with "
                     "the statements of its do lines, and a wait for each pause")
                : N_("schedule has no Java equivalent: a JVM picks its own order of threads; "
                     "remove it to export the rest"));
    return NULL;
}
