#include "engine/replay/trail.h"

Trail *trail_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Stretch));
}

static Stretch *stretch_at(const Trail *trail, guint index)
{
    return &g_array_index(trail, Stretch, index);
}

static bool repeats(Move a, Move b)
{
    return a.kind == b.kind && a.kind != MOVE_ACT && a.thread == b.thread && !a.place && !b.place;
}

void trail_append(Trail *trail, Move move)
{
    if (trail->len && repeats(stretch_at(trail, trail->len - 1)->move, move))
        stretch_at(trail, trail->len - 1)->steps++;
    else
        g_array_append_vals(trail, &(Stretch){.move = move, .steps = 1}, 1);
}

void trail_truncate(Trail *trail, StepNumber steps)
{
    guint kept = 0;
    for (; kept < trail->len && steps > 0; kept++) {
        Stretch *stretch = stretch_at(trail, kept);
        stretch->steps = MIN(stretch->steps, steps);
        steps -= stretch->steps;
    }
    g_array_set_size(trail, kept);
}

// A live run would race where the default schedule does not, so it is told who goes.
static bool repeat_move(Run *run, Move move, Event *event)
{
    const Thread *thread = runtime_default_thread(run_runtime(run));
    if (move.kind == MOVE_DEFAULT && thread && run_is_live(run))
        move = (Move){.kind = MOVE_THREAD, .thread = thread->id, .place = move.place};
    return run_move(run, move, event);
}

void trail_replay(const Trail *trail, Run *run, Observer observer)
{
    Event event;
    for (guint i = 0; i < trail->len; i++) {
        const Stretch *stretch = stretch_at(trail, i);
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

static GString *next_cue(const Writer *writer)
{
    return g_string_append(writer->text, writer->text->len ? writer->separator : "");
}

static void write_goal(const Writer *writer, Move move, const Event *last, int times)
{
    ThreadName name = scenario_thread_name(writer->scenario, last->thread);
    if (move.kind == MOVE_DEFAULT)
        g_string_append_printf(next_cue(writer), "auto until %s %s", name.text,
                               site_name(last->site));
    else
        g_string_append_printf(next_cue(writer), "%s until %s", name.text, site_name(last->site));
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
static void write_stretch(const Writer *writer, const Stretch *stretch)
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
            g_string_append(next_cue(writer), "timer");
    }
    if (move.place)
        g_string_append_printf(next_cue(writer), "place %d", move.place);
    if (move.kind == MOVE_ACT && last.time > before)
        g_string_append_printf(next_cue(writer), "at %s do %s", nanos_text(last.time).text,
                               move.statement->text);
    else if (move.kind == MOVE_ACT)
        g_string_append_printf(next_cue(writer), "do %s", move.statement->text);
    else if (move.kind != MOVE_TIMER)
        write_goal(writer, move, &last, times);
}

char *trail_text(const Trail *trail, const Scenario *scenario, const char *separator)
{
    g_autoptr(Run) run = run_new(scenario, (RunOptions){.interactive = true});
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Writer writer = {.scenario = scenario,
                     .separator = separator,
                     .text = g_string_new(""),
                     .run = run,
                     .tallies = tallies};
    for (guint i = 0; i < trail->len; i++)
        write_stretch(&writer, stretch_at(trail, i));
    return g_string_free(writer.text, FALSE);
}
