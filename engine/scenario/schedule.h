// Schedules: which thread steps when, in a form that can be stored.
//
// A schedule names threads and sites, never step counts, so it keeps its meaning when steps are
// added to the executor. After its last move the default schedule takes over.
//
//   main until execute.offer [x2]     that thread alone, up to and including that step
//   w1 runs                           that thread, until it blocks, gives way or ends
//   auto until w1 get-task.cas [x2]   the default schedule, up to and including that step
//   random [until w1 task.end]        any thread or the timer, by the scenario's seed
//   timer                             the earliest timer fires
//   [at 1.5s] do shutdown             a learner's statement, on a thread of its own
//   do counted execute                the same, but the script counts its tasks among its own
//   place 1                           the next worker to join the set goes ahead of one other
#pragma once

#include "engine/scenario/scenario.h"

typedef enum {
    ENTRY_THREAD_UNTIL,
    ENTRY_THREAD_RUNS,
    ENTRY_AUTO_UNTIL,
    ENTRY_TIMER,
    ENTRY_DO,
    ENTRY_PLACE,
    ENTRY_RANDOM, // for the rest of the run
    ENTRY_RANDOM_UNTIL,
} ScheduleEntryKind;

typedef struct {
    ScheduleEntryKind kind;
    Place place;
    ThreadId thread;
    Site site;
    int count;
    Nanos at;
    const Statement *statement;
} ScheduleEntry;

// For the entries that run a thread: whether this is a step that the entry waits for.
static inline bool entry_awaits(const ScheduleEntry *entry, const Event *event)
{
    if (entry->kind == ENTRY_THREAD_RUNS)
        return event->waits != WAIT_NONE || event->has_ended;
    return event->thread == entry->thread && event->step.site == entry->site;
}

static inline ScheduleEntry *schedule_entry(const GArray *schedule, guint index)
{
    return &g_array_index(schedule, ScheduleEntry, index);
}

// Appends the entry as a schedule writes it.
void entry_write(GString *text, const ScheduleEntry *entry, const Scenario *scenario);
