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
    return has_started(query) && row_of(query).end == FOREVER;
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
            thread->waits == WAIT_PROCESSOR);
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

const Trait task_traits[] = {
    {"exists", exists},
    {"is queued", is_queued},
    {"is running", is_under_way},
    {"is blocked", is_blocked},
    {"is parked", is_parked},
    {"is pinned", is_pinned},
    {"was stolen", was_stolen},
    {"is pending", has_fate, .constant = FATE_NONE},
    {"is completed", has_fate, .constant = FATE_COMPLETED},
    {"is failed", has_fate, .constant = FATE_FAILED},
    {"is interrupted", has_fate, .constant = FATE_INTERRUPTED},
    {"is rejected", has_fate, .constant = FATE_REJECTED},
    {"is discarded", has_fate, .constant = FATE_DISCARDED},
    {"is drained", has_fate, .constant = FATE_DRAINED},
    {"is cancelled", has_fate, .constant = FATE_CANCELLED},
    {"is removed", has_fate, .constant = FATE_REMOVED},
    {"has started", has_started},
    {"started before", started_before, .object = OBJECT_TASK},
    {"ran on", ran_on_thread, .object = OBJECT_THREAD},
    {"ran on pool", ran_on, .constant = RAN_ON_POOL},
    {"ran on caller", ran_on, .constant = RAN_ON_CALLER},
    {"took core", took, .constant = BRANCH_CORE},
    {"took queue", took, .constant = BRANCH_QUEUE},
    {"took extra", took, .constant = BRANCH_EXTRA},
    {"took reject", took, .constant = BRANCH_REJECT},
    {"was interrupted", interrupted_by, .constant = ~0U},
    {"was interrupted by shutdown", interrupted_by,
     .constant = 1U << INTERRUPT_SHUTDOWN | 1U << INTERRUPT_RELAY},
    {"was interrupted by setter", interrupted_by, .constant = 1U << INTERRUPT_SETTER},
    {"was interrupted by shutdownNow", interrupted_by, .constant = 1U << INTERRUPT_STOP},
    {"was interrupted by cancel", interrupted_by, .constant = 1U << INTERRUPT_CANCEL},
    {"start", start_time, .unit = UNIT_TIME},
    {"end", end_time, .unit = UNIT_TIME},
    {0},
};
