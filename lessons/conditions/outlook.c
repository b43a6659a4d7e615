#include "lessons/conditions/outlook.h"

#include <math.h>

// The values that a node may have from now on. Both are NAN for a figure that will never have one.
typedef struct {
    double least, most;
} Range;

static Range exactly(double value)
{
    return (Range){value, value};
}

static bool task_is_over(const RunRecord *record, TaskId task)
{
    const TaskRow *row = ledger_row(record->ledger, task);
    return row && row->fate && !row->is_running;
}

// A caller may still be about to run a task that a pool refused before it was shut down, and a
// stage that needs no pool can be added at any time.
static bool pools_are_over(const View *view)
{
    int64_t outcomes = 0;
    for (const PoolView *pool = view->pools; pool < view->pools + view->header->pool_count;
         pool++) {
        if (!as_thread_pool(pool) || run_state_of(pool->ctl) != STATE_TERMINATED)
            return false;
        outcomes += pool->outcome_count;
    }
    return view->running == 0 && outcomes == view->tasks_created && !view->header->has_stages;
}

// A later task may take the name over.
static bool names_task(const Condition *condition)
{
    return (condition->of_task && is_task_name(condition->query.subject)) ||
           (condition->trait->object == OBJECT_TASK && is_task_name(condition->query.object));
}

static bool is_final(const RunRecord *record, const Condition *condition, double now)
{
    unsigned trends = condition->trait->trends;
    uint32_t subject = condition->query.subject;
    if (condition->among != AMONG_ONE || names_task(condition))
        return false;
    if (trends & TREND_SET_ONCE && !isnan(now))
        return true;
    if (trends & TREND_WITH_THREAD)
        return now == 0 && run_record_thread_is_gone(record, subject);
    // Without its guards, a pool may run a task that it has refused, or come back to life.
    if (record->view->header->guards_off)
        return false;
    return (trends & TREND_WITH_TASK && task_is_over(record, subject)) ||
           (trends & TREND_WITH_POOL && pools_are_over(record->view));
}

// "Every task" and "a worker" are asked of a group that changes.
static bool rises(const RunRecord *record, const Condition *condition)
{
    if ((condition->unit == UNIT_STATE && record->view->header->guards_off) ||
        names_task(condition))
        return false;
    return condition->trait->trends & TREND_RISES &&
           (condition->among == AMONG_ONE ||
            (condition->among == AMONG_TASKS && !condition->every));
}

static Range range_of_trait(Watch *watch, const Condition *condition)
{
    double now = watch_value(watch, condition);
    const RunRecord *record = watch_record(watch);
    if (is_final(record, condition, now))
        return exactly(now);
    Range range = condition->unit == UNIT_TRUTH ? (Range){0, 1} : (Range){-INFINITY, INFINITY};
    if (condition->unit == UNIT_STATE)
        range.most = STATE_TERMINATED;
    if (rises(record, condition))
        range.least = now;
    return range;
}

static Range range_of(Watch *watch, const Condition *condition);

// A figure that may have no value has an endless range, so no comparison of it is sure to hold.
static Range range_of_comparison(Watch *watch, const Condition *condition)
{
    Range left = range_of(watch, condition_part(condition, 0));
    Range right = range_of(watch, condition_part(condition, 1));
    unsigned possible = (left.least < right.most ? ORDER_LESS : 0) |
                        (left.most > right.least ? ORDER_GREATER : 0) |
                        (left.least <= right.most && left.most >= right.least ? ORDER_EQUAL : 0);
    return (Range){possible && !(possible & ~condition->orders),
                   (possible & condition->orders) != 0};
}

static Range range_of_chain(Watch *watch, const Condition *condition)
{
    double (*join)(double, double) = condition->kind == CONDITION_ALL_OF ? fmin : fmax;
    Range range = exactly(condition->kind == CONDITION_ALL_OF);
    for (guint i = 0; i < condition->parts->len; i++) {
        Range part = range_of(watch, condition_part(condition, i));
        range = (Range){join(range.least, part.least), join(range.most, part.most)};
    }
    return range;
}

static Range range_of(Watch *watch, const Condition *condition)
{
    switch (condition->kind) {
    case CONDITION_ALL_OF:
    case CONDITION_ANY_OF:
        return range_of_chain(watch, condition);
    case CONDITION_NOT: {
        Range part = range_of(watch, condition_part(condition, 0));
        return (Range){1 - part.most, 1 - part.least};
    }
    case CONDITION_COMPARE:
        return range_of_comparison(watch, condition);
    case CONDITION_EVER:
    case CONDITION_COUNT: {
        double now = watch_value(watch, condition);
        if (range_of(watch, condition_part(condition, 0)).most == 0)
            return exactly(now);
        return (Range){now, condition->kind == CONDITION_EVER ? 1 : INFINITY};
    }
    case CONDITION_NUMBER:
        return exactly(condition->number);
    case CONDITION_GIVES:
        return (Range){0, 1};
    case CONDITION_TRAIT:
        break;
    }
    return range_of_trait(watch, condition);
}

const Condition *outlook_obstacle(Watch *watch, const Condition *condition)
{
    if (condition->kind == CONDITION_ALL_OF) {
        const Condition *obstacle = NULL;
        for (guint i = 0; i < condition->parts->len && !obstacle; i++)
            obstacle = outlook_obstacle(watch, condition_part(condition, i));
        return obstacle;
    }
    bool is_lost = range_of(watch, condition).most == 0 ||
                   (!watch_holds(watch, condition) && watch_record(watch)->view->ending);
    return is_lost && !watch_is_exhausted(watch) ? condition : NULL;
}
