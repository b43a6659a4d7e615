#include "engine/driver/saved_run.h"

#include "engine/base/read_file.h"
#include "engine/base/source.h"
#include "engine/base/store.h"
#include "engine/scenario/format.h"
#include "engine/scenario/schedule.h"

#include <string.h>
#include <unistd.h>

static const char INDENT[] = "  ", SCHEDULE_END[] = "end\n";

// The lowest version that can say it, so that older releases open all the runs that they can.
static int version_needed(const Scenario *scenario)
{
    for (guint i = 0; scenario->schedule && i < scenario->schedule->len; i++) {
        ScheduleEntryKind kind = schedule_entry(scenario->schedule, i)->kind;
        if (kind == ENTRY_RANDOM || kind == ENTRY_RANDOM_UNTIL)
            return SCENARIO_VERSION;
    }
    return scenario_script_names_tasks(scenario) ? SCENARIO_VERSION : 1;
}

static GString *opening_of(const Scenario *scenario)
{
    g_autofree char *own = scenario_text(scenario);
    GString *text = g_string_new(own);
    g_string_append_printf(text, "version %d\nschedule\n", version_needed(scenario));
    return text;
}

static void write_moves(GString *text, const Session *session, guint from, guint to)
{
    for (guint i = from; i < to; i++)
        move_write(text, move_log_at(session_moves(session), i), session_scenario(session), INDENT,
                   "\n");
}

// The last move may yet go on for more steps.
static guint settled_moves(const Session *session)
{
    return MAX(session_moves(session)->moves->len, 1) - 1;
}

// The last move, and what is left of a schedule that has been followed only in part.
static void write_ending(GString *text, const Session *session)
{
    write_moves(text, session, settled_moves(session), session_moves(session)->moves->len);
    g_autoptr(GArray) left = session_schedule_left(session);
    for (guint i = 0; i < left->len; i++) {
        entry_write(g_string_append(text, INDENT), schedule_entry(left, i),
                    session_scenario(session));
        g_string_append_c(text, '\n');
    }
    g_string_append(text, SCHEDULE_END);
}

char *session_save(const Session *session)
{
    GString *text = opening_of(session_scenario(session));
    write_moves(text, session, 0, settled_moves(session));
    write_ending(text, session);
    return g_string_free(text, FALSE);
}

static int count_actions(char *schedule)
{
    int count = 0;
    while (schedule) {
        const char *line = strsep(&schedule, "\n");
        line += strspn(line, INDENT);
        count += g_str_has_prefix(line, "do ") ||
                 (g_str_has_prefix(line, "at ") && strstr(line, " do "));
    }
    return count;
}

bool saved_run_summarize(const char *path, SavedRunSummary *summary)
{
    size_t size;
    g_autofree char *text = file_read(path, &size, &(Problem){0});
    char *schedule = text ? strstr(text, "\nschedule\n") : NULL;
    g_autoptr(Scenario) scenario =
        schedule ? scenario_parse(text, (size_t)(schedule - text), &(Problem){0}) : NULL;
    if (scenario)
        *summary = (SavedRunSummary){.pool = scenario->pools[0],
                                     .actions = count_actions(schedule),
                                     .is_partial = size > SOURCE_SIZE_LIMIT};
    return scenario;
}

struct Journal {
    char *path;
    // What the file holds. Up to `settled_size`, it changes only if the run is rewritten.
    size_t settled_size;
    guint moves, settled_moves;
    StepNumber steps;
    unsigned rewrites, edits;
};

// The text from the first move that the journal has not settled, and the journal as it then stands.
static Journal write_rest(GString *text, Journal journal, const Session *session)
{
    write_moves(text, session, journal.settled_moves, settled_moves(session));
    journal.settled_size += text->len;
    write_ending(text, session);
    journal.settled_moves = settled_moves(session);
    journal.moves = session_moves(session)->moves->len;
    journal.steps = session_moves(session)->steps;
    journal.rewrites = session_rewrites(session);
    journal.edits = session_edits(session);
    return journal;
}

Journal *journal_create(const char *path, const Session *session, Problem *problem)
{
    g_autoptr(GString) text = opening_of(session_scenario(session));
    Journal journal = write_rest(text, (Journal){0}, session);
    if (store_create(path, text->str, problem) != STORE_WRITTEN)
        return NULL;
    journal.path = g_strdup(path);
    return g_memdup2(&journal, sizeof journal);
}

static bool is_up_to_date(const Journal *journal, const Session *session)
{
    const MoveLog *log = session_moves(session);
    if (journal->moves != log->moves->len || journal->edits != session_edits(session))
        return false;
    // More steps of the default schedule need no writing: it takes over where a schedule ends.
    return journal->steps == log->steps ||
           move_log_at(log, journal->moves - 1)->move.kind == MOVE_DEFAULT;
}

bool journal_update(Journal *journal, const Session *session, Problem *problem)
{
    bool starts_over = journal->rewrites != session_rewrites(session) || !journal->settled_size;
    if (!starts_over && is_up_to_date(journal, session))
        return true;
    g_autoptr(GString) text =
        starts_over ? opening_of(session_scenario(session)) : g_string_new(NULL);
    Journal updated =
        write_rest(text, starts_over ? (Journal){.path = journal->path} : *journal, session);
    bool written =
        starts_over ? store_replace(journal->path, text->str, problem)
                    : store_replace_end(journal->path, journal->settled_size, text->str, problem);
    if (written)
        *journal = updated;
    else
        journal->settled_size = 0; // nothing in the file can be relied on
    return written;
}

const char *journal_path(const Journal *journal)
{
    return journal->path;
}

void journal_close(Journal *journal)
{
    g_free(journal->path);
    g_free(journal);
}

void journal_delete(Journal *journal)
{
    unlink(journal->path);
    journal_close(journal);
}
