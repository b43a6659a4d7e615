// Drives a run by its scenario's schedule.
#pragma once

#include "engine/interpreter/run.h"
#include "engine/scenario/schedule.h"

// How far a run has come in its schedule.
typedef struct {
    const Scenario *scenario;
    guint entry;
    int seen;
    int place;
    Problem problem; // set if an entry could not be followed
} ScheduleReader;

ScheduleReader schedule_reader_start(const Scenario *scenario);
bool schedule_reader_is_done(const ScheduleReader *reader);

// The entries that would take a run on from here. Free with g_array_unref.
GArray *schedule_reader_rest(const ScheduleReader *reader);

// Drops the entries that are left.
void schedule_reader_abandon(ScheduleReader *reader);

// The move that the schedule asks for next.
Move schedule_reader_next(ScheduleReader *reader, const Run *run);

// Makes that move. False when the run is at rest, or there is a problem.
bool schedule_reader_step(ScheduleReader *reader, Run *run, Move *move, Event *event);

// Follows the scenario's schedule, then runs to the end. False and a problem if the schedule or the
// scenario turns out to be wrong. An observer of every step gets complete events, on the caller's
// stack unless the run is live.
bool run_play(Run *run, const Scenario *scenario, Observer observer, Problem *problem);
