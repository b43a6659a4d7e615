#include "engine/driver/move_log.h"

#include "engine/scenario/schedule.h"

#include <string.h>

MoveLog *move_log_new(void)
{
    MoveLog *log = g_new(MoveLog, 1);
    *log = (MoveLog){.moves = g_array_new(FALSE, FALSE, sizeof(RepeatedMove)),
                     .tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return log;
}

static void copy_tally(void *thread, void *tally, void *tallies)
{
    g_hash_table_insert(tallies, thread, g_memdup2(tally, sizeof(int[SITE_COUNT])));
}

MoveLog *move_log_copy(const MoveLog *log)
{
    MoveLog *copy = move_log_new();
    g_array_append_vals(copy->moves, log->moves->data, log->moves->len);
    g_hash_table_foreach(log->tallies, copy_tally, copy->tallies);
    copy->steps = log->steps;
    copy->time = log->time;
    return copy;
}

void move_log_free(MoveLog *log)
{
    if (!log)
        return;
    g_array_unref(log->moves);
    g_hash_table_unref(log->tallies);
    g_free(log);
}

static bool repeats(Move a, Move b)
{
    return a.kind == b.kind && a.kind != MOVE_ACT && a.thread == b.thread && !a.place && !b.place;
}

// Returns how often that thread has now come to that site.
static int tally_step(MoveLog *log, const Event *event)
{
    void *thread = GUINT_TO_POINTER(event->thread);
    int *tally = g_hash_table_lookup(log->tallies, thread);
    if (!tally) {
        tally = g_new0(int, SITE_COUNT);
        g_hash_table_insert(log->tallies, thread, tally);
    }
    int times = ++tally[event->step.site];
    if (event->has_ended && thread_role(event->thread) == THREAD_WORKER)
        g_hash_table_remove(log->tallies, thread);
    return times;
}

void move_log_append(MoveLog *log, Move move, const Event *event)
{
    if (!site_is(event->step.site, STEP_PLACES))
        move.place = 0;
    move.at = move.kind == MOVE_ACT && event->time > log->time ? event->time : 0;
    if (!log->moves->len || !repeats(move_log_at(log, log->moves->len - 1)->move, move)) {
        g_array_append_vals(log->moves, &(RepeatedMove){.move = move}, 1);
        g_hash_table_remove_all(log->tallies);
    }
    RepeatedMove *last = move_log_at(log, log->moves->len - 1);
    last->steps++;
    last->last_thread = event->thread;
    last->last_site = event->step.site;
    last->times = tally_step(log, event);
    log->steps++;
    log->time = event->time;
}

const Statement *move_log_last_action_after(const MoveLog *log, StepNumber steps)
{
    StepNumber end = log->steps;
    for (guint i = log->moves->len; i-- > 0 && end > steps; end -= move_log_at(log, i)->steps)
        if (move_log_at(log, i)->move.kind == MOVE_ACT)
            return move_log_at(log, i)->move.statement;
    return NULL;
}

// A live run would race where the default schedule does not, so it is told who goes.
static bool repeat_move(Run *run, Move move, Event *event)
{
    const Thread *thread = runtime_default_thread(run_runtime(run));
    if (move.kind == MOVE_DEFAULT && thread && run_is_live(run))
        move = (Move){.kind = MOVE_THREAD, .thread = thread->id, .place = move.place};
    return run_move(run, &move, event);
}

void move_log_catch_up(MoveLog *made, const MoveLog *log, StepNumber steps, Run *run,
                       Observer observer)
{
    StepNumber end = 0;
    for (guint i = 0; i < log->moves->len && made->steps < steps; i++) {
        const RepeatedMove *repeated = move_log_at(log, i);
        end += repeated->steps;
        while (made->steps < MIN(end, steps)) {
            Event event;
            if (!repeat_move(run, repeated->move, &event))
                return;
            move_log_append(made, repeated->move, &event);
            if (observer.on_event)
                observer.on_event(observer.context, &event);
        }
    }
}

MoveLog *move_log_replay(const MoveLog *log, StepNumber steps, Run *run, Observer observer)
{
    MoveLog *made = move_log_new();
    move_log_catch_up(made, log, steps, run, observer);
    return made;
}

static ScheduleEntry entry_for(const RepeatedMove *repeated)
{
    static const ScheduleEntryKind kinds[] = {
        [MOVE_DEFAULT] = ENTRY_AUTO_UNTIL,
        [MOVE_THREAD] = ENTRY_THREAD_UNTIL,
        [MOVE_RANDOM] = ENTRY_RANDOM_UNTIL,
        [MOVE_TIMER] = ENTRY_TIMER,
        [MOVE_ACT] = ENTRY_DO,
    };
    return (ScheduleEntry){.kind = kinds[repeated->move.kind],
                           .thread = repeated->last_thread,
                           .site = repeated->last_site,
                           .count = repeated->times,
                           .at = repeated->move.at,
                           .statement = repeated->move.statement};
}

void move_write(GString *text, const RepeatedMove *repeated, const Scenario *scenario,
                const char *before, const char *after)
{
    ScheduleEntry place = {.kind = ENTRY_PLACE, .count = repeated->move.place};
    if (place.count) {
        entry_write(g_string_append(text, before), &place, scenario);
        g_string_append(text, after);
    }
    ScheduleEntry entry = entry_for(repeated);
    for (StepNumber left = entry.kind == ENTRY_TIMER ? repeated->steps : 1; left > 0; left--) {
        entry_write(g_string_append(text, before), &entry, scenario);
        g_string_append(text, after);
    }
}

char *move_log_text(const MoveLog *log, const Scenario *scenario)
{
    static const char separator[] = "; ";
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < log->moves->len; i++)
        move_write(text, move_log_at(log, i), scenario, "", separator);
    g_string_truncate(text, text->len ? text->len - strlen(separator) : 0);
    return g_string_free(text, FALSE);
}
