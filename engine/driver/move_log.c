#include "engine/driver/move_log.h"

MoveLog *move_log_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(RepeatedMove));
}

static RepeatedMove *stretch_at(const MoveLog *moves, guint index)
{
    return &g_array_index(moves, RepeatedMove, index);
}

static bool repeats(Move a, Move b)
{
    return a.kind == b.kind && a.kind != MOVE_ACT && a.thread == b.thread && !a.place && !b.place;
}

void move_log_append(MoveLog *moves, Move move)
{
    if (moves->len && repeats(stretch_at(moves, moves->len - 1)->move, move))
        stretch_at(moves, moves->len - 1)->steps++;
    else
        g_array_append_vals(moves, &(RepeatedMove){.move = move, .steps = 1}, 1);
}

void move_log_truncate(MoveLog *moves, StepNumber steps)
{
    guint kept = 0;
    for (; kept < moves->len && steps > 0; kept++) {
        RepeatedMove *stretch = stretch_at(moves, kept);
        stretch->steps = MIN(stretch->steps, steps);
        steps -= stretch->steps;
    }
    g_array_set_size(moves, kept);
}

// A live run would race where the default schedule does not, so it is told who goes.
static bool repeat_move(Run *run, Move move, Event *event)
{
    const Thread *thread = runtime_default_thread(run_runtime(run));
    if (move.kind == MOVE_DEFAULT && thread && run_is_live(run))
        move = (Move){.kind = MOVE_THREAD, .thread = thread->id, .place = move.place};
    return run_move(run, move, event);
}

void move_log_replay(const MoveLog *moves, Run *run, Observer observer)
{
    Event event;
    for (guint i = 0; i < moves->len; i++) {
        const RepeatedMove *stretch = stretch_at(moves, i);
        for (StepNumber step = 0; step < stretch->steps; step++)
            if (repeat_move(run, stretch->move, &event) && observer.on_event)
                observer.on_event(observer.context, &event);
    }
}

typedef struct {
    const Scenario *scenario;
    const char *separator;
    GString *text;
    Run *run;
    GHashTable *tallies; // by thread: how often it has come to each site in this stretch
} Writer;

static GString *next_entry(const Writer *writer)
{
    return g_string_append(writer->text, writer->text->len ? writer->separator : "");
}

static void write_goal(const Writer *writer, Move move, const Event *last, int times)
{
    ThreadName name = scenario_thread_name(writer->scenario, last->thread);
    if (move.kind == MOVE_DEFAULT)
        g_string_append_printf(next_entry(writer), "auto until %s %s", name.text,
                               site_name(last->site));
    else
        g_string_append_printf(next_entry(writer), "%s until %s", name.text, site_name(last->site));
    if (times > 1)
        g_string_append_printf(writer->text, " x%d", times);
}

// Returns how often that thread has now come to that site.
static int tally_step(const Writer *writer, const Event *event)
{
    void *thread = GUINT_TO_POINTER(event->thread);
    int *tally = g_hash_table_lookup(writer->tallies, thread);
    if (!tally) {
        tally = g_new0(int, SITE_COUNT);
        g_hash_table_insert(writer->tallies, thread, tally);
    }
    int times = ++tally[event->site];
    if (event->next == SITE_NONE && thread_role(event->thread) == THREAD_WORKER)
        g_hash_table_remove(writer->tallies, thread);
    return times;
}

// A stretch is named by its last step, and by how often that step comes in it.
static void write_stretch(const Writer *writer, const RepeatedMove *stretch)
{
    Move move = stretch->move;
    Nanos before = runtime_now(run_runtime(writer->run));
    Event last = {0};
    int times = 0;
    g_hash_table_remove_all(writer->tallies);
    for (StepNumber step = 0; step < stretch->steps; step++) {
        run_move(writer->run, move, &last);
        times = tally_step(writer, &last);
        if (move.kind == MOVE_TIMER)
            g_string_append(next_entry(writer), "timer");
    }
    if (move.place)
        g_string_append_printf(next_entry(writer), "place %d", move.place);
    if (move.kind == MOVE_ACT && last.time > before)
        g_string_append_printf(next_entry(writer), "at %s do %s", nanos_text(last.time).text,
                               move.statement->text);
    else if (move.kind == MOVE_ACT)
        g_string_append_printf(next_entry(writer), "do %s", move.statement->text);
    else if (move.kind != MOVE_TIMER)
        write_goal(writer, move, &last, times);
}

char *move_log_text(const MoveLog *moves, const Scenario *scenario, const char *separator)
{
    g_autoptr(Run) run = run_new(scenario, (RunOptions){.interactive = true});
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Writer writer = {.scenario = scenario,
                     .separator = separator,
                     .text = g_string_new(""),
                     .run = run,
                     .tallies = tallies};
    for (guint i = 0; i < moves->len; i++)
        write_stretch(&writer, stretch_at(moves, i));
    return g_string_free(writer.text, FALSE);
}
