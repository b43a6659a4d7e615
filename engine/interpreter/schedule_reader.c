#include "engine/interpreter/schedule_reader.h"

ScheduleReader schedule_reader_start(const Scenario *scenario)
{
    return (ScheduleReader){.scenario = scenario};
}

static const ScheduleEntry *current_entry(const ScheduleReader *reader)
{
    const GArray *schedule = reader->scenario->schedule;
    return schedule && reader->entry < schedule->len ? schedule_entry(schedule, reader->entry)
                                                     : NULL;
}

bool schedule_reader_is_done(const ScheduleReader *reader)
{
    return !current_entry(reader);
}

GArray *schedule_reader_rest(const ScheduleReader *reader)
{
    GArray *rest = g_array_new(FALSE, FALSE, sizeof(ScheduleEntry));
    if (reader->place)
        g_array_append_vals(rest, &(ScheduleEntry){.kind = ENTRY_PLACE, .count = reader->place}, 1);
    const ScheduleEntry *current = current_entry(reader);
    if (current) {
        guint first = rest->len;
        g_array_append_vals(rest, current, reader->scenario->schedule->len - reader->entry);
        schedule_entry(rest, first)->count -= reader->seen;
    }
    return rest;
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

inline Move schedule_reader_next(ScheduleReader *reader, const Run *run)
{
    const Runtime *runtime = run_runtime(run);
    const ScheduleEntry *entry;
    for (; (entry = current_entry(reader)) && entry->kind == ENTRY_PLACE; finish_entry(reader))
        reader->place = entry->count;
    Move move = {.kind = MOVE_DEFAULT, .place = reader->place};
    if (!entry || entry->kind == ENTRY_AUTO_UNTIL)
        return move;
    if (entry->kind == ENTRY_RANDOM || entry->kind == ENTRY_RANDOM_UNTIL)
        return (Move){.kind = MOVE_RANDOM};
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
    case ENTRY_RANDOM_UNTIL:
        reader->seen += entry_awaits(entry, event);
        return reader->seen == entry->count;
    case ENTRY_THREAD_RUNS:
        return entry_awaits(entry, event);
    case ENTRY_RANDOM:
        return false;
    default:
        return move.kind != MOVE_DEFAULT;
    }
}

static bool explain_failure(ScheduleReader *reader, const ScheduleEntry *entry)
{
    ThreadName name = thread_name(&reader->scenario->threads, entry->thread);
    if (entry->kind == ENTRY_TIMER)
        return PROBLEM(&reader->problem, entry->place,
                       N_("the schedule fires a timer here, but none is set"));
    if (entry->kind == ENTRY_DO)
        return PROBLEM(&reader->problem, entry->place,
                       N_("the JVM has stopped; go back a step first"));
    if (entry->kind == ENTRY_AUTO_UNTIL || entry->kind == ENTRY_RANDOM_UNTIL)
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
    if (!run_move(run, move, event))
        return entry && entry->kind != ENTRY_RANDOM && explain_failure(reader, entry);
    if (site_is(event->step.site, STEP_PLACES))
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
