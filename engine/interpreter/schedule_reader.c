#include "engine/interpreter/schedule_reader.h"

ScheduleReader schedule_reader_start(const Scenario *scenario)
{
    return (ScheduleReader){.scenario = scenario, .random = random_seeded(scenario->seed)};
}

static const ScheduleEntry *current_entry(const ScheduleReader *reader)
{
    const Schedule *schedule = reader->scenario->schedule;
    if (!schedule || reader->entry >= schedule->entries->len)
        return NULL;
    return &g_array_index(schedule->entries, ScheduleEntry, reader->entry);
}

bool schedule_reader_is_done(const ScheduleReader *reader)
{
    return !current_entry(reader);
}

bool schedule_reader_has_fixed_entries(const ScheduleReader *reader)
{
    const ScheduleEntry *entry = current_entry(reader);
    return entry && entry->kind != ENTRY_RANDOM;
}

void schedule_reader_abandon(ScheduleReader *reader)
{
    *reader = (ScheduleReader){.scenario = reader->scenario, .entry = G_MAXUINT};
}

static void finish_entry(ScheduleReader *reader)
{
    reader->entry++;
    reader->seen = 0;
}

static Move random_move(ScheduleReader *reader, const Runtime *runtime)
{
    uint32_t ready = 0;
    for (const Thread *thread = NULL; (thread = runtime_next_ready(runtime, thread));)
        ready++;
    Random random = reader->random;
    uint32_t pick = random_below(&random, ready + (runtime_timer_thread(runtime) != NULL));
    if (pick == ready)
        return (Move){.kind = MOVE_TIMER};
    const Thread *thread = runtime_next_ready(runtime, NULL);
    while (pick-- > 0)
        thread = runtime_next_ready(runtime, thread);
    Move move = {.kind = MOVE_THREAD, .thread = thread->id};
    if (thread->site == SITE_ADD_JOIN)
        move.place = (int)random_below(&random, thread_number(thread->id) + ready + 1);
    return move;
}

Move schedule_reader_next(ScheduleReader *reader, const Run *run)
{
    const Runtime *runtime = run_runtime(run);
    const ScheduleEntry *entry;
    for (; (entry = current_entry(reader)) && entry->kind == ENTRY_PLACE; finish_entry(reader))
        reader->place = entry->count;
    Move move = {.kind = MOVE_DEFAULT, .place = reader->place};
    if (!entry || entry->kind == ENTRY_AUTO_UNTIL)
        return move;
    if (entry->kind == ENTRY_RANDOM)
        return random_move(reader, runtime);
    if (entry->kind == ENTRY_TIMER)
        return (Move){.kind = MOVE_TIMER};
    if (entry->kind != ENTRY_DO)
        return (Move){.kind = MOVE_THREAD, .thread = entry->thread, .place = reader->place};
    if (runtime_next_time(runtime) < entry->at)
        return move;
    return (Move){.kind = MOVE_ACT, .statement = entry->statement, .at = entry->at};
}

static bool is_fulfilled(ScheduleReader *reader, const ScheduleEntry *entry, Move move,
                         const Event *event)
{
    switch (entry->kind) {
    case ENTRY_THREAD_UNTIL:
    case ENTRY_AUTO_UNTIL:
        reader->seen += entry_awaits(entry, event);
        return reader->seen == entry->count;
    case ENTRY_THREAD_RUNS:
        return entry_awaits(entry, event);
    case ENTRY_RANDOM:
        reader->random.state += 2; // past the draws that random_move() looked at
        return false;
    default:
        return move.kind != MOVE_DEFAULT;
    }
}

static bool explain_failure(ScheduleReader *reader, const ScheduleEntry *entry)
{
    ThreadName name = scenario_thread_name(reader->scenario, entry->thread);
    if (entry->kind == ENTRY_TIMER)
        return PROBLEM(&reader->problem, entry->place,
                       N_("the schedule fires a timer here, but none is set"));
    if (entry->kind == ENTRY_DO)
        return PROBLEM(&reader->problem, entry->place,
                       N_("the JVM has stopped; go back a step first"));
    if (entry->kind == ENTRY_AUTO_UNTIL)
        return PROBLEM(&reader->problem, entry->place, N_("the run ends before %s reaches %s"),
                       name.text, site_name(entry->site));
    return PROBLEM(&reader->problem, entry->place,
                   N_("the schedule needs a step from %s here, but it is blocked or not alive"),
                   name.text);
}

bool schedule_reader_step(ScheduleReader *reader, Run *run, Move *move, Event *event)
{
    *move = schedule_reader_next(reader, run);
    const ScheduleEntry *entry = current_entry(reader);
    if (!run_move(run, *move, event))
        return entry && entry->kind != ENTRY_RANDOM && explain_failure(reader, entry);
    if (event->site == SITE_ADD_JOIN)
        reader->place = 0;
    else
        move->place = 0;
    if (entry && is_fulfilled(reader, entry, *move, event))
        finish_entry(reader);
    return true;
}

bool run_play(Run *run, const Scenario *scenario, Observer observer, Problem *problem)
{
    ScheduleReader reader = schedule_reader_start(scenario);
    bool step_by_step = observer.every_step && !run_is_live(run);
    Move move;
    Event event;
    while ((step_by_step || !schedule_reader_is_done(&reader) || reader.place) &&
           schedule_reader_step(&reader, run, &move, &event))
        if (observer.on_event)
            observer.on_event(observer.context, &event);
    if (!reader.problem.message)
        run_to_end(run, observer);

    const Problem *found = run_problem(run);
    if (!found && !reader.problem.message)
        return true;
    *problem = found ? *found : reader.problem;
    return false;
}
