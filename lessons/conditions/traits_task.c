#include "lessons/conditions/traits.h"

#include <math.h>

static TaskRow row_of(const Query *query)
{
    const TaskRow *row = ledger_row(query->record->ledger, query->subject);
    return row ? *row : (TaskRow){.start = FOREVER, .end = FOREVER};
}

static const PoolView *pool_of(const Query *query)
{
    return &query->record->view->pools[row_of(query).pool];
}

static TaskNotes notes_of(const Query *query)
{
    return run_record_notes(query->record, query->subject);
}

static double exists(const Query *query)
{
    return query->subject <= query->record->view->tasks_created;
}

static double has_fate(const Query *query)
{
    return exists(query) && row_of(query).fate == query->object;
}

static double is_queued(const Query *query)
{
    return pool_has_queued(pool_of(query), query->subject);
}

static double has_started(const Query *query)
{
    return row_of(query).start != FOREVER;
}

static double is_under_way(const Query *query)
{
    return row_of(query).is_running;
}

static double was_stolen(const Query *query)
{
    return notes_of(query).stolen;
}

static double is_parked(const Query *query)
{
    return notes_of(query).virtual_wait && !notes_of(query).pinned;
}

static double is_pinned(const Query *query)
{
    return notes_of(query).pinned;
}

static double is_blocked(const Query *query)
{
    if (as_virtual(pool_of(query)))
        return notes_of(query).virtual_wait > WAIT_SLEEP;
    const ThreadView *thread = view_thread(query->record->view, row_of(query).thread);
    return is_under_way(query) && thread &&
           (thread->waits == WAIT_RESOURCE || thread->waits == WAIT_FUTURE ||
            thread->waits == WAIT_PROCESSOR || thread->waits == WAIT_ROOM);
}

static double ran_on_thread(const Query *query)
{
    return has_started(query) && row_of(query).thread == query->object;
}

static double ran_on(const Query *query)
{
    return row_of(query).ran_on == query->object;
}

static double started_before(const Query *query)
{
    StepNumber other = run_record_notes(query->record, query->object).started;
    return has_started(query) && (!other || notes_of(query).started < other);
}

static double took(const Query *query)
{
    return notes_of(query).branches >> query->object & 1;
}

static double interrupted_by(const Query *query)
{
    return (notes_of(query).interrupts & query->object) != 0;
}

static double time_or_none(Nanos time)
{
    return time == FOREVER ? NAN : (double)time;
}

static double start_time(const Query *query)
{
    return time_or_none(row_of(query).start);
}

static double end_time(const Query *query)
{
    return time_or_none(row_of(query).end);
}

static double run_count(const Query *query)
{
    return notes_of(query).runs;
}

static double due_time(const Query *query)
{
    return notes_of(query).is_scheduled ? (double)notes_of(query).due : NAN;
}

static double saw_leak(const Query *query)
{
    return notes_of(query).saw_leak;
}

enum { HISTORY = TREND_RISES | TREND_WITH_TASK };

const Trait task_traits[] = {
    {"exists", exists, .trends = TREND_RISES},
    {"is queued", is_queued},
    {"is running", is_under_way, .trends = TREND_WITH_TASK},
    {"is blocked", is_blocked},
    {"is parked", is_parked},
    {"is pinned", is_pinned},
    {"was stolen", was_stolen, .trends = TREND_RISES},
    {"is pending", has_fate, .constant = FATE_NONE, .trends = TREND_WITH_TASK},
    {"is completed", has_fate, .constant = FATE_COMPLETED, .trends = HISTORY},
    {"is failed", has_fate, .constant = FATE_FAILED, .trends = HISTORY},
    {"is interrupted", has_fate, .constant = FATE_INTERRUPTED, .trends = HISTORY},
    {"is rejected", has_fate, .constant = FATE_REJECTED, .trends = HISTORY},
    {"is discarded", has_fate, .constant = FATE_DISCARDED, .trends = HISTORY},
    {"is drained", has_fate, .constant = FATE_DRAINED, .trends = HISTORY},
    {"is cancelled", has_fate, .constant = FATE_CANCELLED, .trends = HISTORY},
    {"is removed", has_fate, .constant = FATE_REMOVED, .trends = HISTORY},
    {"has started", has_started, .trends = HISTORY},
    {"started before", started_before, .object = OBJECT_TASK, .trends = HISTORY},
    {"ran on", ran_on_thread, .object = OBJECT_THREAD, .trends = HISTORY},
    {"ran on pool", ran_on, .constant = RAN_ON_POOL, .trends = HISTORY},
    {"ran on caller", ran_on, .constant = RAN_ON_CALLER, .trends = HISTORY},
    {"took core", took, .constant = BRANCH_CORE, .trends = TREND_RISES},
    {"took queue", took, .constant = BRANCH_QUEUE, .trends = TREND_RISES},
    {"took extra", took, .constant = BRANCH_EXTRA, .trends = TREND_RISES},
    {"took reject", took, .constant = BRANCH_REJECT, .trends = TREND_RISES},
    {"was interrupted", interrupted_by, .constant = ~0U, .trends = HISTORY},
    {"was interrupted by shutdown", interrupted_by,
     .constant = 1U << INTERRUPT_SHUTDOWN | 1U << INTERRUPT_RELAY, .trends = HISTORY},
    {"was interrupted by setter", interrupted_by, .constant = 1U << INTERRUPT_SETTER,
     .trends = HISTORY},
    {"was interrupted by shutdownNow", interrupted_by, .constant = 1U << INTERRUPT_STOP,
     .trends = HISTORY},
    {"was interrupted by cancel", interrupted_by, .constant = 1U << INTERRUPT_CANCEL,
     .trends = HISTORY},
    {"saw a leak", saw_leak, .trends = HISTORY},
    {"runs", run_count, .unit = UNIT_NUMBER, .trends = HISTORY},
    {"due", due_time, .unit = UNIT_TIME},
    {"start", start_time, .unit = UNIT_TIME, .trends = TREND_SET_ONCE | TREND_WITH_TASK},
    {"end", end_time, .unit = UNIT_TIME, .trends = TREND_SET_ONCE | TREND_WITH_TASK},
    {0},
};
